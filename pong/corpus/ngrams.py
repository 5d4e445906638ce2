"""Reading counted n-grams, in the layout of Web 1T or of Google Books."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from pong.corpus.text import Skipped, open_text, read_blocks

# Google Books lists each n-gram again with every combination of tags, and as dependency arcs.
# Web 1T lists it again with the marks of a sentence's start and end.
_ANNOTATED = re.compile(
    r"_(?:NOUN|VERB|ADJ|ADV|PRON|DET|ADP|NUM|CONJ|PRT|X|ROOT|START|END|\.)_?(?: |$)|=>"
    r"|</?S>"
)
_YEAR_COUNT_BOOKS = re.compile(r"\d{4},\d+,\d+")
_LIKE_A_COUNT = re.compile(r'(?:\t|\D[,;])"?\d[\d.,E+\s]*"?$')
_LONGEST = 5
_MOST_OCCURRENCES = 10**13
_NOTES_PER_FILE = 5


@dataclass(frozen=True)
class Ngrams:
    """Some n-grams, their tokens separated by spaces, and how often each occurred."""

    grams: list[str]
    counts: list[int]


def parse_line(line: str) -> tuple[str, int] | None:
    """An n-gram and its count over all years, or None if the line is in no known layout."""
    gram, *fields = line.rstrip().split("\t")
    try:
        if fields and _YEAR_COUNT_BOOKS.fullmatch(fields[0]):
            count = sum(int(year.split(",")[1]) for year in fields)  # Books 2020
        elif len(fields) in (3, 4):
            _, count, *_ = map(int, fields)  # Books 2009 and 2012: year, count, [pages,] books
        else:
            (count,) = map(int, fields)  # Web 1T
    except (ValueError, IndexError):
        return None
    fits = 0 <= count <= _MOST_OCCURRENCES and gram and gram.strip().count(" ") < _LONGEST
    return (gram, count) if fits else None


def holds_ngrams(path: Path, note: Skipped = lambda note: None) -> bool:
    """Whether most of a file's first lines are counted n-grams. A near miss gets a note."""
    with open_text(path) as text:
        lines = [line for line in text.read(100_000).split("\n")[:20] if line.strip()]
    if 2 * sum(parse_line(line) is not None for line in lines) > len(lines):
        return True
    if 2 * sum(_LIKE_A_COUNT.search(line[-40:]) is not None for line in lines) > len(lines):
        note(
            f"Reading {path} as running text. If it lists counted n-grams, each line needs "
            "up to five words, a tab, and a count in plain digits."
        )
    return False


def read_ngrams(path: Path, size: int, skipped: Skipped) -> Iterator[Ngrams]:
    """Yield a file's n-grams in batches, and report the lines that cannot be read."""
    number = bad = 0
    for block in read_blocks(path, size):
        batch = Ngrams([], [])
        for line in block.removesuffix("\n").split("\n"):
            number += 1
            if parsed := parse_line(line):
                if not _ANNOTATED.search(parsed[0]):
                    batch.grams.append(parsed[0])
                    batch.counts.append(parsed[1])
            elif line.strip() and (bad := bad + 1) <= _NOTES_PER_FILE:
                skipped(f"Skipped {path}, line {number}: expected an n-gram, a tab and a count.")
        yield batch
    if bad > _NOTES_PER_FILE:
        skipped(f"Skipped {bad - _NOTES_PER_FILE:,} more such lines of {path}.")
