"""Time `pong count`, from process start to merged counts, against spaCy's tagger and parser.

TEXT is one file of running text. Runs on Linux, and needs the build extra.
spaCy's time leaves out its start-up; PONG's includes it.
"""

import lzma
import os
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

import click

from pong.corpus.text import read_blocks
from pong.training.counts import Counts
from pong.training.label import load_pipeline

_SPACY_CHARACTERS = 500_000
_SPACY_BATCH = 64
# A child's peak memory starts at its parent's, so a small process starts and measures it.
_MEASURE = """
import os, sys, time
started = time.perf_counter()
_, status, used = os.wait4(os.spawnv(os.P_NOWAIT, sys.argv[1], sys.argv[1:]), 0)
print(time.perf_counter() - started, used.ru_utime + used.ru_stime, used.ru_maxrss / 1024)
sys.exit(status != 0)
"""


@dataclass(frozen=True, order=True)
class Timing:
    seconds: float
    cpu_seconds: float
    peak_megabytes: float
    tokens: int


def time_pong(text: Path, out: Path, cores: list[int]) -> Timing:
    os.sched_setaffinity(0, cores)
    pong = Path(sys.executable).with_name("pong")
    command = [pong, "count", text, "--out", out, "--workers", len(cores)]
    # An installed package has its bytecode.
    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": ""}
    measured = [sys.executable, "-c", _MEASURE, *map(str, command)]
    run = subprocess.run(measured, env=environment, capture_output=True, text=True)
    if run.returncode:
        raise click.ClickException(run.stderr)
    seconds, cpu_seconds, peak = map(float, run.stdout.split())
    return Timing(seconds, cpu_seconds, peak, Counts(out).header().tokens)


def time_spacy(text: Path, pipeline: str, core: int) -> Timing:
    os.sched_setaffinity(0, [core])
    parser = load_pipeline(pipeline)
    paragraphs = [line for line in next(read_blocks(text, _SPACY_CHARACTERS)).split("\n") if line]
    started, cpu_started = time.perf_counter(), time.process_time()
    tokens = sum(map(len, parser.pipe(paragraphs, batch_size=_SPACY_BATCH)))
    return Timing(time.perf_counter() - started, time.process_time() - cpu_started, 0, tokens)


def write_start(text: Path, megabytes: int, plain: Path, packed: Path) -> None:
    """Write the start of a text, plain and as .xz. A shorter text is repeated."""
    with plain.open("wb") as file, lzma.open(packed, "wb", preset=1) as archive:
        while file.tell() < megabytes * 10**6:
            for block in map(str.encode, read_blocks(text, 100_000)):
                file.write(block)
                archive.write(block)
                if file.tell() >= megabytes * 10**6:
                    break


def report(name: str, timing: Timing, spacy: Timing) -> None:
    speed, cpu_speed = timing.tokens / timing.seconds, timing.tokens / timing.cpu_seconds
    cells = [
        name,
        f"{timing.tokens:,}",
        f"{timing.seconds:.2f}",
        f"{timing.cpu_seconds:.2f}",
        f"{speed:,.0f}",
        f"{speed * spacy.seconds / spacy.tokens:.0f}",
        f"{cpu_speed * spacy.cpu_seconds / spacy.tokens:.0f}",
        f"{timing.peak_megabytes:.0f}" if timing.peak_megabytes else "",
    ]
    click.echo(f"| {' | '.join(cells)} |")


@click.command(help=__doc__)
@click.argument("text", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--pipeline", default="en_core_web_md", help="A spaCy name or folder.")
@click.option(
    "--megabytes", multiple=True, default=(10, 20, 70), help="A size to time; repeatable."
)
@click.option("--repeats", default=3, help="Each row is the quickest of this many runs.")
def main(text: Path, pipeline: str, megabytes: tuple[int, ...], repeats: int) -> None:
    cores = sorted(os.sched_getaffinity(0))[:2]
    spacy = min(time_spacy(text, pipeline, cores[0]) for _ in range(repeats))
    click.echo("| Run | Tokens | Seconds | CPU s | Tokens/s | × spaCy | × by CPU s | Peak MB |")
    click.echo("|---" * 8 + "|")
    report("spaCy, 1 core", spacy, spacy)
    with tempfile.TemporaryDirectory() as scratch:
        plain, packed, out = (Path(scratch, name) for name in ("text.txt", "text.xz", "counts"))
        for size in megabytes:
            write_start(text, size, plain, packed)
            if size == megabytes[0]:
                time_pong(plain, out, cores)  # The first run ever compiles, and unpacks the model.
            for kind, file in (("plain", plain), (".xz", packed)):
                for workers, name in enumerate(["1 core", "2 cores"][: len(cores)], 1):
                    timing = min(time_pong(file, out, cores[:workers]) for _ in range(repeats))
                    report(f"{size} MB {kind}, {name}", timing, spacy)


if __name__ == "__main__":
    main()
