"""How a word is used, in plain words: its patterns, and how choosy it is."""

from dataclasses import dataclass

import numpy as np

from pong.acquisition.classes import ClassPreferences
from pong.acquisition.frames import FrameKind
from pong.grammar import Pos, Use
from pong.model.arrays import Arrays
from pong.questions.lexicon import NOUN_USES
from pong.questions.lookup import Word
from pong.questions.partners import Partners
from pong.questions.suitability import Suitability
from pong.questions.topics import preposition
from pong.questions.wording import noun_phrase

_MOST_PATTERNS, _LEAST_SHARE = 6, 0.05
# Set by eye: below this, a phrase after the object only says when or where, as after any verb.
_LEAST_PHRASE_SHARE = 0.1
_CHOOSY_ABOUT = {
    Pos.NOUN: ("dobj_inv", "actions"),
    Pos.VERB: ("dobj", "things"),
    Pos.ADJECTIVE: ("amod_inv", "things"),
    Pos.ADVERB: ("advmod_inv", "words"),
}
_SUBJECTS = ("nsubj", "people and things")
# Each grade's wording, from the least choosy fifth of common words to the most.
_GRADES = (
    ("Not choosy at all", "It goes with almost all {}."),
    ("Not very choosy", "It goes with many kinds of {}."),
    ("A bit choosy", "It prefers some kinds of {} to others."),
    ("Choosy", "It mostly goes with certain kinds of {}."),
    ("Very choosy", "It keeps to a few kinds of {}."),
)
_COMMON_WORDS = 600
# With fewer sightings, any word looks choosy.
_FEWEST_SIGHTINGS = 100


@dataclass(frozen=True)
class Pattern:
    """Such as 'give someone something', with its share of the word's uses."""

    text: str
    share: float


@dataclass(frozen=True)
class Choosiness:
    """`bits` is Resnik's preference strength in `relation`, and `grade` runs from 1 to 5."""

    relation: str
    bits: float
    grade: int
    title: str
    explanation: str


class Usage:
    def __init__(self, partners: Partners) -> None:
        self._partners, self._model = partners, partners.model
        has_classes = self._model.has("wordnet")
        self._classes = ClassPreferences(self._model, self._model.counts) if has_classes else None

    def patterns(self, word: Word) -> list[Pattern]:
        found = self._frames(word) if word.pos == Pos.VERB else self._phrases(word)
        judge = self._partners.screen.judge
        kept = [p for p in found if p.share >= _LEAST_SHARE and judge(p.text) == Suitability.FINE]
        return sorted(kept, key=lambda pattern: -pattern.share)[:_MOST_PATTERNS]

    def _frames(self, word: Word) -> list[Pattern]:
        frames, transitive = self._partners.topics.frames, self._partners.topics.transitive
        if not (frames and frames.uses[word.id]):
            share = (
                self._model.counts.totals("dobj")[word.id] / self._model.vocabulary.counts[word.id]
            )
            return (
                [Pattern(f"{word.lemma} something", min(float(share), 1.0))]
                if transitive[word.id]
                else []
            )
        return [
            Pattern(_plainly(frame.kind, frame.pattern), frame.share)
            for frame in frames.of(word.id)
            if frame.kind != FrameKind.OBJECT_PREPOSITION or frame.share >= _LEAST_PHRASE_SHARE
            if frame.kind != FrameKind.PARTICLE or self._partners.lookup.readings(frame.pattern)
        ]

    def _phrases(self, word: Word) -> list[Pattern]:
        lexicon = self._partners.lexicon
        found = [
            Pattern(f"{word.lemma} {preposition(relation)} something", share)
            for relation, share in self._partners.topics.prepositions(word)
        ]
        if word.pos == Pos.NOUN:
            shares = zip(NOUN_USES, lexicon.use_shares[word.id].tolist(), strict=True)
            usual = lexicon.uses[word.id]
            found += [
                Pattern(noun_phrase(lexicon, word.id, use), share)
                for use, share in shares
                # A count noun is bare in headlines and lists, which is nothing to teach.
                if use != Use.BARE or usual == Use.BARE
            ]
        elif word.pos == Pos.ADJECTIVE:
            uses, totals = self._model.vocabulary.counts[word.id], self._model.counts.totals
            before = min(float(totals("amod_inv")[word.id] / uses), 1.0)
            found.append(Pattern(f"{word.lemma} things", before))
            found.append(Pattern(f"it is {word.lemma}", float(totals("nsubj")[word.id] / uses)))
        return found

    def choosiness(self, word: Word) -> Choosiness | None:
        """Graded against common words of the same part of speech; None for too rare a word."""
        relation, partners = _CHOOSY_ABOUT[word.pos]
        if word.pos == Pos.VERB and not self._partners.topics.transitive[word.id]:
            relation, partners = _SUBJECTS
        if not self._classes or self._model.counts.totals(relation)[word.id] < _FEWEST_SIGHTINGS:
            return None
        bits = self._classes.strength(relation, word.id)
        if np.isnan(bits):
            return None
        grade = int(self._bounds(self._classes, relation, word.pos).searchsorted(bits))
        title, explanation = _GRADES[grade]
        return Choosiness(relation, bits, grade + 1, title, explanation.format(partners))

    def _bounds(self, classes: ClassPreferences, relation: str, pos: Pos) -> np.ndarray:
        """The strengths that divide the commonest targets of a relation into the grades."""

        def compute() -> Arrays:
            words = self._model.vocabulary.of_pos(pos)
            common = words[np.argsort(-self._model.counts.totals(relation)[words])[:_COMMON_WORDS]]
            strengths = [classes.strength(relation, word) for word in common]
            return {"bounds": np.nanquantile(strengths, np.arange(1, len(_GRADES)) / len(_GRADES))}

        name = f"choosiness-{relation}-{pos}-{_COMMON_WORDS}"
        return self._model.derived(name, ("counts", "wordnet"), compute)["bounds"]


def _plainly(kind: FrameKind, pattern: str) -> str:
    return f"{pattern} (on its own)" if kind == FrameKind.INTRANSITIVE else pattern
