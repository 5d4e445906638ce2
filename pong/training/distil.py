"""Boiling a masked language model's answers down to the factors of `pong.scorers.factors`."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
from sklearn.utils.extmath import randomized_svd

from pong.grammar import PAPER_RELATIONS, Pos, forward
from pong.model.arrays import Arrays, quantise
from pong.model.model import Model
from pong.progress import Progress
from pong.scorers.factors import SIDES, table_name
from pong.training.masked import Frame, MaskedModel, inflect
from pong.training.vectors import spellings

_TARGETS = {Pos.NOUN: 12_000, Pos.VERB: 6000, Pos.ADJECTIVE: 6000, Pos.ADVERB: 1500}
_PREPOSITION_TARGETS = 3000
_RANK, _PREPOSITION_RANK = 80, 32
_STEP = 0.07
_RIDGE = 3.0
# Frames are pooled by the mean of their probabilities to this power; tuned on SP-10K.
_POWER = 0.5
# Differences among words that are this unlikely say more of the model than of English.
_FLOOR = -16.0


def distil(
    model: Model, masked: MaskedModel, frames: Sequence[Frame], progress: Progress
) -> Arrays:
    groups: dict[tuple[str, Pos, Pos], list[Frame]] = defaultdict(list)
    for frame in frames:
        groups[frame.relation, *frame.signature].append(frame)
    arrays: Arrays = {}
    for key, group in progress.track(groups.items(), "Asking the language model", len(groups)):
        main = forward(key[0]) in PAPER_RELATIONS
        most = _TARGETS[key[1]] if main else _PREPOSITION_TARGETS
        words, matrix = _ask(model, masked, group, most)
        factors = _factorise(matrix, _RANK if main else _PREPOSITION_RANK)
        for side, ids, values in zip(SIDES, words, factors, strict=True):
            arrays |= _pack_side(f"{table_name(*key)}.{side}", ids, values, model.vectors)
    return arrays


def _ask(
    model: Model, masked: MaskedModel, frames: list[Frame], most: int
) -> tuple[tuple[np.ndarray, np.ndarray], np.ndarray]:
    """Log probabilities: a row for each common target, a column for each one-token relative."""
    vocabulary, written = model.vocabulary, spellings(model.vocabulary)
    target_pos, relative_pos = frames[0].signature
    targets = vocabulary.of_pos(target_pos)
    targets = targets[~vocabulary.named[targets]]
    targets = targets[np.argsort(-vocabulary.counts[targets].astype(int), kind="stable")[:most]]
    tags = {frame.relative_tag for frame in frames}
    tokens: dict[int, dict[str, int | None]] = {}
    for word in vocabulary.of_pos(relative_pos).tolist():
        found = {tag: masked.token(inflect(written[word], tag)) for tag in tags}
        if None not in found.values():
            plural = masked.token(inflect(written[word], "NNS")) if "NN" in tags else None
            tokens[word] = found | {"NNS": plural if plural != found.get("NN") else None}
    plurals = [at for at, found in enumerate(tokens.values()) if found["NNS"] is not None]
    lemmas = [vocabulary.lemmas[word] for word in targets]
    pooled = np.zeros((len(targets), len(tokens)), np.float32)
    for frame in frames:
        asked = [found[frame.relative_tag] for found in tokens.values()]
        asked += [found["NNS"] for found in tokens.values()]
        chances = np.exp(
            masked.log_probabilities(frame, lemmas, [t for t in asked if t is not None])
        )
        chances[:, plurals] += chances[:, len(tokens) :]
        pooled += chances[:, : len(tokens)] ** _POWER
    logs = np.log(pooled / len(frames) + np.exp(np.float32(_FLOOR * _POWER))) / _POWER
    return (targets, np.array(list(tokens))), logs


def _factorise(matrix: np.ndarray, rank: int) -> tuple[np.ndarray, np.ndarray]:
    """Common words come first and weigh more. Each side gets one more column: 0, and the mean."""
    weights = [(1 + np.arange(size, dtype=np.float32) / 500) ** -0.25 for size in matrix.shape]
    mean = np.average(matrix, axis=0, weights=weights[0] ** 2)
    weighted = (matrix - mean) * weights[0][:, None] * weights[1]
    left, values, right = randomized_svd(weighted, rank, n_iter=3, random_state=0)
    targets, relatives = left / weights[0][:, None], right.T / weights[1][:, None]
    # Both sides are stored with one step, so each factor gets the same spread on both.
    balance = np.sqrt(relatives.std(0) / targets.std(0))
    targets, relatives = targets * np.sqrt(values) * balance, relatives * np.sqrt(values) / balance
    return np.pad(targets, ((0, 0), (0, 1))), np.column_stack([relatives, mean - mean.mean()])


def _pack_side(name: str, words: np.ndarray, factors: np.ndarray, vectors: np.ndarray) -> Arrays:
    order = np.argsort(words)
    words, factors = words[order], factors[order]
    inputs = np.column_stack([vectors[words], np.ones(len(words))])
    gram = inputs.T @ inputs + _RIDGE * np.eye(inputs.shape[1])
    mapping = np.linalg.solve(gram, inputs.T @ factors).astype(np.float16)
    return {
        f"{name}.map": mapping,
        f"{name}.word_steps": np.diff(words, prepend=0).astype(np.int32),
        **quantise(f"{name}.corrections", factors - inputs @ mapping, _STEP),
    }
