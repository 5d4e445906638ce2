"""A small trained classifier: one hidden layer, in NumPy."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from pong.model.arrays import Arrays

Features = Mapping[str, np.ndarray | float]


def as_matrix(features: Features, count: int) -> np.ndarray:
    """A row for each feature, in the order given, and a column for each case."""
    matrix = np.empty((len(features), count), np.float32)
    for row, values in enumerate(features.values()):
        matrix[row] = values
    return matrix


@dataclass(frozen=True)
class Network:
    """`biases` has a row for each question template, which stands in for a one-hot input."""

    weights: np.ndarray
    biases: np.ndarray
    output: np.ndarray

    @classmethod
    def stored(cls, arrays: Arrays, name: str) -> "Network":
        return cls(*(arrays[f"{name}.{field}"] for field in ("weights", "biases", "output")))

    def chances(self, features: np.ndarray, template: int | np.ndarray) -> np.ndarray:
        hidden = np.maximum(features.T @ self.weights + self.biases[template], 0)
        return 1 / (1 + np.exp(-(hidden @ self.output[:-1] + self.output[-1]).clip(-30, 30)))
