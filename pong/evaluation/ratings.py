"""Rank correlation between scores and people's ratings."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from pong.evaluation.disambiguation import default_scorers
from pong.evaluation.files import Rating
from pong.model.model import Model
from pong.progress import SILENT, Progress
from pong.scorers.registry import make_scorer
from pong.scorers.words import Resolved


@dataclass(frozen=True)
class Correlation:
    """`spearman` is None where it is undefined: for under three pairs, or all-equal values."""

    spearman: float | None
    interval: tuple[float, float] | None
    coverage: float
    pairs: int


def spearman(scores: np.ndarray, ratings: np.ndarray) -> Correlation:
    """Over all the pairs: those with no score tie for last place."""
    from scipy import stats  # Slow to import.

    coverage, pairs = float(np.mean(~np.isnan(scores))), len(scores)
    scores = np.where(np.isnan(scores), -np.inf, scores)
    if pairs < 3 or np.all(scores == scores[0]) or np.all(ratings == ratings[0]):
        return Correlation(None, None, coverage, pairs)
    rho = float(stats.spearmanr(scores, ratings).statistic)
    if pairs == 3 or abs(rho) >= 1:
        return Correlation(rho, None, coverage, pairs)
    # Fisher's transformation, with the variance of Bonett and Wright (2000).
    centre, margin = math.atanh(rho), 1.96 * math.sqrt((1 + rho**2 / 2) / (pairs - 3))
    return Correlation(
        rho, (math.tanh(centre - margin), math.tanh(centre + margin)), coverage, pairs
    )


def correlate_scores(ratings: Sequence[Rating], scores: np.ndarray) -> dict[str, Correlation]:
    """By relation, and their mean as "average"."""
    rows: dict[str, list[int]] = {}
    for row, rating in enumerate(ratings):
        rows.setdefault(rating.relation, []).append(row)
    values = np.array([rating.rating for rating in ratings])
    found = {name: spearman(scores[each], values[each]) for name, each in rows.items()}
    defined = [each.spearman for each in found.values() if each.spearman is not None]
    mean = float(np.mean(defined)) if defined else None
    return found | {
        "average": Correlation(mean, None, float(np.mean(~np.isnan(scores))), len(scores))
    }


def correlate(
    model: Model,
    ratings: Sequence[Rating],
    scorers: Sequence[str] = (),
    progress: Progress = SILENT,
) -> dict[str, dict[str, Correlation]]:
    """{scorer: {relation or "average": correlation}}."""
    resolved = Resolved(model, [(r.relation, r.target, r.relative) for r in ratings])
    return {
        name: correlate_scores(ratings, resolved.scores(make_scorer(model, name), progress, name))
        for name in dict.fromkeys(scorers or default_scorers(model))
    }
