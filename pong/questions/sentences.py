"""Example sentences, built around a word's facts from seeds/sentence-frames.tsv.

Beside {target} and {key}, a frame may need words that `Cast` finds. It is used only if all of
them fit both the target and the key.
"""

import csv
import functools
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from pong.grammar import Pos, Use
from pong.questions.cast import Cast
from pong.questions.keys import Fact
from pong.questions.knowledge import Knowledge
from pong.questions.suitability import Suitability
from pong.questions.templates import SLOT, Used, preposition_of
from pong.questions.wording import PLURAL_USES, capitalised, noun_form, noun_phrase
from pong.resources import bundled

_PRONOUNS = {"she": "her", "he": "his", "they": "their", "we": "our"}
_CONFIDENCE_WEIGHT, _REPEAT_COST, _SHUFFLE = 15.0, 1.5, 0.3


@dataclass(frozen=True)
class SentenceFrame:
    """`merit` is how well a sentence of this shape shows what a word means."""

    merit: float
    text: str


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
    def __init__(self, knowledge: Knowledge, facts_of: Callable[[int], Sequence[Fact]]) -> None:
        self._knowledge, self._facts_of = knowledge, facts_of

    def write(
        self,
        facts: Sequence[Fact],
        steering: np.ndarray,
        allowed: np.ndarray,
        rng: np.random.Generator,
    ) -> Iterator[str]:
        """Sentences on one word's facts, the best first, each about a different partner."""
        knowledge = self._knowledge
        drafts = [
            (
                fact,
                frame,
                frame.merit + pull + _CONFIDENCE_WEIGHT * fact.confidence + _SHUFFLE * rng.gumbel(),
            )
            for fact, pull in zip(facts, steering, strict=True)
            for name in (
                fact.template.name,
                f"{fact.template.name} {knowledge.vocabulary.pos_of(fact.target)}",
            )
            for frame in _frames().get(name, ())
            if pull > -np.inf
        ]
        shapes: Counter[str] = Counter()
        told: set[int] = set()
        while drafts:
            draft = max(drafts, key=lambda each: each[2] - _REPEAT_COST * shapes[each[1].text])
            drafts.remove(draft)
            fact, frame, _ = draft
            cast = Cast(
                knowledge, fact, [f for f in facts if f.key not in told], self._facts_of, allowed
            )
            needed = {name for name, _ in SLOT.findall(frame.text.replace(":GLOSSED", "}{gloss"))}
            words = {name: cast.find(name) for name in needed - {"agent", "prep"}}
            if None in words.values():
                continue
            found = {name: word for name, word in words.items() if word is not None}
            sentence = self._fill(frame.text, fact, found, str(rng.choice(list(_PRONOUNS))))
            if (
                knowledge.screen.judge(sentence)
                <= knowledge.screen.judge(knowledge.vocabulary.lemmas[fact.target])
                < Suitability.OBSCENE
            ):
                shapes[frame.text] += 1
                told.update(word for word, _ in found.values())
                drafts = [each for each in drafts if each[0].key not in told]
                yield sentence

    def _fill(self, text: str, fact: Fact, words: dict[str, Used], pronoun: str) -> str:
        lexicon = self._knowledge.lexicon
        owner = "their" if "role" in words else _PRONOUNS[pronoun]

        def slot(match: re.Match[str]) -> str:
            name, style = match.groups()
            if name in ("agent", "prep"):
                return pronoun if name == "agent" else preposition_of(fact.relation)
            word, use = words[name]
            if name == "role":
                return f"the {noun_form(lexicon, word, Use.PLURAL if self._owns(words) else Use.DEFINITE)}"
            if style in ("OBJECT", "MODIFIED", "GLOSSED"):
                modifier = "" if style == "OBJECT" else lexicon.form(fact.target)
                modifier += f", or {lexicon.form(words['gloss'][0])}," if style == "GLOSSED" else ""
                phrase = self._specific(word, use, modifier)
                return re.sub("^your ", f"{owner} ", phrase)
            return self._plain(word, use, style)

        return capitalised(SLOT.sub(slot, text))

    def _owns(self, words: dict[str, Used]) -> bool:
        """Whether the sentence says 'their', which needs a plural subject."""
        pos = self._knowledge.vocabulary.pos
        return any(
            use in (Use.POSSESSED, Use.POSSESSED_PLURAL) and pos[word] == Pos.NOUN
            for word, use in words.values()
        )

    def _specific(self, noun: int, use: Use, modifier: str) -> str:
        """In a story about one occasion, a bare plural of things reads better with 'the'."""
        phrase = noun_phrase(self._knowledge.lexicon, noun, use, modifier)
        return f"the {phrase}" if use == Use.PLURAL and not modifier else phrase

    def _plain(self, word: int, use: Use, style: str) -> str:
        plural = use in PLURAL_USES
        if style == "THE":
            owned = use in (Use.POSSESSED, Use.POSSESSED_PLURAL)
            return f"{'her' if owned else 'the'} {noun_form(self._knowledge.lexicon, word, use)}"
        if style == "WAS":
            return "were" if plural else "was"
        if style == "IT":
            return "them" if plural or self._knowledge.screen.people[word] else "it"
        if style == "CAPITAL":
            return capitalised(self._knowledge.lexicon.form(word))
        return self._knowledge.writer.word((word, use), style)
