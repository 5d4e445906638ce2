"""Numbering many words in sorted order, with little of the work done in Python."""

import numpy as np

from pong.corpus.compiling import compiled
from pong.corpus.tags import CUT
from pong.corpus.tokeniser import whole_lines

_FIRST_TYPE = CUT + 1


def number_lines(text: bytes) -> tuple[list[str], np.ndarray]:
    """The distinct lines, sorted, and each line's place among them. An empty line's is -1."""
    lines = whole_lines(text)
    # Python's sort is quick on a list that is already in order of its first eight bytes.
    beginnings = _beginnings(lines.text, lines.starts[_FIRST_TYPE:], lines.ends[_FIRST_TYPE:])
    types = _FIRST_TYPE + np.argsort(beginnings)
    words = lines.spellings(types)
    order = sorted(range(len(words)), key=words.__getitem__)
    places = np.full(len(lines.starts), -1, np.int32)
    places[types[order]] = np.arange(len(words))
    return [words[index] for index in order], places[lines.types[1:-1]]


@compiled
def _beginnings(text: np.ndarray, starts: np.ndarray, ends: np.ndarray) -> np.ndarray:
    packed = np.zeros(len(starts), np.uint64)
    for line in range(len(starts)):
        for offset in range(min(8, ends[line] - starts[line])):
            packed[line] |= np.uint64(text[starts[line] + offset]) << np.uint64(56 - 8 * offset)
    return packed
