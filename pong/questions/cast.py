"""The other words of an example sentence, each of which must fit both its target and its key."""

from collections.abc import Callable, Sequence

import numpy as np

from pong.acquisition.association import pmi
from pong.grammar import Pos, Use, inverse
from pong.questions.keys import Fact
from pong.questions.knowledge import Knowledge
from pong.questions.templates import Used

# Tuned on judged sentences: the blend's score, and counts and PMI in bits, that show a fit.
_FITS, _TYPICAL = 4.5, 6.3
_LEAST_COUNT, _LEAST_SPREAD = 2.0, 3.0
_ROLE_PMI, _TIED = 2.5, 1.5
# Nouns this common, such as "person", add nothing as a subject.
_ANYONE = 10.0


class Cast:
    """`facts` are the target's other facts. A deed is a verb for the target or the key."""

    def __init__(
        self,
        knowledge: Knowledge,
        fact: Fact,
        facts: Sequence[Fact],
        allowed: np.ndarray,
    ) -> None:
        self._knowledge, self._fact, self._facts = knowledge, fact, facts
        self._allowed = allowed
        self._uses = knowledge.lexicon.pair_uses(fact.relation, fact.target, fact.key)

    def find(self, slot: str) -> Used | None:
        target, key = self._fact.target, self._fact.key
        finders: dict[str, Callable[[], Used | None]] = {
            "target": lambda: (target, self._uses[0]),
            "key": lambda: (key, self._uses[1]),
            "gloss": lambda: self._stand_in("synonym"),
            "opposite": lambda: self._stand_in("opposite"),
            "kind": self._kind,
            "role": self._role,
            "keydeed": lambda: self._third_word("dobj_inv", key, target),
            "targetdeed": lambda: self._third_word("dobj_inv", target, key),
            "thing": self._thing,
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
        words = np.array(
            [w for w in words.tolist() if not knowledge.share_root(w, fact.target)], int
        )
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
        words = words[knowledge.lexicon.log_counts[words] < _ANYONE]
        ties = np.minimum(self._ties(verb, words), self._ties(noun, words))
        if not len(words) or ties.max() < _ROLE_PMI or knowledge.screen.people[noun]:
            return None
        return int(words[ties.argmax()]), Use.DEFINITE

    def _third_word(self, relation: str, word: int, other: int) -> Used | None:
        """A typical partner of one of the sentence's words that also goes with the other."""
        knowledge, syntax = self._knowledge, self._knowledge.syntax
        words, spread = knowledge.model.table("phrases").row(relation, word)
        words = words[(spread >= _LEAST_SPREAD) & self._allowed[words] & (words != other)].astype(
            int
        )
        if relation == "dobj_inv":
            words = words[syntax.can("transitive", "")[words] & syntax.can("personal", "")[words]]
        words = words[
            knowledge.screen.allows(relation, word, words) & ~knowledge.screen.people[words]
        ]
        words = np.array([w for w in words.tolist() if not knowledge.share_root(w, word)], int)
        scores, ties = knowledge.blend.score(relation, word, words), self._ties(other, words)
        merits = np.where(
            (scores >= _TYPICAL) & (ties >= _TIED), scores + ties.clip(-1, 3), -np.inf
        )
        if not len(words) or merits.max() == -np.inf:
            return None
        best = int(words[merits.argmax()])
        return best, knowledge.lexicon.pair_uses(relation, word, best)[1]

    def _thing(self) -> Used | None:
        """What the key, a verb or an adjective, is said of."""
        fact = self._fact
        is_verb = self._knowledge.vocabulary.pos[fact.key] == Pos.VERB
        return self._third_word("dobj" if is_verb else "amod_inv", fact.key, fact.target)
