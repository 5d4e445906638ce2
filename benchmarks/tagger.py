"""The tagger's accuracy on a CoNLL-U file, given the file's own tokens.

python benchmarks/tagger.py en_ewt-ud-test.conllu
"""

import tempfile
from pathlib import Path

import click

import pong
from pong.cli import options
from pong.corpus.conllu import read_conllu
from pong.training.labelled import load_labelled, save_labelled, token_count
from pong.training.reader import Reader
from pong.training.tagger import accuracy


@click.command(help=__doc__)
@click.argument("treebank", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@options.model_option
def main(treebank: Path, model_folder: Path | None) -> None:
    tagger = Reader.of(pong.open_model(model_folder)).tagger
    with tempfile.TemporaryDirectory() as scratch:
        files = [Path(scratch, "labelled.npz")]
        save_labelled(read_conllu(treebank), files[0])
        share = accuracy(tagger, load_labelled(files))
        click.echo(f"{share:.2%} of {token_count(files):,} Penn tags are right.")


if __name__ == "__main__":
    main()
