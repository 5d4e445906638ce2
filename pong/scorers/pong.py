"""PONG (Jang and Mostow 2012)."""

import numpy as np

from pong.acquisition.cooccurrence import Cooccurrence
from pong.grammar import relative_pos
from pong.model.model import Model
from pong.scorers.protocol import share


class Pong:
    """Pr(r | t, R), from section 3.1.

    There Pr(r | t, R) is proportional to Pr(r | t) times the sum over patterns of
    Pr(R | p, i, j) Pr(p | t, r). The frequency of (t, r) cancels, which leaves the expected count
    that the model stores. `spill` smooths Pr(R | p, i, j): a pattern that signals one relation
    gives that share of its weight to each of the others. The paper has none.
    """

    def __init__(self, model: Model) -> None:
        self._model = model
        self._spill = model.manifest.settings["spill"]
        self._together = Cooccurrence(model)

    def score(self, relation: str, target: int, relatives: np.ndarray) -> np.ndarray:
        table = self._model.counts
        spilt = self._spill * self._together.counts(target, relatives).astype(float)
        kinds = list(relative_pos(relation, self._model.vocabulary.pos_of(target)))
        whole = (
            table.totals(relation)[target]
            + self._spill * self._together.totals[target, kinds].sum()
        )
        return share(table.counts(relation, target, relatives) + spilt, float(whole))
