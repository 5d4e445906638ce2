import atexit
import gc
import time
from pathlib import Path

import click

from pong.cli import options
from pong.cli.output import Bars
from pong.model.model import open_model
from pong.training import count as counting
from pong.training.parallel import default_workers
from pong.training.reader import Reader


@click.command()
@click.argument("text", nargs=-1, required=True, type=options.PATH)
@click.option("--out", required=True, type=options.PATH, metavar="DIR", help="Where to write.")
@options.workers_option
@options.model_option
def count(
    text: tuple[Path, ...], out: Path, workers: int | None, model_folder: Path | None
) -> None:
    """Count word pairs in text or counted n-grams, with a model's tagger and pattern table.

    TEXT is files (plain, .gz or .xz) and folders of them.
    """
    # Numba leaves so many objects that collecting them at exit is slower than a small count.
    atexit.register(gc.freeze)
    started, bars = time.perf_counter(), Bars()
    reader = Reader.of(open_model(model_folder))
    counts = counting.count(text, out, reader, workers or default_workers(), bars)
    seconds = time.perf_counter() - started
    bars.note(f"Counted {counts.header().tokens:,} tokens into {out} in {seconds:.1f} s.")
