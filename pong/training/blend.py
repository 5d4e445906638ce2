"""Fitting the blend's weights: to people's ratings, and to tuples from development documents.

Ratings set the scale, but exist for three relations only. Tuples exist for all. So the weights
of a relation are the sum of a set that all share, a set for how much the masked model knows of
it, and a small set of its own.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from scipy import optimize, special

from pong.evaluation.files import Rating
from pong.evaluation.triples import Triples
from pong.evaluation.tuples import PROTOCOLS, Plan, draw
from pong.grammar import inverse, signatures
from pong.model.model import Model
from pong.scorers.blend import GENERAL, group_name
from pong.scorers.evidence import FEATURES, Evidence

Weights = dict[str, dict[str, float]]

# Tuned on development tuples, and by cross-validation on SP-10K.
_TARGETS = 1500
_TUPLE_WEIGHT = 4.0
_SHARPNESS = 0.9
_PENALTIES = {"shared": 1e-4, "knowledge": 1e-3, "own": 3e-3}
_MASKED = [index for index, part in enumerate(FEATURES.values()) if part == "language model"]


@dataclass(frozen=True)
class Examples:
    """One group's rated pairs, and its tuples as (relative's features, distracter's features)."""

    rated: np.ndarray
    ratings: np.ndarray
    rows: np.ndarray
    tuples: np.ndarray


def gather(model: Model, dev: Triples, ratings: Sequence[Rating]) -> dict[str, Examples]:
    """The features of every example, by group. `rows` are positions in `ratings`."""
    evidence, vocabulary = Evidence(model), model.vocabulary
    rated, tuples = defaultdict(list), defaultdict(list)
    for row, each in enumerate(ratings):
        if pair := model.resolve(each.relation, each.target, each.relative):
            kinds = vocabulary.pos_of(pair[0]), vocabulary.pos_of(pair[1])
            terms = evidence.terms(each.relation, pair[0], np.array(pair[1:]), kinds[1])
            rated[group_name(each.relation, *kinds)].append(
                (terms.features()[:, 0], each.rating, row)
            )
    for plan in _plans(dev):
        for drawn in draw(dev, plan, seed=0):
            target = vocabulary.find(drawn.target, plan.signature[0])
            words = [
                vocabulary.find(w, plan.signature[1]) for w in (drawn.relative, drawn.distracter)
            ]
            if target is not None and None not in words:
                terms = evidence.terms(plan.relation, target, np.array(words), plan.signature[1])
                tuples[group_name(plan.relation, *plan.signature)].append(terms.features().T)
    return {
        group: Examples(
            np.array([each[0] for each in rated[group]]).reshape(-1, len(FEATURES)),
            np.array([each[1] for each in rated[group]]),
            np.array([each[2] for each in rated[group]], int),
            np.array(tuples[group]).reshape(-1, 2, len(FEATURES)),
        )
        for group in sorted({*rated, *tuples})
    }


def _plans(dev: Triples) -> Iterator[Plan]:
    for name in dev.relations:
        for relation in (name, inverse(name)):
            for signature in signatures(relation):
                yield from (Plan(relation, signature, _TARGETS, each) for each in PROTOCOLS)


def fit(groups: dict[str, Examples]) -> Weights:
    """Minimise the squared error of the ratings plus the logistic loss of the tuples."""
    pairs = {g: np.vstack([e.rated, *e.tuples.transpose(1, 0, 2)]) for g, e in groups.items()}
    everything = np.vstack(list(pairs.values()))
    spread = np.where(everything.std(0) > 0, everything.std(0), 1)
    knowledge = {g: int(np.any(pairs[g][:, _MASKED], axis=0).sum()) for g in groups}
    sets = [("shared", ""), *(("knowledge", k) for k in sorted({0, *knowledge.values()}))]
    sets += [("own", group) for group in groups]
    uses = np.array([[key in ("", knowledge[g], g) for _, key in sets] for g in groups], float)
    penalties = np.array([_PENALTIES[kind] for kind, _ in sets])[:, None]
    # Features are centred in each group, so that every relation's typical pair scores alike.
    centres = {
        g: pairs[g][len(e.rated) :].mean(0) if len(e.tuples) else pairs[g].mean(0)
        for g, e in groups.items()
    }
    for centre in centres.values():
        centre[0] = 0
    problems = [
        ((e.rated - centres[g]) / spread, e.ratings, (e.tuples[:, 0] - e.tuples[:, 1]) / spread)
        for g, e in groups.items()
    ]
    rated_count = max(sum(len(e.rated) for e in groups.values()), 1)
    tuple_count = max(sum(len(e.tuples) for e in groups.values()), 1) / _TUPLE_WEIGHT

    def loss(flat: np.ndarray) -> tuple[float, np.ndarray]:
        parts = flat.reshape(len(sets), -1)
        total, slopes = float((penalties * parts**2).sum()), []
        for weights, (rated, ratings, gaps) in zip(uses @ parts, problems, strict=True):
            errors, margins = rated @ weights - ratings, _SHARPNESS * (gaps @ weights)
            total += errors @ errors / rated_count - special.log_expit(margins).sum() / tuple_count
            pull = _SHARPNESS * special.expit(-margins) @ gaps / tuple_count
            slopes.append(2 * errors @ rated / rated_count - pull)
        return total, (uses.T @ slopes + 2 * penalties * parts).ravel()

    start = np.zeros(len(sets) * len(FEATURES))
    parts = optimize.minimize(loss, start, jac=True, method="L-BFGS-B").x.reshape(len(sets), -1)
    fitted = dict(zip(groups, uses @ parts, strict=True)) | {GENERAL: parts[0] + parts[1]}
    plain = [centres[g] for g in groups if not knowledge[g]] or list(centres.values())
    centres[GENERAL] = np.mean(plain, axis=0)
    return {g: _on_raw_features(weights / spread, centres[g]) for g, weights in fitted.items()}


def _on_raw_features(weights: np.ndarray, centre: np.ndarray) -> dict[str, float]:
    weights[0] -= weights @ centre
    return dict(zip(FEATURES, weights.round(5).tolist(), strict=True))
