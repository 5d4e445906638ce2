"""The baselines with hidden classes: Rooth's EM clusters and Ritter's LDA.

Both are fitted to one relation's parsed counts on first use. Each gives two matrices whose
product is Pr(head, dependent), so one fit serves a relation and its inverse.
"""

from collections.abc import Callable

import numpy as np
from scipy import sparse

from pong.grammar import forward, is_inverse
from pong.model.arrays import Arrays
from pong.model.model import Model
from pong.scorers.protocol import share

Factors = tuple[np.ndarray, np.ndarray]

# Tuned on development tuples.
_CLASSES, _EM_STEPS = 50, 40
_TOPICS, _LDA_STEPS = 50, 15


def em_step(counts: sparse.csr_array, heads: np.ndarray, dependents: np.ndarray) -> Factors:
    """One step of EM for Pr(h, d) = sum over c of Pr(c) Pr(h | c) Pr(d | c) (Rooth et al. 1999).

    `heads` holds Pr(h, c), and `dependents` Pr(d | c).
    """
    ratios = counts.tocoo(copy=True)
    joint = np.einsum("ij,ij->i", heads[ratios.row], dependents[ratios.col])
    ratios.data /= joint.clip(min=1e-30)
    new_heads, new_dependents = heads * (ratios @ dependents), dependents * (ratios.T @ heads)
    return new_heads / new_heads.sum(), new_dependents / new_dependents.sum(0).clip(min=1e-30)


def fit_clusters(counts: sparse.csr_array, classes: int = _CLASSES) -> Factors:
    rng = np.random.default_rng(0)
    heads, dependents = (1 + rng.random((n, classes), np.float32) for n in counts.shape)
    for _ in range(_EM_STEPS):
        heads, dependents = em_step(counts, heads, dependents)
    return heads, dependents


def fit_topics(counts: sparse.csr_array, topics: int = _TOPICS) -> Factors:
    """Each head is a document, and its dependents are the words (Ritter et al. 2010)."""
    from sklearn.decomposition import LatentDirichletAllocation

    lda = LatentDirichletAllocation(
        topics, max_iter=_LDA_STEPS, max_doc_update_iter=30, random_state=0
    )
    given_head = lda.fit_transform(counts)
    given_topic = lda.components_ / lda.components_.sum(1, keepdims=True)
    return given_head * (counts.sum(1) / counts.sum())[:, None], given_topic.T


class Latent:
    """Pr(r | t) = sum over classes c of Pr(c | t) Pr(r | c)."""

    def __init__(self, model: Model, name: str, fit: Callable[[sparse.csr_array], Factors]) -> None:
        self._model, self._name, self._fit = model, name, fit
        self._table = model.table("parsed")

    def score(self, relation: str, target: int, relatives: np.ndarray) -> np.ndarray:
        name = forward(relation)
        fitted = self._model.derived(
            f"{self._name}-{name}", ("parsed",), lambda: self._fitted(name)
        )
        own, other = ("dependents", "heads") if is_inverse(relation) else ("heads", "dependents")
        classes = fitted[own][fitted[f"{own}_rows"][target]].astype(float)
        joint = fitted[other][fitted[f"{other}_rows"][relatives]] @ classes
        return share(joint, float(fitted[f"{other}_sums"] @ classes))

    def _fitted(self, relation: str) -> Arrays:
        pairs = self._table.pairs(relation)
        arrays: Arrays = {}
        heads, row = np.unique(pairs.targets, return_inverse=True)
        dependents, column = np.unique(pairs.relatives, return_inverse=True)
        factors = (np.empty((0, 1)), np.empty((0, 1)))
        if len(heads):
            factors = self._fit(sparse.csr_array((pairs.counts, (row, column))))
        for side, words, matrix in zip(
            ("heads", "dependents"), (heads, dependents), factors, strict=True
        ):
            # Row 0 is all zeros, and stands for every word that the relation never had.
            rows = np.zeros(len(self._model.vocabulary), np.int32)
            rows[words] = np.arange(1, len(words) + 1)
            padded = np.pad(matrix.astype(np.float32), ((1, 0), (0, 0)))
            arrays |= {side: padded, f"{side}_rows": rows, f"{side}_sums": padded.sum(0)}
        return arrays


def rooth(model: Model) -> Latent:
    return Latent(model, "rooth", fit_clusters)


def lda(model: Model) -> Latent:
    return Latent(model, "lda", fit_topics)
