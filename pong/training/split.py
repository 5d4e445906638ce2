"""Setting documents aside for development and test, and sampling text to parse."""

import hashlib
from collections.abc import Iterable
from contextlib import ExitStack
from pathlib import Path

from pong.corpus.text import read_documents

PARTS = ("train", "dev", "test", "sample")


def lot(text: str) -> float:
    """A number in [0, 1) fixed by the text, so that copies of a document share one fate."""
    return int.from_bytes(hashlib.blake2b(text.encode(), digest_size=4).digest()) / 2**32


def sampled(paragraph: str, share: float) -> bool:
    """Drawn from the other end of `lot`, as a one-line document's fate hangs on the same number."""
    return 1 - lot(paragraph) <= share


def split(files: Iterable[Path], out: Path, dev: float, test: float, sample: float) -> None:
    """Write train.txt, dev.txt and test.txt, and a share of train's paragraphs as sample.txt."""
    with ExitStack() as stack:
        parts = {
            part: stack.enter_context((out / f"{part}.txt").open("w", encoding="utf-8"))
            for part in PARTS
        }
        for document in (document for file in files for document in read_documents(file)):
            draw = lot(document)
            part = "test" if draw < test else "dev" if draw < test + dev else "train"
            parts[part].write(document + "\n\n")
            if part == "train":
                chosen = (line for line in document.split("\n") if sampled(line, sample))
                parts["sample"].writelines(line + "\n\n" for line in chosen)
