"""The baselines that only count: DEP, Zhou's PMI, and the relative's frequency."""

import numpy as np

from pong.acquisition.association import pmi
from pong.acquisition.cooccurrence import Cooccurrence
from pong.grammar import inverse
from pong.model.model import Model
from pong.scorers.protocol import share


class Dep:
    """The relative's share of the target's triples in parsed text (the paper's section 4.4)."""

    def __init__(self, model: Model) -> None:
        self._table = model.table("parsed")

    def score(self, relation: str, target: int, relatives: np.ndarray) -> np.ndarray:
        counts = self._table.counts(relation, target, relatives)
        return share(counts, float(self._table.totals(relation)[target]))


class Pmi:
    """The PMI of two nearby words, whatever their relation (Zhou et al. 2011)."""

    def __init__(self, model: Model) -> None:
        self._together = Cooccurrence(model)

    def score(self, relation: str, target: int, relatives: np.ndarray) -> np.ndarray:
        together, totals = self._together.counts(target, relatives), self._together.word_totals
        seen = together > 0
        scores = np.full(len(relatives), np.nan)
        scores[seen] = pmi(
            together[seen], totals[target], totals[relatives[seen]], self._together.total
        )
        return scores


class Frequency:
    """How often the relative has the relation to anything. It ignores the target."""

    def __init__(self, model: Model) -> None:
        self._table = model.counts

    def score(self, relation: str, target: int, relatives: np.ndarray) -> np.ndarray:
        return share(self._table.totals(inverse(relation))[relatives], 1.0)
