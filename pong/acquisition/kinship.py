"""WordNet's evidence that two words mean the same or the opposite, for many words at once."""

from collections.abc import Callable

import numpy as np

from pong.acquisition.classes import spans_of
from pong.model.arrays import Arrays
from pong.model.model import Model
from pong.model.wordnet import WordNet

# What is left of a sense's weight after one link. Not tuned.
_STEP = 0.6
_FARTHEST = 4


def sense_shares(wordnet: WordNet, word: int) -> dict[int, float]:
    """Pr(sense | word): its count in SemCor, plus 2 / rank so that untagged senses keep order."""
    counts = [count + 2 / rank for rank, count in enumerate(wordnet.sense_counts(word), 1)]
    total = sum(counts)
    return {sense: n / total for sense, n in zip(wordnet.senses(word), counts, strict=True)}


class Kinship:
    """Each method gives a number from 0 to 1 for each of `others`, the same either way round."""

    def __init__(self, model: Model) -> None:
        self._synsets = len(model.wordnet)
        self._tables = model.derived("kinship", ("wordnet",), lambda: _tabulate(model))

    def covering(self, word: int, others: np.ndarray) -> np.ndarray:
        """The weight of the best sense of one that is a sense, or an ancestor, of the other."""
        return np.maximum(
            self._best("senses", word, "kin", others), self._best("kin", word, "senses", others)
        )

    def near(self, word: int, others: np.ndarray) -> np.ndarray:
        """The weight of the best path through a shared ancestor, cluster or verb group."""
        return self._best("kin", word, "kin", others)

    def opposed(self, word: int, others: np.ndarray) -> np.ndarray:
        """The weight of the best link between opposites, direct or through a cluster."""
        return np.maximum(
            self._best("opposites", word, "cluster", others),
            self._best("cluster", word, "opposites", others),
        )

    def _best(self, own: str, word: int, theirs: str, others: np.ndarray) -> np.ndarray:
        """The greatest product of two words' weights for one synset."""
        tables = self._tables
        row = slice(*tables[f"{own}_starts"][word : word + 2])
        weights = np.zeros(self._synsets, np.float32)
        weights[tables[own][row]] = tables[f"{own}_weights"][row]
        cells, lengths = spans_of(tables[f"{theirs}_starts"], others)
        products = weights[tables[theirs][cells]] * tables[f"{theirs}_weights"][cells]
        best = np.zeros(len(others), np.float32)
        np.maximum.at(best, np.repeat(np.arange(len(others)), lengths), products)
        return best


Weights = dict[int, float]


def _spread(senses: Weights, reach: Callable[[int], Weights]) -> Weights:
    reached: Weights = {}
    for sense, weight in senses.items():
        for synset, left in reach(sense).items():
            reached[synset] = max(weight * left, reached.get(synset, 0.0))
    return reached


def _tabulate(model: Model) -> Arrays:
    wordnet = model.wordnet
    words = range(len(model.vocabulary))
    senses = [{s: p**0.25 for s, p in sense_shares(wordnet, word).items()} for word in words]

    def cluster(sense: int) -> Weights:
        return dict.fromkeys(wordnet.similar(sense), _STEP) | {sense: 1.0}

    def kin(sense: int) -> Weights:
        above = wordnet.ancestors(sense).items()
        return {each: _STEP**far for each, far in above if far <= _FARTHEST} | cluster(sense)

    def opposites(word: int) -> Weights:
        # WordNet opposes words, and a synonym inherits its fellows' opposites.
        fellows = _spread(senses[word], lambda sense: dict.fromkeys(wordnet.members(sense), 1.0))
        heads = _spread(
            senses[word],
            lambda sense: {
                member: _STEP
                for head in wordnet.similar(sense)[:1]
                for member in wordnet.members(head)
            },
        )
        against = _spread(heads | fellows, lambda w: dict.fromkeys(wordnet.opposites(w), 1.0))
        return _spread(against, senses.__getitem__)

    tables = {
        "senses": senses,
        "cluster": [_spread(each, cluster) for each in senses],
        "kin": [_spread(each, kin) for each in senses],
        "opposites": [opposites(word) for word in words],
    }
    arrays = {}
    for name, rows in tables.items():
        arrays[f"{name}_starts"] = np.cumsum([0, *map(len, rows)])
        arrays[name] = np.array([synset for row in rows for synset in row], np.int32)
        arrays[f"{name}_weights"] = np.array([w for r in rows for w in r.values()], np.float32)
    return arrays
