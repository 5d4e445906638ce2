from pathlib import Path

import click

from pong.cli import options
from pong.cli.output import Bars
from pong.training import label as labelling
from pong.training.parallel import default_workers


@click.command()
@click.argument("text", nargs=-1, required=True, type=options.PATH)
@click.option("--out", required=True, type=options.PATH, help="A new .conllu, .gz or .xz file.")
@click.option(
    "--pipeline", default="en_core_web_md", show_default=True, help="A spaCy name or folder."
)
@click.option(
    "--share",
    type=click.FloatRange(0, 1, min_open=True),
    default=1.0,
    show_default=True,
    help="The share of paragraphs to parse.",
)
@options.workers_option
def label(
    text: tuple[Path, ...], out: Path, pipeline: str, share: float, workers: int | None
) -> None:
    """Parse a sample of some text, a paragraph a line, into CoNLL-U. Needs the build extra."""
    bars = Bars()
    tokens = labelling.label(text, out, pipeline, share, workers or default_workers(), bars)
    bars.note(f"Wrote {tokens:,} parsed tokens to {out}.")
