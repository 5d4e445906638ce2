"""The blend: a weighted sum of the evidence, on the 0 to 10 scale of people's ratings."""

from collections.abc import Iterator

import numpy as np

from pong.grammar import Pos, forward, is_inverse, relative_pos
from pong.model.arrays import unpack_json
from pong.model.model import Model
from pong.scorers.evidence import FEATURES, PARTS, Evidence
from pong.scorers.factors import table_name

# The weights for relations and parts of speech that have none of their own.
GENERAL = "general"

_IN_PART = np.array([[part == each for each in FEATURES.values()] for part in PARTS], np.float32)


def group_name(relation: str, target: Pos, relative: Pos) -> str:
    """A relation and its inverse share one set of weights."""
    ends = (relative, target) if is_inverse(relation) else (target, relative)
    return table_name(forward(relation), *ends)


class Blend:
    """With `background`, it goes by general English even in a model of someone's own text."""

    def __init__(self, model: Model, background: bool = False) -> None:
        background = background and model.has("background")
        self._vocabulary = model.vocabulary
        self.evidence = Evidence(model, "background" if background else "counts")
        self._known = np.where((model.vocabulary.counts > 0) | background, 0, np.nan)
        stored = unpack_json(model.part("blend")["weights"])
        self._weights = {
            group: np.array([weights[name] for name in FEATURES], np.float32)
            for group, weights in stored.items()
        }

    def score(self, relation: str, target: int, relatives: np.ndarray) -> np.ndarray:
        scores = np.full(len(relatives), np.nan)
        for columns, pos in self._by_pos(relation, target, relatives):
            terms = self.evidence.terms(relation, target, relatives[columns], pos)
            scores[columns] = terms.weighed(self._weights_for(relation, target, pos))
        return scores + self._known[relatives] + self._known[target]

    def shares(self, relation: str, target: int, relatives: np.ndarray) -> dict[str, np.ndarray]:
        """What each of `PARTS` adds to each score."""
        shares = np.full((len(PARTS), len(relatives)), np.nan)
        for columns, pos in self._by_pos(relation, target, relatives):
            _, features = self.weigh(relation, target, relatives[columns], pos)
            shares[:, columns] = _IN_PART * self._weights_for(relation, target, pos) @ features
        return dict(zip(PARTS, shares, strict=True))

    def weigh(
        self, relation: str, target: int, relatives: np.ndarray, pos: Pos
    ) -> tuple[np.ndarray, np.ndarray]:
        """The scores of some relatives of one part of speech, and the features behind them."""
        features = self.evidence.terms(relation, target, relatives, pos).features()
        return self._weights_for(relation, target, pos) @ features, features

    def _weights_for(self, relation: str, target: int, pos: Pos) -> np.ndarray:
        group = group_name(relation, self._vocabulary.pos_of(target), pos)
        return self._weights.get(group, self._weights[GENERAL])

    def _by_pos(
        self, relation: str, target: int, relatives: np.ndarray
    ) -> Iterator[tuple[np.ndarray, Pos]]:
        kinds = self._vocabulary.pos[relatives]
        for pos in relative_pos(relation, self._vocabulary.pos_of(target)):
            if len(columns := np.flatnonzero(kinds == pos.value)):
                yield columns, pos
