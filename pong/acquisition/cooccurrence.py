"""How often two words occur in any relation, either way round."""

import numpy as np

from pong.grammar import Pos
from pong.model.arrays import Arrays
from pong.model.model import Model
from pong.model.pairs import PairTable, encode, look_up

_ROWS_AT_ONCE = 256


class Cooccurrence:
    """`totals[word, pos]` adds up a word's counts with all the words of one part of speech."""

    def __init__(self, model: Model, part: str = "counts") -> None:
        self._size = len(model.vocabulary)
        arrays = model.derived(
            f"cooccurrence-{part}",
            (part,),
            lambda: _add_up(model.table(part), model.vocabulary.pos),
        )
        self._starts, self._words, self._codes = arrays["starts"], arrays["words"], arrays["codes"]
        self.totals = arrays["totals"]
        self.word_totals = self.totals.sum(1)
        self.total = float(self.word_totals.sum(dtype=float))

    def counts(self, word: int, others: np.ndarray) -> np.ndarray:
        cells = slice(self._starts[word], self._starts[word + 1])
        return look_up(self._words[cells], self._codes[cells], others, self._size)


def _add_up(table: PairTable, pos: np.ndarray) -> Arrays:
    size = len(pos)
    lengths, totals = np.zeros(size, int), np.zeros((size, len(Pos)), np.float32)
    words, codes = [], []
    for first in range(0, size, _ROWS_AT_ONCE):
        rows = slice(first, min(first + _ROWS_AT_ONCE, size))
        blocks = [table.pairs(relation, rows) for relation in table.relations]
        cells = np.concatenate([(b.targets - first) * size + b.relatives for b in blocks])
        # Each cell carries its position in its low bits: that sorts faster than argsort.
        order = np.sort(cells << 32 | np.arange(len(cells)))
        cells, counts = order >> 32, np.concatenate([b.counts for b in blocks])[order & 0xFFFFFFFF]
        firsts = np.flatnonzero(np.diff(cells, prepend=-1))
        row, other = np.divmod(cells[firsts], size)
        sums = np.add.reduceat(counts, firsts)
        height = rows.stop - first
        lengths[rows] = np.bincount(row, minlength=height)
        by_pos = np.bincount(row * len(Pos) + pos[other], sums, height * len(Pos))
        totals[rows] = by_pos.reshape(height, -1)
        words.append(other.astype(np.int32))
        codes.append(encode(sums))
    return {
        "starts": np.concatenate([[0], np.cumsum(lengths)]),
        "words": np.concatenate(words),
        "codes": np.concatenate(codes),
        "totals": totals,
    }
