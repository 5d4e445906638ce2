"""Two words side by side: the partners that each prefers, and those that they share."""

from dataclasses import dataclass, replace

import numpy as np

from pong.acquisition.similarity import Similarity
from pong.grammar import Pos
from pong.questions.lookup import WITH_A_TEACHER, Refusal, Word
from pong.questions.partners import Partner, Partners
from pong.questions.topics import Topic

_CANDIDATES, _SHOWN = 40, 6
# Set by eye: a partner belongs to one word if it is this many times as likely with it.
_ODDS = 4.0
_PRIOR = 0.5
# The least score of the default similarity for each description. Set by eye.
_LIKENESS = (
    (0.7, "very alike in meaning"),
    (0.5, "quite alike in meaning"),
    (0.3, "a little alike in meaning"),
    (-np.inf, "not alike in meaning"),
)


@dataclass(frozen=True)
class Contrast:
    """One relation's partners: mostly the first word's, both words', and mostly the second's."""

    relation: str
    title: str
    first: tuple[Partner, ...]
    both: tuple[Partner, ...]
    second: tuple[Partner, ...]


@dataclass(frozen=True)
class Comparison:
    first: Word
    second: Word
    likeness: str
    contrasts: tuple[Contrast, ...]


def leaning(counts: np.ndarray, totals: np.ndarray) -> np.ndarray:
    """log(Pr(partner | first) / Pr(partner | second)), for a row of counts for each word.

    The same small rate is added to both, so that no evidence gives no leaning.
    """
    rates = counts / totals[:, None] + _PRIOR / totals.min()
    return np.log(rates[0] / rates[1])


class Comparer:
    def __init__(self, partners: Partners) -> None:
        self._partners, self._similarity = partners, Similarity(partners.model)

    def compare(self, first: str, second: str, pos: Pos | None = None) -> Comparison | Refusal:
        """`pos` is used if both words can have it; else the likeliest that they share."""
        lookup, counts = self._partners.lookup, self._partners.model.vocabulary.counts
        if isinstance(a := lookup.find(first), Refusal):
            return a
        if isinstance(b := lookup.find(second, kept=(a.lemma,)), Refusal):
            return b
        readings = lookup.readings(first), lookup.readings(second)
        pairs = [(x, y) for x in readings[0] for y in readings[1] if x.pos == y.pos and x != y]
        if not pairs:
            if a == b:
                return Refusal("Those are the same word. Try two different ones.", kept=(a.lemma,))
            kinds = f"{a.pos.with_article} and {b.pos.with_article}"
            return Refusal(f"Those are {kinds}. Try two words of the same kind.", kept=(a.lemma,))
        a, b = max(pairs, key=lambda p: (p[0].pos == pos, min(counts[p[0].id], counts[p[1].id])))
        if not self._partners.comparable(a, np.array([b.id]))[0]:
            return Refusal(WITH_A_TEACHER)
        contrasts = (self._contrast(a, b, topic) for topic in self._partners.topics.shared(a, b))
        return Comparison(a, b, self._likeness(a, b), tuple(filter(None, contrasts)))

    def _likeness(self, a: Word, b: Word) -> str:
        model = self._partners.model
        if model.has("wordnet") and b.id in model.wordnet.opposites(a.id):
            return "opposites"
        score = np.nan_to_num(self._similarity.scores(a.id, [b.id])[0])
        return next(wording for least, wording in _LIKENESS if score >= least)

    def _contrast(self, a: Word, b: Word, topic: Topic) -> Contrast | None:
        table, relation = self._partners.model.counts, topic.relation
        own = [{p.word.id: p for p in self._partners.of(w, topic, _CANDIDATES)} for w in (a, b)]
        words = np.array([each for each in own[0] | own[1] if each not in (a.id, b.id)], np.intp)
        # Each partner is on the page with both words, so it must be harmless with both.
        for word in (a, b):
            words = words[self._partners.screen.allows(relation, word.id, words)]
        if not (own[0] and own[1] and len(words)):
            return None
        counts = np.array([table.counts(relation, word.id, words) for word in (a, b)])
        leanings = leaning(counts, table.totals(relation)[[a.id, b.id]]) / np.log(_ODDS)
        first = [own[0][w] for w in words[leanings >= 1].tolist() if w in own[0]]
        second = [own[1][w] for w in words[leanings <= -1].tolist() if w in own[1]]
        both = [
            replace(own[0][w], strength=min(own[0][w].strength, own[1][w].strength))
            for w in words[abs(leanings) < 1].tolist()
            if w in own[0] and w in own[1]
        ]
        if not (first or both or second):
            return None
        return Contrast(relation, topic.title, _best(first), _best(both), _best(second))


def _best(partners: list[Partner]) -> tuple[Partner, ...]:
    return tuple(sorted(partners, key=lambda partner: -partner.strength)[:_SHOWN])
