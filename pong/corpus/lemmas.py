"""Lemmas from endings: the longest stored ending of a form says how to undo its inflection."""

import enum
from collections.abc import Mapping
from dataclasses import dataclass

from pong.grammar import Pos

WHOLE_WORD = "^"


class Inflection(enum.IntEnum):
    """How a content word can be inflected. A name is a noun that is counted apart."""

    SINGULAR = 0
    PLURAL = 1
    NAME = 2
    NAMES = 3
    INFINITIVE = 4
    THIRD_PERSON = 5
    PAST = 6
    GERUND = 7
    ADJECTIVE = 8
    COMPARED_ADJECTIVE = 9
    ADVERB = 10
    COMPARED_ADVERB = 11

    @property
    def pos(self) -> Pos:
        return _POS[self]


_POS = [Pos.NOUN] * 4 + [Pos.VERB] * 4 + [Pos.ADJECTIVE] * 2 + [Pos.ADVERB] * 2

_TAGS = "NN, NNS, NNP, NNPS, VB VBP, VBZ, VBD VBN, VBG, JJ, JJR JJS, RB, RBR RBS"
INFLECTION_OF_TAG = {
    tag: inflection
    for inflection, tags in zip(Inflection, _TAGS.split(","), strict=True)
    for tag in tags.split()
}


@dataclass(frozen=True)
class Lemmatiser:
    """For each inflection, a map from a form's ending to its lemma's ending.

    An ending that starts with `WHOLE_WORD` matches only the whole form.
    """

    rules: Mapping[Inflection, Mapping[str, str]]

    def lemma(self, form: str, inflection: Inflection) -> str:
        """The lemma of a lower-case form."""
        if inflection == Inflection.NAMES:
            inflection = Inflection.PLURAL
        rules = self.rules.get(inflection)
        if rules:
            marked = WHOLE_WORD + form
            for start in range(len(marked)):
                if (ending := rules.get(marked[start:])) is not None:
                    return (marked[:start] + ending).removeprefix(WHOLE_WORD)
        return form

    def to_lines(self) -> list[str]:
        return [
            f"{inflection.value}\t{old}\t{new}"
            for inflection, rules in sorted(self.rules.items())
            for old, new in sorted(rules.items())
        ]

    @classmethod
    def from_lines(cls, lines: list[str]) -> "Lemmatiser":
        rules: dict[Inflection, dict[str, str]] = {}
        for inflection, old, new in (line.split("\t") for line in lines):
            rules.setdefault(Inflection(int(inflection)), {})[old] = new
        return cls(rules)
