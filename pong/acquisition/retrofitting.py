"""Word vectors moved towards a word's synonyms and kin, and away from its opposites.

This is one step of retrofitting (Faruqui et al. 2015), with the repulsion of Mrkšić et al. (2016).
"""

import functools

import numpy as np

from pong.acquisition.kinship import sense_shares
from pong.grammar import Pos
from pong.model.arrays import Arrays
from pong.model.model import Model

# The push of opposites. Chosen on the tuning half of the ratings in `benchmarks/similarity.py`.
_PUSH = 0.4
# A word with only a rare sense's synonyms to go by moves less than a whole step.
_LEAST_PULL = 0.7
_LANDMARKS, _NEAREST = 3000, 10
_ROWS_AT_ONCE = 2048


def retrofitted(model: Model) -> Arrays:
    """`vectors`, of length 1, and the `crowding` of each: how close its nearest words are."""
    return model.derived("retrofitted", ("vectors", "wordnet"), lambda: _tabulate(model))


def _tabulate(model: Model) -> Arrays:
    vectors = _moved(model) if model.has("wordnet") else model.vectors
    return {"vectors": vectors.astype(np.float32), "crowding": _crowding(model)}


def _moved(model: Model) -> np.ndarray:
    wordnet, vectors = model.wordnet, model.vectors

    @functools.cache
    def circles(sense: int) -> list[tuple[set[int], np.ndarray]]:
        linked = wordnet.parents(sense) + wordnet.similar(sense)
        kin = {word for each in linked for word in wordnet.members(each)}
        synonyms = set(wordnet.members(sense))
        return [(words, vectors[sorted(words)].sum(0)) for words in (synonyms, kin)]

    moves = np.zeros_like(vectors)
    for word in np.flatnonzero(vectors.any(1)).tolist():
        for sense, share in sense_shares(wordnet, word).items():
            for words, total in circles(sense):
                if others := len(words) - (word in words):
                    mean = (total - vectors[word] * (word in words)) / others
                    moves[word] += share**0.5 * mean
    moved = vectors + moves / _lengths(moves).clip(min=_LEAST_PULL)
    for word in np.flatnonzero(vectors.any(1)).tolist():
        if opposites := wordnet.opposites(word):
            moved[word] -= _PUSH * vectors[opposites].mean(0)
    return moved / _lengths(moved).clip(min=1e-9)


def _lengths(rows: np.ndarray) -> np.ndarray:
    return np.linalg.norm(rows, axis=1, keepdims=True)


def _crowding(model: Model) -> np.ndarray:
    """A word's mean cosine with its nearest common words, as in CSLS (Conneau et al. 2018).

    Colours and months are all close to one another, so closeness says less about two of them.
    """
    vocabulary, vectors = model.vocabulary, model.vectors
    crowding = np.zeros(len(vectors), np.float32)
    for words in map(vocabulary.of_pos, Pos):
        common = words[
            np.argsort(-vocabulary.counts[words].astype(int), kind="stable")[:_LANDMARKS]
        ]
        if len(common) <= _NEAREST:
            continue
        for rows in np.array_split(words, -(-len(words) // _ROWS_AT_ONCE)):
            cosines = vectors[rows] @ vectors[common].T
            cosines[rows[:, None] == common] = -1
            crowding[rows] = np.partition(cosines, -_NEAREST)[:, -_NEAREST:].mean(1)
    return crowding
