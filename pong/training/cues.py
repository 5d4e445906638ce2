"""Tagged text as the cues for frames and attachment read it, and the chunking that they share."""

import tomllib
from pathlib import Path
from typing import NamedTuple

import numpy as np

from pong.corpus.compiling import compiled
from pong.corpus.tags import CUT, TAG_IDS, tag_mask
from pong.corpus.tokeniser import Tokens, tokenise
from pong.corpus.words import NO_WORD
from pong.grammar import PARTICLES
from pong.model.vocabulary import Vocabulary
from pong.resources import bundled
from pong.training.reader import Reader
from pong.training.table import number_words

_CLASSES = (
    "be", "have", "do", "that", "agent", "subject_pronoun", "object_pronoun", "dummy", "adverbial",
    "preposition", "particle",
)  # fmt: skip
(
    BE, HAVE, DO, THAT, AGENT, SUBJECT_PRONOUN, OBJECT_PRONOUN, DUMMY, ADVERBIAL,
    _PREPOSITION, _PARTICLE,
) = (1 << bit for bit in range(len(_CLASSES)))  # fmt: skip

VERB = tag_mask("VB", "VBD", "VBG", "VBN", "VBP", "VBZ")
FINITE = tag_mask("MD", "VBD", "VBP", "VBZ")
NOUN = tag_mask("NN", "NNS", "NNP", "NNPS")
ADVERB = tag_mask("RB", "RBR", "RBS")
ADJECTIVE = tag_mask("JJ", "JJR", "JJS")
DETERMINER = tag_mask("DT", "PDT", "PRP$")
CD, IN, PRP, TO, VB, VBG, VBN = (TAG_IDS[t] for t in ("CD", "IN", "PRP", "TO", "VB", "VBG", "VBN"))

_DT, _HYPH = TAG_IDS["DT"], TAG_IDS["HYPH"]
_JOINER = tag_mask("POS", "HYPH")
_PREPOSITION_TAG = tag_mask("IN", "TO")
_OPENER = tag_mask("DT", "PDT", "PRP$", "$")
_BEFORE_MODIFIER = tag_mask("DT", "PRP$", "POS", "JJ", "HYPH")
_PARTICLE_TAG = tag_mask("RP", "RB")
# Cues look this far to either side without checking for the end of the text.
MARGIN = 8


class Tagged(NamedTuple):
    """For each token: its tag, its word's id, the phrasal verb that it begins, a bit for each
    closed class that it is in, and its place in `CueWords.markers`. A tuple, for compiled code."""

    tags: np.ndarray
    words: np.ndarray
    phrasal: np.ndarray
    classes: np.ndarray
    markers: np.ndarray


def cue_words_file() -> Path:
    return bundled("seeds") / "cue-words.toml"


class CueWords:
    """The closed classes. `markers` is the empty string, the prepositions, then other particles."""

    def __init__(self) -> None:
        lists = tomllib.loads(cue_words_file().read_text(encoding="utf-8"))
        self.prepositions = _split(lists["prepositions"])
        self.numbers, self.pronouns = _split(lists["numbers"]), _split(lists["pronouns"])
        self.markers = list(dict.fromkeys(["", *self.prepositions, *PARTICLES]))
        self._classes = {name: _split(words) for name, words in lists["classes"].items()}
        self._classes |= {"preposition": self.prepositions, "particle": list(PARTICLES)}

    def read(self, text: str, reader: Reader, vocabulary: Vocabulary) -> Tagged:
        """Tag some running text. A preposition of two words becomes one token."""
        tokens = tokenise(text)
        tags = reader.tagger.tag(tokens)
        words = reader.words.find(tokens, tags)
        # The extra last id is where `NO_WORD` points.
        ids = np.append(number_words(words.keys, vocabulary)[0], np.int32(NO_WORD))
        classes = np.zeros(len(tokens.starts), np.uint16)
        for bit, name in enumerate(_CLASSES):
            classes[_types(tokens, self._classes[name])] |= 1 << bit
        markers = np.zeros(len(tokens.starts), np.uint8)
        for number, marker in enumerate(self.markers[1:], 1):
            markers[_types(tokens, [marker])] = number
        columns = tags, ids[words.ids], ids[words.phrasal]
        return self._joined(tokens, Tagged(*columns, classes[tokens.types], markers[tokens.types]))

    def _joined(self, tokens: Tokens, text: Tagged) -> Tagged:
        kept = np.ones(len(text.tags), np.bool_)
        for number, marker in enumerate(self.markers):
            if " " in marker and (pair := tokens.types_of(marker.split())).all():
                at = np.flatnonzero(tokens.types == pair[0])
                at = at[tokens.types[at + 1] == pair[1]]
                text.tags[at], text.classes[at], text.markers[at] = IN, _PREPOSITION, number
                kept[at + 1] = False
        return Tagged(*(np.pad(column[kept], MARGIN) for column in text))


def _split(words: str) -> list[str]:
    return [word.strip() for word in words.split(",")]


def _types(tokens: Tokens, words: list[str]) -> np.ndarray:
    types = tokens.types_of([*words, *map(str.capitalize, words)])
    return types[types > CUT]


@compiled
def is_particle(text: Tagged, at: int) -> bool:
    """Before a number, "about" and "over" belong to the number."""
    tags = text.tags
    return text.classes[at] & _PARTICLE != 0 and _PARTICLE_TAG[tags[at]] and tags[at + 1] != CD


@compiled
def is_infinitive(text: Tagged, at: int) -> bool:
    return text.tags[at] == TO and text.tags[skip_adverbs(text, at + 1)] == VB


@compiled
def is_preposition(text: Tagged, at: int) -> bool:
    marked = text.classes[at] & _PREPOSITION != 0 and _PREPOSITION_TAG[text.tags[at]]
    return marked and not is_infinitive(text, at)


@compiled
def is_modifier(text: Tagged, at: int) -> bool:
    """Whether a verb is part of a noun phrase or a compound: "a broken cup", "well-known"."""
    tags = text.tags
    participle = tags[at] == VBN or tags[at] == VBG
    joined = tags[at - 1] == _HYPH or tags[at + 1] == _HYPH
    return joined or (participle and _BEFORE_MODIFIER[tags[at - 1]])


@compiled
def skip_adverbs(text: Tagged, at: int) -> int:
    while ADVERB[text.tags[at]] and not is_particle(text, at):
        at += 1
    return at


@compiled
def before_adverbs(text: Tagged, at: int) -> int:
    """The last token before `at` that is no adverb."""
    at -= 1
    while ADVERB[text.tags[at]]:
        at -= 1
    return at


@compiled
def phrase_end(text: Tagged, start: int) -> int:
    """The end of the simple noun phrase at `start`, just after its head; `start` if it has none."""
    tags = text.tags
    if tags[start] == PRP:
        return start + 1
    at = start
    while _OPENER[tags[at]]:
        at += 1
    end = at if tags[at - 1] == _DT and not ADJECTIVE[tags[at]] else start
    headed = False
    while tags[at] > CUT:
        tag = tags[at]
        if NOUN[tag] or tag == CD:
            if headed and NOUN[tags[at - 1]] and tag == CD and NOUN[tags[at + 1]]:
                break
            end, headed = at + 1, NOUN[tag]
        elif at > start and (_JOINER[tag] or tags[at - 1] == _HYPH):
            headed = False
        elif ADJECTIVE[tag] or (at > start and VERB[tag] and is_modifier(text, at)):
            if headed and tags[at + 1] != _HYPH:
                break
        elif headed or not (at > start and ADVERB[tag] and ADJECTIVE[tags[at + 1]]):
            break
        at += 1
    return end
