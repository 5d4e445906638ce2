"""Training the tagger on treebank text and on text that a parser labelled."""

from dataclasses import dataclass, replace

import numpy as np

from pong.corpus.compiling import compiled
from pong.corpus.tagger import (
    FEATURES,
    LANES,
    Tagger,
    best_tag,
    find_features,
    settled_tag,
    spell_out,
)
from pong.corpus.tags import BOUNDARY, CUT
from pong.errors import InputError
from pong.training.labelled import Labelled

# All tuned on the development part of the English Web Treebank.
_GOLD_VOTES = 10
_KNOWN_FORM = 6
_FIXED_FORM, _FIXED_SHARE = 40, 0.992
_USUAL_SHARE = 0.08
_FRAGMENT_SHARE = 0.2


@dataclass(frozen=True)
class TaggerSettings:
    """Each epoch sees all the treebank and `parsed_per_epoch` sentences of the parser's."""

    epochs: int = 16
    parsed_per_epoch: int = 12_000
    feature_bits: int = 18
    smallest_weight: int = 3

    def __post_init__(self) -> None:
        if not (self.epochs > 0 and self.parsed_per_epoch >= 0 and 8 <= self.feature_bits <= 21):
            raise InputError(
                "In [tagger], epochs starts at 1, parsed_per_epoch at 0, "
                "and feature_bits runs from 8 to 21."
            )


def train_tagger(text: Labelled, gold_tokens: int, settings: TaggerSettings) -> Tagger:
    """Train on `text`, whose first `gold_tokens` tokens come from a treebank."""
    rng = np.random.default_rng(0)
    tagger = _learn_forms(text, gold_tokens)
    traits = tagger.describe(text.tokens)
    edges = np.flatnonzero(text.tags == BOUNDARY)
    spans = np.column_stack([edges[:-1] + 1, edges[1:]])
    gold, parsed = spans[spans[:, 0] < gold_tokens], spans[spans[:, 0] >= gold_tokens]
    weights = np.zeros((1 << settings.feature_bits, LANES), np.int16)
    lateness = np.zeros(weights.shape, np.float32)
    for epoch in range(settings.epochs):
        drawn = rng.permutation(len(parsed))[: settings.parsed_per_epoch]
        sentences = rng.permutation(np.concatenate([gold, parsed[drawn]]))
        types, tags = _lay_out(text, sentences, rng)
        _train_epoch(types, traits, tags, weights, lateness, epoch, settings.epochs)
    return replace(tagger, weights=_quantise(weights - lateness, settings.smallest_weight))


def accuracy(tagger: Tagger, text: Labelled) -> float:
    """The share of a labelled text's tokens that get their own tag."""
    return float(np.mean((tagger.tag(text.tokens) == text.tags)[text.tags != BOUNDARY]))


def _learn_forms(text: Labelled, gold_tokens: int) -> Tagger:
    cells = text.tokens.types.astype(np.int64) * LANES + text.tags
    size = len(text.tokens.starts) * LANES
    seen = np.bincount(cells, minlength=size).reshape(-1, LANES)
    known = np.union1d([BOUNDARY], np.flatnonzero(seen.sum(1) >= _KNOWN_FORM))  # Never empty.
    seen = seen[known]
    votes = (
        seen
        + _GOLD_VOTES * np.bincount(cells[:gold_tokens], minlength=size).reshape(-1, LANES)[known]
    )
    # The classes follow plain counts: treebank votes would leak its tags into its own features.
    leading = np.argsort(-seen, kind="stable")[:, :3]
    shares = np.take_along_axis(seen, leading, 1) / seen.sum(1, keepdims=True)
    classes = (leading * (shares >= _USUAL_SHARE)) @ (LANES ** np.arange(3))
    sure = (seen.sum(1) >= _FIXED_FORM) & (votes.max(1) >= _FIXED_SHARE * votes.sum(1))
    forms, first = np.unique(spell_out(text.tokens)[known, 0], return_index=True)
    fixed = (votes.argmax(1) * sure)[first].astype(np.uint8)
    return Tagger(np.empty(0), forms, classes[first].astype(np.uint32), fixed)


def _lay_out(
    text: Labelled, sentences: np.ndarray, rng: np.random.Generator
) -> tuple[np.ndarray, np.ndarray]:
    """Put sentences end to end, with some cut down to n-grams, which must be tagged too."""
    starts, ends = sentences.T.copy()
    cut = rng.random(len(starts)) < _FRAGMENT_SHARE
    fragment_starts = rng.integers(starts[cut], ends[cut])
    fragment_ends = np.minimum(fragment_starts + rng.integers(2, 6, cut.sum()), ends[cut])
    runs = []
    for first, last, edge in ((fragment_starts, fragment_ends, CUT), (starts, ends, BOUNDARY)):
        lengths = last - first + 1
        offsets = np.cumsum(lengths) - lengths
        tokens = np.repeat(first - 1 - offsets, lengths) + np.arange(lengths.sum())
        run = np.stack([text.tokens.types[tokens], text.tags[tokens]])
        run[:, offsets] = edge
        runs += [run, np.full((2, 1), edge, run.dtype)]
    types, tags = np.concatenate(runs, axis=1)
    return types, tags.astype(np.uint8)


@compiled
def _train_epoch(
    types: np.ndarray,
    traits: np.ndarray,
    truth: np.ndarray,
    weights: np.ndarray,
    lateness: np.ndarray,
    epoch: int,
    epochs: int,
) -> None:
    """`weights - lateness` is the weights' average over the whole of training (Daumé 2006)."""
    tags = np.zeros(len(types), np.uint8)
    rows, scores = np.zeros(FEATURES, np.uint32), np.zeros(LANES, np.int16)
    for at in range(len(types)):
        tag = settled_tag(types, traits, at)
        if tag < 0:
            find_features(types, traits, tags, at, len(weights), rows)
            tag = best_tag(weights, rows, scores)
            if tag != truth[at]:
                elapsed = (epoch + at / len(types)) / epochs
                for row in rows:
                    weights[row, truth[at]] += 1
                    weights[row, tag] -= 1
                    lateness[row, truth[at]] += elapsed
                    lateness[row, tag] -= elapsed
        tags[at] = tag


def _quantise(average: np.ndarray, smallest: int) -> np.ndarray:
    """One byte a weight, in quarters of an update. Dropping the smallest shrinks the file."""
    steps = np.rint(average * 4).clip(-127, 127).astype(np.int8)
    return np.where(np.abs(steps) >= smallest, steps, np.int8(0))
