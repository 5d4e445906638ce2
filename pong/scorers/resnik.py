"""Resnik (1996): selectional association through WordNet's classes."""

import numpy as np

from pong.acquisition.classes import ClassPreferences
from pong.model.model import Model


class Resnik:
    def __init__(self, model: Model) -> None:
        self._preferences = ClassPreferences(model, model.table("parsed"))

    def score(self, relation: str, target: int, relatives: np.ndarray) -> np.ndarray:
        return self._preferences.association(relation, target, relatives)
