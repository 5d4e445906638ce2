"""Drawing test tuples (R, t, r, r'): section 4.2 of Jang and Mostow (2012)."""

import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from pong.errors import InputError
from pong.evaluation.triples import Triples
from pong.grammar import PAPER_RELATIONS, Signature, forward, signatures, with_inverses
from pong.model.model import Model

Protocol = Literal["paper", "matched"]

PROTOCOLS: tuple[Protocol, ...] = ("paper", "matched")
TEST_RELATIONS = with_inverses(PAPER_RELATIONS)
BANDS = ("1-25", "26-50", "51-100", "101-250", "251-500", "over 500")

_BAND_TOPS = (25, 50, 100, 250, 500)
_DISTRACTER_FREQUENCY = (15, 1500)
# A matched distracter is one of this many candidates, those nearest the relative in frequency.
_MATCHES = 10


@dataclass(frozen=True)
class Tuple:
    """`band` is how often the target has this relation in the test documents, if that is known."""

    relation: str
    target: str
    relative: str
    distracter: str
    band: str = ""


@dataclass(frozen=True)
class Plan:
    """What to draw for one relation. `signature` is its target's and relative's parts of speech."""

    relation: str
    signature: Signature
    targets: int
    protocol: Protocol
    names: bool = False


def draw_tuples(
    model: Model,
    relations: Sequence[str] = TEST_RELATIONS,
    targets: int = 100,
    seed: int = 0,
    protocol: Protocol = "paper",
    names: bool = False,
) -> list[Tuple]:
    """Draw tuples from a model's test documents, for up to `targets` targets a relation.

    A fifth of the targets come from each frequency band, and each gets one relative from each
    band of its triples. The paper's distracter is drawn by frequency from the mid-frequency
    words. A matched one is as common in the relation as the relative is. Neither is ever a
    relative of the target in the test documents. Proper names take part only with `names`.
    """
    triples = Triples.from_arrays(model.part("heldout"))
    if protocol not in PROTOCOLS:
        raise InputError(f"There is no protocol called {protocol!r}: use paper or matched.")
    tuples: list[Tuple] = []
    for relation in dict.fromkeys(relations):
        if forward(relation) not in triples.relations:
            known = ", ".join(triples.relations)
            raise InputError(f"There are no held-out triples for {relation}, only for {known}.")
        plan = Plan(relation, signatures(relation)[0], targets, protocol, names)
        tuples += draw(triples, plan, seed)
    return tuples


def _band(counts: np.ndarray) -> np.ndarray:
    return np.searchsorted(_BAND_TOPS, counts)


def draw(triples: Triples, plan: Plan, seed: int) -> Iterator[Tuple]:
    relation, protocol, (target_pos, relative_pos) = plan.relation, plan.protocol, plan.signature
    rng = np.random.default_rng([seed % 2**64, zlib.crc32(relation.encode())])
    per_band = -(-plan.targets // (len(BANDS) - 1))
    eligible = ~triples.named | plan.names
    targets, relatives, counts = triples.of(relation)
    usual = (triples.pos[targets] == target_pos) & (triples.pos[relatives] == relative_pos)
    keep = np.flatnonzero(usual & eligible[targets] & eligible[relatives])
    keep = keep[np.argsort(targets[keep], kind="stable")]
    targets, relatives, counts = targets[keep], relatives[keep], counts[keep]
    target_bands = _band(np.bincount(targets, counts, len(triples.lemmas)))
    in_relation = np.bincount(relatives, counts, len(triples.lemmas))
    if protocol == "paper":
        low, high = _DISTRACTER_FREQUENCY
        fitting = (triples.frequency >= low) & (triples.frequency <= high)
        candidates = np.flatnonzero(fitting & (triples.pos == relative_pos) & eligible)
    else:
        candidates = rng.permutation(np.flatnonzero(in_relation))
    spelling = triples.spellings
    for band in range(1, len(BANDS)):
        for target in rng.permutation(np.flatnonzero(target_bands == band))[:per_band]:
            rows = slice(*np.searchsorted(targets, [target, target + 1]))
            actual, bands = relatives[rows], _band(counts[rows])
            taken = np.zeros(len(spelling), np.bool_)
            taken[spelling[actual]] = True
            free = candidates[~taken[spelling[candidates]]]
            for triple_band in np.unique(bands) if len(free) else ():
                relative = rng.choice(actual[bands == triple_band])
                if protocol == "paper":
                    chances = triples.frequency[free]
                    distracter = rng.choice(free, p=chances / chances.sum())
                else:
                    gaps = np.abs(np.log(in_relation[free] / in_relation[relative]))
                    distracter = rng.choice(free[np.argsort(gaps, kind="stable")[:_MATCHES]])
                lemmas = triples.lemmas
                yield Tuple(
                    relation, lemmas[target], lemmas[relative], lemmas[distracter], BANDS[band]
                )
