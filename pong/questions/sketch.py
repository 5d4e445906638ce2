"""A word sketch, after Kilgarriff's (2004), that a twelve-year-old can read."""

from dataclasses import dataclass

import numpy as np

from pong.acquisition.clusters import Cluster, Clusters
from pong.acquisition.similarity import Similarity
from pong.grammar import Pos
from pong.questions.lookup import Refusal, Word
from pong.questions.partners import Partner, Partners
from pong.questions.topics import Topic
from pong.questions.usage import Choosiness, Pattern, Usage

OTHERS = "others"

_PARTNERS, _FEWEST_PARTNERS = 12, 2
_NEIGHBOURS = 8
# Set by eye: below this, a neighbour is seldom more than related.
_LEAST_SIMILARITY = 0.4
_HARDEST_NEIGHBOUR = 5.0
_WARMING_WORDS = 12


@dataclass(frozen=True)
class Group:
    """Partners of like meaning. The label is empty for the only group of a section."""

    label: str
    partners: tuple[Partner, ...]


@dataclass(frozen=True)
class Section:
    relation: str
    title: str
    groups: tuple[Group, ...]


@dataclass(frozen=True)
class Sketch:
    """Every word and pair in it has passed the screen. `readings` are what else was maybe meant."""

    word: Word
    readings: tuple[Word, ...]
    sections: tuple[Section, ...]
    patterns: tuple[Pattern, ...]
    choosiness: Choosiness | None
    similar: tuple[Word, ...]
    opposites: tuple[Word, ...]


class Sketcher:
    def __init__(self, partners: Partners) -> None:
        self._partners, self._model, self._usage = partners, partners.model, Usage(partners)
        self._clusters, self._similarity = Clusters(self._model), Similarity(self._model)

    def sketch(self, text: str, pos: Pos | None = None) -> Sketch | Refusal:
        lookup = self._partners.lookup
        word = lookup.find(text, pos)
        if isinstance(word, Refusal):
            return word
        sections = (self._section(word, topic) for topic in self._partners.topics.of(word))
        return Sketch(
            word,
            tuple(each for each in lookup.readings(text) if each != word),
            tuple(filter(None, sections)),
            tuple(self._usage.patterns(word)),
            self._usage.choosiness(word),
            self._similar(word),
            self._opposites(word),
        )

    def warm_up(self) -> None:
        """Sketch the commonest words of each kind, which between them use the common tables."""
        vocabulary = self._model.vocabulary
        for pos in Pos:
            words = np.flatnonzero(self._partners.readable & (vocabulary.pos == pos))
            for word in words[np.argsort(vocabulary.counts[words])[-_WARMING_WORDS:]]:
                self.sketch(vocabulary.lemmas[word], pos)

    def _section(self, word: Word, topic: Topic) -> Section | None:
        partners = {each.word.id: each for each in self._partners.of(word, topic, _PARTNERS)}
        if len(partners) < _FEWEST_PARTNERS:
            return None
        clusters = self._clusters.group(list(partners), [p.strength for p in partners.values()])
        groups = [
            Group(self._label(cluster), tuple(partners[each] for each in cluster.words))
            for cluster in clusters
            if len(cluster.words) > 1
        ]
        alone = {cluster.words[0] for cluster in clusters if len(cluster.words) == 1}
        if alone:
            rest = tuple(partner for each, partner in partners.items() if each in alone)
            groups.append(Group(OTHERS if groups else "", rest))
        return Section(topic.relation, topic.title, tuple(groups))

    def _label(self, cluster: Cluster) -> str:
        if cluster.named:
            return cluster.label
        easiest = min(cluster.words[:3], key=lambda word: self._partners.lexicon.levels[word])
        return f"like “{self._model.vocabulary.lemmas[easiest]}”"

    def _similar(self, word: Word) -> tuple[Word, ...]:
        partners, levels = self._partners, self._partners.lexicon.levels
        among = partners.readable & (levels <= max(_HARDEST_NEIGHBOUR, levels[word.id]))
        # To call a person "like" some other thing or sort of person is too often an insult.
        among &= partners.screen.offerable
        neighbours = self._similarity.neighbours(word.id, 2 * _NEIGHBOURS, among)
        alike = [each.word for each in neighbours if each.score >= _LEAST_SIMILARITY]
        return partners.beside(word, alike)[:_NEIGHBOURS]

    def _opposites(self, word: Word) -> tuple[Word, ...]:
        opposites = self._model.wordnet.opposites(word.id) if self._model.has("wordnet") else []
        return self._partners.beside(word, opposites)[:2]
