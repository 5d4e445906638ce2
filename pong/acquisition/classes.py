"""A target's preferences over WordNet's classes, after Resnik (1996)."""

import functools

import numpy as np

from pong.acquisition.association import preference_strength, selectional_association
from pong.model.arrays import Arrays
from pong.model.model import Model
from pong.model.pairs import PairTable


def spans_of(starts: np.ndarray, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The cells of some rows of a compressed-row table, end to end, and each row's length."""
    lengths = starts[rows + 1] - starts[rows]
    offsets = starts[rows] - (np.cumsum(lengths) - lengths)
    return np.repeat(offsets, lengths) + np.arange(lengths.sum()), lengths


class ClassPreferences:
    """A word's classes are its senses and all their ancestors; they share its count equally."""

    def __init__(self, model: Model, table: PairTable) -> None:
        self._table, self._size = table, len(model.wordnet)
        membership = model.derived("classes", ("wordnet",), lambda: _membership(model))
        self._starts, self._classes = membership["starts"], membership["classes"]
        self._prior = functools.cache(self._prior_of)

    def _distribution(self, words: np.ndarray, counts: np.ndarray) -> np.ndarray:
        cells, lengths = spans_of(self._starts, words)
        shares = np.repeat(counts / np.maximum(lengths, 1), lengths)
        mass = np.bincount(self._classes[cells], shares, self._size)
        return mass / (mass.sum() or 1.0)

    def _prior_of(self, relation: str) -> np.ndarray:
        pairs = self._table.pairs(relation)
        totals = np.bincount(pairs.relatives, pairs.counts)
        return self._distribution(np.arange(len(totals)), totals)

    def _seen(self, relation: str, target: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        given_target = self._distribution(*self._table.row(relation, target))
        classes = np.flatnonzero(given_target > 0)
        return classes, given_target[classes], self._prior(relation)[classes]

    def strength(self, relation: str, target: int) -> float:
        """How choosy a target is, in bits; NaN if none of its relatives is in WordNet."""
        classes, given_target, prior = self._seen(relation, target)
        return preference_strength(given_target, prior) if len(classes) else np.nan

    def association(self, relation: str, target: int, relatives: np.ndarray) -> np.ndarray:
        """Each relative's association with the target: that of the best of its classes."""
        classes, given_target, prior = self._seen(relation, target)
        by_class = np.zeros(self._size)
        by_class[classes] = selectional_association(given_target, prior)
        cells, lengths = spans_of(self._starts, relatives)
        best = np.full(len(relatives), np.nan)
        if len(classes) and len(cells):
            firsts = (np.cumsum(lengths) - lengths)[lengths > 0]
            best[lengths > 0] = np.maximum.reduceat(by_class[self._classes[cells]], firsts)
        return best


def _membership(model: Model) -> Arrays:
    wordnet = model.wordnet
    rows = [
        {
            above
            for sense in wordnet.senses(word)
            # Adjectives have no hierarchy, so their clusters stand in for it.
            for above in (*wordnet.ancestors(sense), *wordnet.similar(sense)[:1])
        }
        for word in range(len(model.vocabulary))
    ]
    classes = np.array([each for row in rows for each in sorted(row)], np.int32)
    return {"starts": np.cumsum([0, *map(len, rows)]), "classes": classes}
