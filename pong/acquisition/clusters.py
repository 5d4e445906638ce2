"""Grouping words by meaning, and naming each group so that a child can read it."""

import functools
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from pong.acquisition.kinship import sense_shares
from pong.grammar import Pos
from pong.model.model import Model
from pong.resources import bundled, listed

# The mean likeness at which two groups are still joined. Set by eye, on the partners of 20 words.
JOIN = 0.42
# How much the likeness of two words rises if they have a label in common. Set with `JOIN`.
_SAME_LABEL = 0.2
# A word has a label if this share of its uses do, and a group if this share of its words do.
_LEAST_SENSE_SHARE, _LEAST_COVER = 0.3, 0.8


@dataclass(frozen=True)
class Cluster:
    """`words` are in order of weight. Unless `named`, the label is the leading words."""

    label: str
    named: bool
    words: tuple[int, ...]
    weight: float


def average_link(likeness: np.ndarray, least: float) -> list[list[int]]:
    """Join the two groups with the highest mean likeness until none reaches `least` (UPGMA)."""
    means, groups = likeness.astype(float), [[row] for row in range(len(likeness))]
    np.fill_diagonal(means, -np.inf)
    while len(means) and means.max() >= least:
        a, b = sorted(divmod(int(means.argmax()), len(means)))
        size_a, size_b = len(groups[a]), len(groups[b])
        means[a] = means[:, a] = (size_a * means[a] + size_b * means[b]) / (size_a + size_b)
        means[b] = means[:, b] = -np.inf
        groups[a], groups[b] = groups[a] + groups[b], []
    return [sorted(group) for group in groups if group]


class Clusters:
    """The labels, and the WordNet classes that earn them, are in `seeds/group-labels.tsv`."""

    def __init__(self, model: Model) -> None:
        self._model = model
        self._classes = _read_labels(model) if model.has("wordnet") else {}
        self._rank = {label: n for n, label in enumerate(dict.fromkeys(self._classes.values()))}
        self._labels = functools.cache(self._labels_of)

    def group(
        self,
        words: np.ndarray | Sequence[int],
        weights: np.ndarray | Sequence[float] | None = None,
        join: float = JOIN,
    ) -> list[Cluster]:
        """Every word in exactly one cluster, the heaviest cluster first."""
        mass = np.ones(len(words)) if weights is None else np.asarray(weights, float)
        order = np.argsort(-mass, kind="stable")
        ids, mass = np.asarray(words, np.intp)[order], mass[order]
        by_label: dict[str | int, list[int]] = {}
        for rows in average_link(self._likeness(ids), join):
            by_label.setdefault(self._label(ids[rows].tolist()) or rows[0], []).extend(rows)
        clusters = [
            self._cluster(label, ids[sorted(rows)].tolist(), float(mass[rows].sum()))
            for label, rows in by_label.items()
        ]
        return sorted(clusters, key=lambda cluster: -cluster.weight)

    def _cluster(self, label: str | int, words: list[int], weight: float) -> Cluster:
        if isinstance(label, str):
            return Cluster(label, True, tuple(words), weight)
        leading = ", ".join(self._model.vocabulary.lemmas[word] for word in words[:2])
        return Cluster(leading, False, tuple(words), weight)

    def _likeness(self, words: np.ndarray) -> np.ndarray:
        vectors = self._model.vectors[words]
        shares = np.zeros((len(words), len(self._rank)))
        for row, word in zip(shares, words.tolist(), strict=True):
            for label, share in self._labels(word).items():
                row[self._rank[label]] = share
        return vectors @ vectors.T + _SAME_LABEL * (shares @ shares.T).clip(max=1)

    def _label(self, words: list[int]) -> str | None:
        """The narrowest label that fits. One word alone does not show which sense is meant."""
        if len(words) < 2:
            return None
        votes = Counter(label for word in words for label in self._labels(word))
        fitting = [
            label
            for label, count in votes.items()
            if count >= _LEAST_COVER * len(words)
            and sum(self._labels(word).get(label, 0) for word in words) >= len(words) / 2
        ]
        return min(fitting, key=lambda label: (-votes[label], self._rank[label]), default=None)

    def _labels_of(self, word: int) -> dict[str, float]:
        """The share of a word's uses that each label fits."""
        if not self._classes:
            return {}
        wordnet, shares = self._model.wordnet, dict[str, float]()
        for sense, share in sense_shares(wordnet, word).items():
            classes = [*wordnet.ancestors(sense), wordnet.category(sense)]
            if (
                self._model.vocabulary.pos[word] == Pos.ADJECTIVE
                and len(wordnet.similar(sense)) == 1
            ):
                classes += wordnet.similar(sense)
            for label in {self._classes[each] for each in classes if each in self._classes}:
                shares[label] = shares.get(label, 0.0) + share
        return {label: share for label, share in shares.items() if share >= _LEAST_SENSE_SHARE}


def _read_labels(model: Model) -> dict[object, str]:
    """The label of each synset and lexicographer's file, the narrowest first."""
    kinds = {"n": Pos.NOUN, "v": Pos.VERB, "a": Pos.ADJECTIVE, "r": Pos.ADVERB}
    labels: dict[object, str] = {}
    for line in listed(bundled("seeds") / "group-labels.tsv"):
        label, classes = line.split("\t")
        for name in classes.split():
            if not name[-1].isdigit():
                labels[name] = label
                continue
            lemma, kind, number = name.split(".")
            word = model.vocabulary.find(lemma, kinds[kind])
            senses = [] if word is None else model.wordnet.senses(word)
            labels |= dict.fromkeys(senses[int(number) - 1 : int(number)], label)
    return labels
