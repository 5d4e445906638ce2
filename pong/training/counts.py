"""A folder of counts, as `pong count` writes it, and merging such folders in bounded memory.

counts.json   the format, the number of tokens, the relations and their spans
words.txt     one word a line, sorted: a lemma, a tab, and a part of speech
uses.npy      for each word, a count for each `Use`
keys.bin      sorted little-endian 64-bit keys: relation, head, dependent, span
weights.bin   for each key, its expected count in thousandths, as a 64-bit integer
"""

import json
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from pong.corpus.compiling import compiled
from pong.corpus.numbering import number_lines
from pong.corpus.patterns import DEPENDENT_SHIFT, HEAD_SHIFT, RELATION_SHIFT, WORD_MASK
from pong.grammar import Use
from pong.training.summing import Rows, merge_sorted

HEADER = "counts.json"
_WORDS = "words.txt"
FILES = (HEADER, _WORDS, "uses.npy", "keys.bin", "weights.bin")
# Past this many distinct words the rarest are dropped, which keeps memory flat.
MOST_WORDS = 1_000_000

_FORMAT = 1
_ROWS_IN_MEMORY = 1_000_000
_WORD_BYTES_IN_MEMORY = 25_000_000
_NOT_WORDS = ~(WORD_MASK << HEAD_SHIFT | WORD_MASK << DEPENDENT_SHIFT)


@dataclass(frozen=True)
class Header:
    """`running` is false if the counts come from counted n-grams alone."""

    tokens: int
    running: bool
    relations: list[str]
    spans: list[list[str]]
    format: int = _FORMAT


@dataclass(frozen=True)
class Counts:
    folder: Path

    def header(self) -> Header:
        return Header(**json.loads((self.folder / HEADER).read_bytes()))

    def words(self) -> list[str]:
        return (self.folder / _WORDS).read_bytes().decode().split("\n")[:-1]

    def uses(self) -> np.ndarray:
        return np.load(self.folder / "uses.npy")

    def rows(self, size: int = _ROWS_IN_MEMORY, relation: int | None = None) -> Iterator[Rows]:
        """The keys and weights, of one relation or of all, a block at a time."""
        files = self.folder / "keys.bin", self.folder / "weights.bin"
        start, end = 0, files[0].stat().st_size // 8
        if relation is not None and end:
            bounds = np.array([relation, relation + 1]) << RELATION_SHIFT
            start, end = np.memmap(files[0], "<i8", "r").searchsorted(bounds).tolist()
        for row in range(start, end, size):
            count = min(size, end - row)
            keys, weights = (np.fromfile(file, "<i8", count, offset=8 * row) for file in files)
            yield keys, weights

    @classmethod
    def write(
        cls, folder: Path, header: Header, words: list[str], uses: np.ndarray, rows: Iterable[Rows]
    ) -> "Counts":
        folder.mkdir(parents=True, exist_ok=True)
        (folder / _WORDS).write_bytes("\n".join([*words, ""]).encode())
        np.save(folder / "uses.npy", uses)
        with (folder / "keys.bin").open("wb") as keys, (folder / "weights.bin").open("wb") as sums:
            for block, weights in rows:
                block.astype("<i8", copy=False).tofile(keys)
                weights.astype("<i8", copy=False).tofile(sums)
        (folder / HEADER).write_bytes(json.dumps(vars(header)).encode())
        return cls(folder)


def merge(inputs: Sequence[Counts], out: Path, most_words: int = MOST_WORDS) -> Counts:
    """Add up some folders of counts that were made with one pattern table."""
    words, renumberings = _shared_words(inputs, most_words)
    uses = np.zeros((len(words) + 1, len(Use)), np.int64)
    streams = []
    for counts, new_ids in zip(inputs, renumberings, strict=True):
        uses[new_ids] += counts.uses()
        # Both lists of words are sorted, so renumbering keeps the keys in order.
        streams.append(renumbered(counts.rows(_ROWS_IN_MEMORY // len(inputs)), new_ids))
    headers = [counts.header() for counts in inputs]
    header = replace(
        headers[0],
        tokens=sum(each.tokens for each in headers),
        running=any(each.running for each in headers),
    )
    return Counts.write(out, header, words, uses[:-1], merge_sorted(streams))


def _shared_words(inputs: Sequence[Counts], most: int) -> tuple[list[str], list[np.ndarray]]:
    """The words to keep, sorted, and for each input its words' places among them, or -1."""
    files = [counts.folder / _WORDS for counts in inputs]
    if sum(file.stat().st_size for file in files) <= _WORD_BYTES_IN_MEMORY:
        lists = [file.read_bytes() for file in files]
        words, numbers = number_lines(b"".join(lists))
        if len(words) <= most:
            return words, np.split(
                numbers, np.cumsum([each.count(b"\n") for each in lists[:-1]], dtype=int)
            )
    words = _commonest_words(inputs, most)
    number = dict(zip(words, range(len(words)), strict=True))
    return words, [
        np.array([number.get(word, -1) for word in counts.words()], np.int32) for counts in inputs
    ]


def _commonest_words(inputs: Sequence[Counts], most: int) -> list[str]:
    totals: Counter[str] = Counter()
    for counts in inputs:
        totals.update(dict(zip(counts.words(), counts.uses()[:, Use.TOTAL].tolist(), strict=True)))
        if len(totals) > most:
            totals = Counter(dict(totals.most_common(most)))
    return sorted(totals)


def renumbered(blocks: Iterable[Rows], new_ids: np.ndarray) -> Iterator[Rows]:
    """Rows with new word ids, less those with a word whose new id is negative."""
    for keys, weights in blocks:
        count = _renumber(keys, weights, new_ids)
        if count:
            yield keys[:count], weights[:count]


@compiled
def _renumber(keys: np.ndarray, weights: np.ndarray, new_ids: np.ndarray) -> int:
    count = 0
    for row in range(len(keys)):
        head = np.int64(new_ids[keys[row] >> HEAD_SHIFT & WORD_MASK])
        dependent = np.int64(new_ids[keys[row] >> DEPENDENT_SHIFT & WORD_MASK])
        if head >= 0 and dependent >= 0:
            keys[count] = keys[row] & _NOT_WORDS | head << HEAD_SHIFT | dependent << DEPENDENT_SHIFT
            weights[count] = weights[row]
            count += 1
    return count
