"""The classic measures of how alike two words' relatives are (Manning and Schütze 1999, 8.5).

A binary measure takes two boolean vectors, and a divergence two distributions. Neither may be
empty. This module needs SciPy, so it is imported only when one of its measures is asked for.
"""

import numpy as np
from scipy.spatial import distance
from scipy.special import rel_entr

# Lee's (1999) value, not tuned.
SKEW = 0.99


def matching(x: np.ndarray, y: np.ndarray) -> float:
    """|X ∩ Y|."""
    return float(np.count_nonzero(x & y))


def dice(x: np.ndarray, y: np.ndarray) -> float:
    """2 |X ∩ Y| / (|X| + |Y|)."""
    return 1 - float(distance.dice(x, y))


def jaccard(x: np.ndarray, y: np.ndarray) -> float:
    """|X ∩ Y| over the size of their union."""
    return 1 - float(distance.jaccard(x, y))


def overlap(x: np.ndarray, y: np.ndarray) -> float:
    """|X ∩ Y| / min(|X|, |Y|)."""
    return matching(x, y) / int(min(x.sum(), y.sum()))


def cosine(x: np.ndarray, y: np.ndarray) -> float:
    """|X ∩ Y| / sqrt(|X| |Y|)."""
    return 1 - float(distance.cosine(x.astype(float), y.astype(float)))


def kl(p: np.ndarray, q: np.ndarray) -> float:
    """D(p || q) = sum of p log2(p / q). It is infinite if q lacks anything that p has."""
    return float(rel_entr(p, q).sum() / np.log(2))


def skew(p: np.ndarray, q: np.ndarray, alpha: float = SKEW) -> float:
    """D(p || alpha q + (1 - alpha) p) (Lee 1999)."""
    return kl(p, alpha * q + (1 - alpha) * p)


def jensen_shannon(p: np.ndarray, q: np.ndarray) -> float:
    """(D(p || m) + D(q || m)) / 2, where m = (p + q) / 2 (Lin 1991)."""
    # SciPy's own takes a square root, which is NaN when rounding leaves the sum below zero.
    mean = (p + q) / 2
    return (kl(p, mean) + kl(q, mean)) / 2


def l1(p: np.ndarray, q: np.ndarray) -> float:
    """The sum of |p - q|."""
    return float(distance.cityblock(p, q))
