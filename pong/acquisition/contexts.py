"""Words as vectors over their relatives: the space that distributional similarity works in."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse, special

from pong.acquisition.association import pmi
from pong.model.pairs import PairTable


def context_counts(
    table: PairTable, relations: Sequence[str], size: int, least: float = 0.0
) -> sparse.csr_array:
    """A row for each word, and a column for each (relation, relative)."""
    blocks = []
    for relation in relations:
        pairs = table.pairs(relation)
        pairs = pairs.where(pairs.counts >= least)
        cells = (pairs.targets, pairs.relatives)
        blocks.append(sparse.csr_array((pairs.counts, cells), (size, size)))
    return sparse.csr_array(sparse.hstack(blocks))


def positive_pmi(counts: sparse.csr_array) -> sparse.csr_array:
    """Each cell's PMI where it is positive, discounted for small counts."""
    cells = counts.tocoo()
    rows, columns = counts.sum(1)[cells.row], counts.sum(0)[cells.col]
    values = pmi(cells.data, rows, columns, float(cells.data.sum()), prior=0.5).clip(min=0)
    return sparse.csr_array((values.astype(np.float32), (cells.row, cells.col)), counts.shape)


def log_likelihood_ratios(counts: sparse.csr_array) -> sparse.csr_array:
    """Dunning's (1993) G squared for each cell that is above its expected count, else 0."""
    cells = counts.tocoo()
    both, total = cells.data.astype(float), cells.data.sum(dtype=float)
    row, column = counts.sum(1, dtype=float)[cells.row], counts.sum(0, dtype=float)[cells.col]
    inside = (both, row - both, column - both, total - row - column + both, total)
    margins = (row, total - row, column, total - column)
    terms = [
        sum(special.xlogy(x, np.maximum(x, 1e-12)) for x in each) for each in (inside, margins)
    ]
    ratios = 2 * np.maximum(terms[0] - terms[1], 0) * (both * total > row * column)
    return sparse.csr_array((ratios.astype(np.float32), (cells.row, cells.col)), counts.shape)


def unit_rows(matrix: np.ndarray) -> np.ndarray:
    """Scale each row to length 1. A row of zeros stays as it is."""
    return matrix / np.linalg.norm(matrix, axis=-1, keepdims=True).clip(min=1e-9)


def principal_components(matrix: sparse.csr_array, size: int, power: float = 1.0) -> np.ndarray:
    """Each row's coordinates on the leading singular vectors, scaled by their values to `power`."""
    from sklearn.utils.extmath import randomized_svd  # Slow to import, and seldom needed.

    used = matrix[:, np.flatnonzero(matrix.sum(0))]
    out = np.zeros((matrix.shape[0], size), np.float32)
    if used.nnz:
        rank = min(size, *used.shape)
        left, values, _ = randomized_svd(used, rank, n_iter=2, random_state=0)
        out[:, :rank] = left * values**power
    out[matrix.sum(1) == 0] = 0
    return out
