"""Learning attachment from unlabelled text, by the three steps of Hindle and Rooth (1993)."""

from typing import BinaryIO

import numpy as np

from pong.acquisition.attachment import (
    FIRST_WORD,
    NO_HEAD,
    NounClass,
    chance,
    log_likelihood_ratio,
)
from pong.corpus.compiling import compiled
from pong.corpus.tags import tag_mask
from pong.corpus.words import NO_WORD
from pong.grammar import Pos
from pong.model.arrays import Arrays, pack_json
from pong.model.vocabulary import Vocabulary
from pong.training.cues import (
    AGENT,
    BE,
    CD,
    DO,
    HAVE,
    MARGIN,
    PRP,
    VBN,
    VERB,
    CueWords,
    Tagged,
    before_adverbs,
    is_modifier,
    is_particle,
    is_preposition,
    phrase_end,
    skip_adverbs,
)

# Hindle and Rooth's: an ambiguous case is settled when the ratio is further than this from zero.
THRESHOLD = 2.0

_NUMBER, _NAME, _PRONOUN = map(int, NounClass)
_PROPER = tag_mask("NNP", "NNPS")
_STARTS_AFRESH = tag_mask("<S>", ":", "``", "''")
_CASE = np.dtype([("verb", "i4"), ("noun", "i4"), ("preposition", "i4")])
_CASES_AT_ONCE = 1 << 18


class AttachmentCounter:
    """Counts the unambiguous cases, and keeps the ambiguous ones in a scratch file till the end."""

    def __init__(self, vocabulary: Vocabulary, words: CueWords, scratch: BinaryIO) -> None:
        self._words, self._scratch = words, scratch
        self._is_verb = np.pad(vocabulary.pos == Pos.VERB, (FIRST_WORD, 0))
        self._totals = np.zeros(len(self._is_verb), np.int64)
        self._sure = np.zeros((len(self._is_verb), len(words.prepositions)), np.int32)

    def add(self, text: Tagged) -> None:
        """Step 1: count the unambiguous cases."""
        self._scratch.write(_count_cases(text, self._totals, self._sure).tobytes())

    def to_arrays(self) -> Arrays:
        """The part that `pong.acquisition.attachment` reads."""
        halves = self._with_ambiguous_cases()
        heads, prepositions = np.nonzero(halves)
        lists = ("prepositions", "numbers", "pronouns")
        return {
            "header": pack_json({name: getattr(self._words, name) for name in lists}),
            "totals": self._totals,
            "priors": self._priors(halves / 2),
            "heads": heads.astype(np.int32),
            "prepositions": prepositions.astype(np.uint8),
            "halves": halves[heads, prepositions].astype(np.uint32),
        }

    def _with_ambiguous_cases(self) -> np.ndarray:
        """Steps 2 and 3: give each case to the side that the first counts favour, or split it."""
        halves, priors = 2 * self._sure.astype(np.int64), self._priors(self._sure)
        self._scratch.seek(0)
        while block := self._scratch.read(_CASES_AT_ONCE * _CASE.itemsize):
            cases = np.frombuffer(block, _CASE)
            column = cases["preposition"]
            of_verb, of_noun = (
                chance(self._sure[heads, column], self._totals[heads], prior[column])
                for heads, prior in zip((cases["verb"], cases["noun"]), priors, strict=True)
            )
            ratio = log_likelihood_ratio(of_verb, of_noun)
            to_verb = np.select([ratio > THRESHOLD, ratio < -THRESHOLD], [2, 0], 1)
            np.add.at(halves, (cases["verb"], column), to_verb)
            np.add.at(halves, (cases["noun"], column), 2 - to_verb)
        return halves

    def _priors(self, counts: np.ndarray) -> np.ndarray:
        """P(p) after any verb and after any noun, kept off 0 and 1."""
        sides = (self._is_verb, ~self._is_verb)
        return np.array([(counts[s].sum(0) + 0.5) / (self._totals[s].sum() + 1) for s in sides])


@compiled
def _count_cases(text: Tagged, totals: np.ndarray, sure: np.ndarray) -> np.ndarray:
    """Add to the counts of heads and of sure attachments, and return the ambiguous cases."""
    tags = text.tags
    cases = np.empty((len(tags) // 3, 3), np.int32)
    count, at = 0, MARGIN
    verb, object_at, before_verb = NO_HEAD, 0, True
    while at < len(tags) - MARGIN:
        before_verb = before_verb or _STARTS_AFRESH[tags[at]]
        if VERB[tags[at]] and not is_modifier(text, at):
            verb, before_verb = _word_head(text, at), False
            object_at = skip_adverbs(text, at + 1 + is_particle(text, at + 1))
            _count_verb(text, at, object_at, totals, sure)
            at = object_at
            continue
        end = phrase_end(text, at)
        # A noun later in the clause is left out: its phrase has more than two places to go.
        if end > at and (before_verb or at == object_at):
            noun, column = _noun_head(text, end - 1), _column(text, end)
            if noun != NO_HEAD:
                totals[noun] += 1
            if noun != NO_HEAD and column >= 0:
                if before_verb:
                    sure[noun, column] += noun != _PRONOUN
                elif verb != NO_HEAD and noun == _PRONOUN:
                    sure[verb, column] += 1
                elif verb != NO_HEAD:
                    cases[count] = verb, noun, column
                    count += 1
        at = max(end, at + 1)
    return cases[:count]


@compiled
def _count_verb(text: Tagged, at: int, after: int, totals: np.ndarray, sure: np.ndarray) -> None:
    """A preposition with no noun before it belongs to the verb, unless it marks the agent."""
    verb, column = _word_head(text, at), _column(text, after)
    if verb == NO_HEAD or (text.classes[at] & (BE | HAVE | DO) and VERB[text.tags[after]]):
        return
    totals[verb] += 1
    passive = text.tags[at] == VBN and not text.classes[before_adverbs(text, at)] & HAVE
    if column >= 0 and not (passive and text.classes[after] & AGENT):
        sure[verb, column] += 1


@compiled
def _column(text: Tagged, at: int) -> int:
    """A preposition's place in the list of them, or -1 for any other token."""
    return int(text.markers[at]) - 1 if is_preposition(text, at) else -1


@compiled
def _word_head(text: Tagged, at: int) -> int:
    return NO_HEAD if text.words[at] == NO_WORD else text.words[at] + FIRST_WORD


@compiled
def _noun_head(text: Tagged, at: int) -> int:
    if text.tags[at] == PRP:
        return _PRONOUN
    if _PROPER[text.tags[at]]:
        return _NAME
    # A sign such as % is no word, and goes with its number.
    if text.tags[at] == CD or (text.words[at] == NO_WORD and text.tags[at - 1] == CD):
        return _NUMBER
    return _word_head(text, at)
