"""A masked language model's preferences, as factors for targets and for relatives.

For one relation, log Pr(relative | frames of target) is about
`target factors . relative factors + the relative's mean over targets`. Every word's factors are
predicted from its vector by a linear map, and the words that the model was asked about, or could
answer with, also have a stored correction.
"""

from dataclasses import dataclass

import numpy as np

from pong.grammar import Pos
from pong.model.arrays import Arrays, dequantise
from pong.model.model import Model

SIDES = ("targets", "relatives")
_FIELDS = ("map", "rows", "corrections")


def table_name(relation: str, target: Pos, relative: Pos) -> str:
    return f"{relation}.{target}.{relative}"


@dataclass(frozen=True)
class Side:
    """`rows[word]` indexes `corrections`, whose row 0 is zeros. The map ends with a constant."""

    map: np.ndarray
    rows: np.ndarray
    corrections: np.ndarray

    def of(self, word: int, vector: np.ndarray) -> np.ndarray:
        return vector @ self.map[:-1] + self.map[-1] + self.corrections[self.rows[word]]

    def query(self, factors: np.ndarray) -> np.ndarray:
        """What to multiply word vectors by, for the predicted part of their dot with `factors`."""
        return self.map[:-1] @ factors

    def rest(self, words: np.ndarray, factors: np.ndarray) -> np.ndarray:
        """The remainder of that dot product."""
        rows = self.rows[words]
        if len(words) < len(self.corrections) // 4:
            return self.corrections[rows] @ factors + self.map[-1] @ factors
        return (self.corrections @ factors + self.map[-1] @ factors)[rows]


@dataclass(frozen=True)
class Factors:
    """The last factor of a relative is its mean, which `means` spells out; a target's is 0."""

    targets: Side
    relatives: Side
    means: np.ndarray


def load_factors(model: Model, relation: str, target: Pos, relative: Pos) -> Factors | None:
    name = table_name(relation, target, relative)
    if not model.has("factors") or f"{name}.targets.map" not in model.part("factors"):
        return None

    def expand() -> Arrays:
        stored = model.part("factors")
        arrays: Arrays = {}
        for side in SIDES:
            words = np.cumsum(stored[f"{name}.{side}.word_steps"])
            rows = np.zeros(len(model.vocabulary), np.int32)
            rows[words] = np.arange(1, len(words) + 1)
            corrections = np.pad(dequantise(stored, f"{name}.{side}.corrections"), ((1, 0), (0, 0)))
            arrays[f"{side}_map"] = stored[f"{name}.{side}.map"].astype(np.float32)
            arrays |= {f"{side}_rows": rows, f"{side}_corrections": corrections}
        mapping, rows, corrections = (arrays[f"relatives_{field}"] for field in _FIELDS)
        means = model.vectors @ mapping[:-1, -1] + mapping[-1, -1] + corrections[rows, -1]
        return arrays | {"means": means}

    arrays = model.derived(f"masked-{name}", ("factors", "vectors"), expand)
    targets, relatives = (Side(*(arrays[f"{side}_{field}"] for field in _FIELDS)) for side in SIDES)
    return Factors(targets, relatives, arrays["means"])
