"""How strongly a target and a relative go together: for words, and for classes of words."""

import numpy as np


def pmi(
    count: np.ndarray, target: np.ndarray, relative: np.ndarray, total: float, prior: float = 0.0
) -> np.ndarray:
    """Pointwise mutual information in bits: log2(observed / expected) (Fano 1961).

    `prior` is added to both, which draws the estimates for rare pairs towards zero.
    """
    return np.log2((count + prior) / (target * (relative / (total or 1.0)) + prior))


def log_dice(count: np.ndarray, target: np.ndarray, relative: np.ndarray) -> np.ndarray:
    """14 + log2(2 f(t, r) / (f(t) + f(r))), the score of word sketches (Rychlý 2008)."""
    return 14 + np.log2(2 * count / (target + relative))


def _divergence_terms(given_target: np.ndarray, prior: np.ndarray) -> np.ndarray:
    ratio = np.divide(given_target, prior, out=np.ones(len(prior)), where=given_target > 0)
    return given_target * np.log2(ratio)


def preference_strength(given_target: np.ndarray, prior: np.ndarray) -> float:
    """S(t) = sum over classes c of Pr(c | t) log2(Pr(c | t) / Pr(c)) (Resnik 1996)."""
    return float(_divergence_terms(given_target, prior).sum())


def selectional_association(given_target: np.ndarray, prior: np.ndarray) -> np.ndarray:
    """A(t, c): each class's term of S(t), divided by S(t) (Resnik 1996)."""
    terms = _divergence_terms(given_target, prior)
    return terms / terms.sum() if terms.sum() > 0 else np.zeros(len(terms))
