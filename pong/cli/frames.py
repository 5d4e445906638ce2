from pathlib import Path

import click

from pong.acquisition.frames import Frames
from pong.cli import options
from pong.cli.output import write_table
from pong.grammar import Pos
from pong.model.model import open_model


@click.command()
@click.argument("verb")
@options.model_option
def frames(verb: str, model_folder: Path | None) -> None:
    """List the subcategorisation frames that a verb takes, the commonest first.

    For example: pong frames give. The marker is a frame's preposition or particle. The count is
    how often its cue was seen, and the share is that count over the verb's uses.
    """
    model = open_model(model_folder)
    learned = Frames(model)
    word = options.find_word(model, verb, Pos.VERB)
    found = [] if word is None else learned.of(word)
    if word is not None and not found:
        lemma = model.vocabulary.lemmas[word]
        click.echo(f"The model has too few clear uses of {lemma!r} to tell its frames.", err=True)
    write_table(
        ["frame", "marker", "count", "share", "pattern"],
        [(str(f.kind), f.marker, f.count, round(f.share, 3), f.pattern) for f in found],
    )
