"""Example sentences, built around a word's facts from seeds/sentence-frames.tsv.

Beside {target} and {key}, a frame may need words that `Cast` finds. It is used only if all of
them fit both the target and the key.
"""

import csv
import functools
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from pong.grammar import Pos, Use
from pong.questions.cast import Cast
from pong.questions.keys import Fact
from pong.questions.knowledge import Knowledge
from pong.questions.templates import SLOT, Used, preposition_of
from pong.questions.wording import PLURAL_USES, capitalised, noun_form, noun_phrase
from pong.resources import bundled

_PRONOUNS = {"she": "her", "he": "his", "they": "their", "we": "our"}
_OWNED = (Use.POSSESSED, Use.POSSESSED_PLURAL)
_PLAIN_SLOTS = ("agent", "prep")
_CONFIDENCE_WEIGHT, _REPEAT_COST, _SHUFFLE = 10.0, 1.5, 0.3


@dataclass(frozen=True)
class SentenceFrame:
    """`merit` is how well a sentence of this shape shows what a word means."""

    merit: float
    text: str

    @property
    def slots(self) -> list[str]:
        """The words that must be found for it."""
        names = {"target", "key", *(name for name, _ in SLOT.findall(self.text))} - {*_PLAIN_SLOTS}
        return sorted(names | ({"gloss"} if "GLOSSED" in self.text else set()))


class _Draft(NamedTuple):
    fact: Fact
    frame: SentenceFrame
    worth: float


@functools.cache
def _frames() -> dict[str, list[SentenceFrame]]:
    frames: dict[str, list[SentenceFrame]] = {}
    with (bundled("seeds") / "sentence-frames.tsv").open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            frames.setdefault(row["fact"], []).append(
                SentenceFrame(float(row["merit"]), row["sentence"])
            )
    return frames


class SentenceWriter:
    def __init__(self, knowledge: Knowledge) -> None:
        self._knowledge, self._lexicon = knowledge, knowledge.lexicon

    def write(
        self, facts: Sequence[Fact], pull: np.ndarray, allowed: np.ndarray, rng: np.random.Generator
    ) -> Iterator[str]:
        """Sentences on one word's facts, the best first, each with partners of its own."""
        drafts = [
            _Draft(
                fact,
                frame,
                frame.merit
                + steer
                + _CONFIDENCE_WEIGHT * fact.confidence
                + _SHUFFLE * rng.gumbel(),
            )
            for fact, steer in zip(facts, pull, strict=True)
            for frame in self._frames_for(fact)
            if steer > -np.inf
        ]
        told: set[int] = set()
        while drafts:
            drafts.sort(key=lambda draft: draft.worth)
            fact, frame, _ = drafts.pop()
            cast = Cast(self._knowledge, fact, [f for f in facts if f.key not in told], allowed)
            found = {name: cast.find(name) for name in frame.slots}
            words = {name: word for name, word in found.items() if word is not None}
            if len(words) == len(found) and not self._knowledge.share_root(fact.target, fact.key):
                sentence = self._fill(frame.text, fact, words, rng)
                if self._is_suitable(sentence, fact.target, words):
                    yield sentence
                    told.update(word for word, _ in words.values())
                    # A definition is no example, so each way of giving one is used once.
                    drafts = [
                        draft._replace(worth=draft.worth - _REPEAT_COST * (draft.frame == frame))
                        for draft in drafts
                        if draft.fact.key not in told and (fact.relation or draft.frame != frame)
                    ]

    def _frames_for(self, fact: Fact) -> list[SentenceFrame]:
        name, pos = fact.template.name, self._knowledge.vocabulary.pos_of(fact.target)
        return _frames().get(name) or _frames().get(f"{name} {pos}", [])

    def _is_suitable(self, sentence: str, target: int, words: dict[str, Used]) -> bool:
        """Nothing in it is graver than the word itself, and no two of its words clash."""
        screen = self._knowledge.screen
        others = np.array([word for word, _ in words.values() if word != target], int)
        return screen.judge(sentence) <= screen.judge(self._lexicon.form(target)) and all(
            screen.allows(relation, word, others[others != word]).all()
            for word, _ in words.values()
            for relation in ("dobj", "amod")
        )

    def _fill(self, text: str, fact: Fact, words: dict[str, Used], rng: np.random.Generator) -> str:
        pos = self._knowledge.vocabulary.pos
        owned = {use for word, use in words.values() if pos[word] == Pos.NOUN} & set(_OWNED)
        pronoun = str(rng.choice(list(_PRONOUNS)[: 2 if owned else None]))

        def slot(match: re.Match[str]) -> str:
            name, style = match.groups()
            if name in _PLAIN_SLOTS:
                return pronoun if name == "agent" else preposition_of(fact.relation)
            word, use = words[name]
            if style in ("MODIFIED", "GLOSSED"):
                modifier = self._lexicon.form(fact.key if name == "target" else fact.target)
                if style == "GLOSSED":
                    modifier += f", or {self._lexicon.form(words['gloss'][0])},"
                return noun_phrase(self._lexicon, word, use, modifier)
            return self._styled(word, use, style)

        return capitalised(re.sub(r"\byour\b", _PRONOUNS[pronoun], SLOT.sub(slot, text)))

    def _styled(self, word: int, use: Use, style: str) -> str:
        plural = use in PLURAL_USES
        if style == "THE":
            return f"{'your' if use in _OWNED else 'the'} {noun_form(self._lexicon, word, use)}"
        if style == "WAS":
            return "were" if plural else "was"
        return self._knowledge.writer.word((word, use), style)
