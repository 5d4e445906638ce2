"""A word's typical relatives, from counts alone."""

import numpy as np

from pong.acquisition.association import log_dice
from pong.grammar import inverse
from pong.model.model import Model


def typical_relatives(
    model: Model, relation: str, target: int, count: int, among: np.ndarray | None = None
) -> tuple[np.ndarray, np.ndarray]:
    """The relatives with the best logDice, in order, and their counts. Names are left out.

    `among` is a mask by word id.
    """
    table = model.counts
    words, counts = table.row(relation, target)
    keep = ~model.vocabulary.named[words] & (words != target)
    if among is not None:
        keep &= among[words]
    words, counts = words[keep], counts[keep]
    totals = table.totals(relation)[target], table.totals(inverse(relation))[words]
    best = np.argsort(-log_dice(counts, *totals), kind="stable")[:count]
    return words[best], counts[best]
