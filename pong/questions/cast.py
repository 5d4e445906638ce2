"""The other words of an example sentence, each of which must fit both its target and its key."""

from collections.abc import Callable, Sequence

import numpy as np

from pong.acquisition.association import pmi
from pong.grammar import Pos, Use, inverse
from pong.questions.keys import Fact
from pong.questions.knowledge import Knowledge
from pong.questions.templates import Used

# Tuned on judged sentences: the blend's score, and counts and PMI in bits, that show a fit.
_FITS = 4.5
_LEAST_COUNT = 2.0
_ROLE_PMI, _THIRD_WORD_PMI = 2.0, 1.0


class Cast:
    """`facts` are the target's own, and `facts_of` gives those of any other word."""

    def __init__(
        self,
        knowledge: Knowledge,
        fact: Fact,
        facts: Sequence[Fact],
        facts_of: Callable[[int], Sequence[Fact]],
        allowed: np.ndarray,
    ) -> None:
        self._knowledge, self._fact, self._facts = knowledge, fact, facts
        self._facts_of, self._allowed = facts_of, allowed
        self._uses = knowledge.lexicon.pair_uses(fact.relation, fact.target, fact.key)

    def find(self, slot: str) -> Used | None:
        finders: dict[str, Callable[[], Used | None]] = {
            "target": lambda: (self._fact.target, self._uses[0]),
            "key": lambda: (self._fact.key, self._uses[1]),
            "gloss": lambda: self._stand_in("synonym"),
            "opposite": lambda: self._stand_in("opposite"),
            "kind": self._kind,
            "role": self._role,
            "deed": lambda: self._third_word(("action",)),
            "thing": lambda: self._third_word(("object", "passive", "quality")),
        }
        return finders[slot]()

    def _keys(self, facts: Sequence[Fact], names: tuple[str, ...]) -> np.ndarray:
        keys = [f.key for f in facts if f.template.name in names and self._allowed[f.key]]
        return np.array(keys, int)

    def _stand_in(self, name: str) -> Used | None:
        """A synonym or opposite of the target that goes with the key too, and so has its sense."""
        knowledge, fact, relation = self._knowledge, self._fact, inverse(self._fact.relation)
        words = self._keys(self._facts, (name,))
        words = words[knowledge.screen.allows(relation, fact.key, words)]
        words = words[knowledge.table.counts(relation, fact.key, words) > 0.5]
        if not len(words):
            return None
        scores = knowledge.blend.score(relation, fact.key, words)
        return (int(words[scores.argmax()]), self._uses[0]) if scores.max() >= _FITS else None

    def _kind(self) -> Used | None:
        kinds = self._keys(self._facts, ("kind",))
        return (int(kinds[0]), Use.BARE) if len(kinds) else None

    def _ties(self, word: int, others: np.ndarray) -> np.ndarray:
        """The PMI of a word with each of some others in any relation, where they occur together."""
        together = self._knowledge.blend.evidence.together
        counts, totals = together.counts(word, others), together.word_totals
        ties = pmi(counts, totals[word], totals[others], together.total, prior=0.5)
        return np.where(counts >= _LEAST_COUNT, ties, -np.inf)

    def _role(self) -> Used | None:
        """Someone who is known both for the verb and for its object: a baker, for baking bread."""
        knowledge, fact = self._knowledge, self._fact
        is_verb = knowledge.vocabulary.pos[fact.target] == Pos.VERB
        verb, noun = (fact.target, fact.key) if is_verb else (fact.key, fact.target)
        words, counts = knowledge.table.row("nsubj", verb)
        words = words[
            (counts >= _LEAST_COUNT) & knowledge.screen.people[words] & self._allowed[words]
        ]
        words = words[knowledge.screen.allows("nsubj", verb, words) & (words != noun)]
        ties = np.minimum(self._ties(verb, words), self._ties(noun, words))
        if not len(words) or ties.max() < _ROLE_PMI or knowledge.screen.people[noun]:
            return None
        return int(words[ties.argmax()]), Use.DEFINITE

    def _third_word(self, names: tuple[str, ...]) -> Used | None:
        """One of the key's own good partners that also has something to do with the target."""
        fact = self._fact
        facts = [
            f for f in self._facts_of(fact.key) if f.template.name in names and self._allowed[f.key]
        ]
        if not facts:
            return None
        ties = self._ties(fact.target, np.array([f.key for f in facts]))
        best = facts[int(ties.argmax())]
        if ties.max() < _THIRD_WORD_PMI:
            return None
        return best.key, self._knowledge.lexicon.pair_uses(best.relation, best.target, best.key)[1]
