"""Whether a prepositional phrase belongs to a verb or to its object (Hindle and Rooth 1993).

Counts are kept for heads. A head is a `NounClass`, or a word's id plus `FIRST_WORD`. The
`attachment` part has `totals` for each head, and for each head and preposition seen together, in
order, `heads`, `prepositions` (an index into the header's list) and `halves`, twice their count.
`priors` has P(p) after any verb, and then after any noun.
"""

import enum
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from pong.errors import InputError
from pong.grammar import Pos
from pong.model.arrays import unpack_json
from pong.model.model import Model
from pong.model.vocabulary import normalise


class NounClass(enum.IntEnum):
    """Nouns that are counted together."""

    NUMBER = 0
    NAME = 1
    PRONOUN = 2


FIRST_WORD = len(NounClass)
NO_HEAD = -1

# How many uses the average word counts for in each word's estimate. Tuned on ppattach's devset.
PRIOR_USES = 50.0
# The bits that a `lead` of 1 is worth: the most that costs no accuracy on ppattach's devset.
PREFERENCE_WEIGHT = 1.0
# A second noun is compared with every eighth of the 2,000 commonest nouns.
_RIVALS = slice(0, 2000, 8)


class Preferences(Protocol):
    """Any scorer."""

    def score(self, relation: str, target: int, relatives: np.ndarray) -> np.ndarray: ...


@dataclass(frozen=True)
class Decision:
    """The chances are P(VAp = 1 | v) and P(NAp = 1 | n). The rest are in bits, positive for the
    verb: Hindle and Rooth's `ratio`, and what the second noun adds to it."""

    verb_chance: float
    noun_chance: float
    ratio: float
    preference: float

    @property
    def score(self) -> float:
        return self.ratio + self.preference

    @property
    def site(self) -> Pos:
        """Which word the phrase belongs to."""
        return Pos.VERB if self.score > 0 else Pos.NOUN


def log_likelihood_ratio(verb: np.ndarray | float, noun: np.ndarray | float) -> np.ndarray:
    """λ(v, n, p) = log2 [P(VAp = 1 | v) P(NAp = 0 | n) / P(NAp = 1 | n)] (Hindle and Rooth 1993).

    The arguments are P(VAp = 1 | v) and P(NAp = 1 | n).
    """
    return np.log2(verb * (1 - noun) / noun)


def chance(together: np.ndarray, total: np.ndarray, prior: np.ndarray) -> np.ndarray:
    """P(p | w) = (f(w, p) + k P(p)) / (f(w) + k). Hindle and Rooth (1993) have k = 1."""
    return (together + PRIOR_USES * prior) / (total + PRIOR_USES)


def lead(scores: np.ndarray) -> float:
    """[(s(v, n2) - mean s(v, .)) - (s(n, n2) - mean s(n, .))] / the scores' spread about the means.

    `scores` has a row for the verb and one for the noun. The first column is the second noun's and
    the rest are its rivals', so that a scorer's scale does not matter. No opinion is the lowest.
    """
    known = ~np.isnan(scores)
    if not known.any():
        return 0.0
    scores = np.where(known, scores, scores[known].min())
    excess = scores - scores.mean(axis=1, keepdims=True)
    return float((excess[0, 0] - excess[1, 0]) / (excess.std() or 1.0))


class Attachment:
    """Takes words as people type them. An unknown word behaves as the average one does."""

    def __init__(self, model: Model, scorer: Preferences | None = None) -> None:
        self._model, self._scorer = model, scorer
        self._part = model.part("attachment")
        header = unpack_json(self._part["header"])
        self.prepositions: tuple[str, ...] = tuple(header["prepositions"])
        self._classes = dict.fromkeys(header["numbers"], NounClass.NUMBER)
        self._classes |= dict.fromkeys(header["pronouns"], NounClass.PRONOUN)
        self._rivals = model.vocabulary.of_pos(Pos.NOUN)[_RIVALS]

    def decide(self, verb: str, noun: str, preposition: str, second: str | None = None) -> Decision:
        """Where the phrase belongs in "eat cake with spoon". The second noun needs a scorer."""
        preposition = normalise(preposition)
        if preposition not in self.prepositions:
            names = ", ".join(self.prepositions)
            raise InputError(f"{preposition!r} is not a preposition that is counted: use {names}.")
        column = self.prepositions.index(preposition)
        heads = self.head(verb, Pos.VERB), self.head(noun, Pos.NOUN)
        together, totals = np.array([self._counts(head, column) for head in heads]).T
        of_verb, of_noun = chance(together, totals, self._part["priors"][:, column]).tolist()
        preference = self._preference(heads, preposition, second) if second else 0.0
        return Decision(of_verb, of_noun, float(log_likelihood_ratio(of_verb, of_noun)), preference)

    def head(self, text: str, pos: Pos) -> int:
        """What a typed word is counted as, or `NO_HEAD`."""
        form = normalise(text)
        if pos == Pos.NOUN and form in self._classes:
            return self._classes[form]
        if pos == Pos.NOUN and form and not any(map(str.isalpha, form)):
            return NounClass.NUMBER
        readings = self._model.readings(form.rpartition("-")[2], pos)
        named = self._model.vocabulary.named[readings[0]] if readings else text[:1].isupper()
        if pos == Pos.NOUN and named:
            return NounClass.NAME
        return readings[0] + FIRST_WORD if readings else NO_HEAD

    def _counts(self, head: int, column: int) -> tuple[float, float]:
        """f(w, p) and f(w)."""
        part = self._part
        if not 0 <= head < len(part["totals"]):
            return 0.0, 0.0
        rows = slice(*part["heads"].searchsorted(np.array([head, head + 1], part["heads"].dtype)))
        halves = part["halves"][rows][part["prepositions"][rows] == column]
        return float(halves.sum()) / 2, float(part["totals"][head])

    def _preference(self, heads: tuple[int, int], preposition: str, second: str) -> float:
        """How much better the second noun suits the verb than the first noun."""
        relation = f"prep_{preposition.replace(' ', '_')}"
        relative = self.head(second, Pos.NOUN)
        known = min(*heads, relative) >= FIRST_WORD and relation in self._model.relations
        if self._scorer is None or not known:
            return 0.0
        relatives = np.append(relative - FIRST_WORD, self._rivals)
        scores = [self._scorer.score(relation, head - FIRST_WORD, relatives) for head in heads]
        return PREFERENCE_WEIGHT * lead(np.array(scores))
