"""Counting the cues for each verb's frames in tagged text, as Manning (1993) did.

A use whose complements cannot be read from its neighbours is left out altogether.
"""

import numpy as np

from pong.acquisition.frames import FrameKind
from pong.corpus.compiling import compiled
from pong.corpus.tags import CUT, TAG_IDS, tag_mask
from pong.corpus.words import NO_WORD
from pong.model.arrays import Arrays, pack_lines
from pong.training.cues import (
    ADJECTIVE,
    ADVERBIAL,
    AGENT,
    BE,
    CD,
    DETERMINER,
    DO,
    DUMMY,
    FINITE,
    HAVE,
    IN,
    MARGIN,
    NOUN,
    OBJECT_PRONOUN,
    PRP,
    SUBJECT_PRONOUN,
    THAT,
    TO,
    VBG,
    VBN,
    VERB,
    Tagged,
    before_adverbs,
    is_infinitive,
    is_modifier,
    is_particle,
    is_preposition,
    phrase_end,
    skip_adverbs,
)
from pong.training.summing import sum_by_key

(
    _INTRANSITIVE, _TRANSITIVE, _DITRANSITIVE, _PREPOSITION, _OBJECT_PREPOSITION, _PARTICLE,
    _INFINITIVE, _GERUND, _CLAUSE, _OBJECT_INFINITIVE, _OBJECT_CLAUSE,
) = map(int, FrameKind)  # fmt: skip
# Counted like a cue: a use of the verb. Not counted: a use that shows no cue, or cannot be read.
_USE, _NO_CUE, _UNREADABLE = len(FrameKind), -1, -2
_VERB_SHIFT, _KIND_SHIFT = 32, 8

_CC, _EX, _MD, _COMMA = (TAG_IDS[tag] for tag in ("CC", "EX", "MD", ","))
_STOP = tag_mask(".", ",", "-RRB-", "CC")
_QUOTE = tag_mask("''", "``")
_WH = tag_mask("WDT", "WP")
_IN_SUBJECT = tag_mask("DT", "PRP$", "JJ", "NN", "NNS", "NNP", "NNPS", "POS")


class FrameCounter:
    """Adds up cues, holding one row for each verb, kind and marker."""

    def __init__(self, vocabulary_size: int, markers: list[str]) -> None:
        self._size, self._markers = vocabulary_size, markers
        self._keys = self._counts = np.empty(0, np.int64)

    def add(self, text: Tagged) -> None:
        keys = _find_cues(text)
        if len(keys):
            counts = np.concatenate([self._counts, np.ones_like(keys)])
            self._keys, self._counts = sum_by_key(np.concatenate([self._keys, keys]), counts)

    def to_arrays(self) -> Arrays:
        """The part that `pong.acquisition.frames` reads."""
        verbs, kinds = self._keys >> _VERB_SHIFT, (self._keys >> _KIND_SHIFT).astype(np.uint8)
        cue = kinds != _USE
        return {
            "uses": np.bincount(verbs[~cue], self._counts[~cue], self._size).astype(np.int64),
            "verbs": verbs[cue],
            "kinds": kinds[cue],
            "markers": self._keys[cue].astype(np.uint8),
            "counts": self._counts[cue],
            "marker_names": pack_lines(self._markers),
        }


@compiled
def _find_cues(text: Tagged) -> np.ndarray:
    """A key for each use of a verb, and one for each cue that it shows."""
    keys = []
    for at in range(MARGIN, len(text.tags) - MARGIN):
        verb = text.words[at]
        if not VERB[text.tags[at]] or verb == NO_WORD or not _is_main_verb(text, at):
            continue
        passive = text.tags[at] == VBN and text.classes[before_adverbs(text, at)] & BE != 0
        particle = _particle(text, at)
        if particle:
            keys.append(_key(verb, _USE, 0))
            keys.append(_key(verb, _PARTICLE, text.markers[particle]))
            verb = text.phrasal[at]
        start = particle + 1 if particle == at + 1 else at + 1
        if passive:
            has_object, kind, marker = _after_passive(text, at, start)
        elif particle > at + 1:
            has_object, kind, marker = _around_particle(text, at, particle)
        else:
            has_object, kind, marker = _after_active(text, at, start)
        if verb != NO_WORD and kind != _UNREADABLE:
            keys.append(_key(verb, _USE, 0))
            if has_object:
                keys.append(_key(verb, _TRANSITIVE, 0))
            if kind != _NO_CUE:
                keys.append(_key(verb, kind, marker))
    return np.array(keys, np.int64)


@compiled
def _key(verb: int, kind: int, marker: int) -> int:
    return int(verb) << _VERB_SHIFT | kind << _KIND_SHIFT | int(marker)


@compiled
def _is_main_verb(text: Tagged, at: int) -> bool:
    """Not an auxiliary, a participle that may be an adjective, or a verb before its subject."""
    tags, classes = text.tags, text.classes
    before, after = before_adverbs(text, at), skip_adverbs(text, at + 1)
    if is_modifier(text, at) or tags[before] == _EX:
        return False
    if classes[at] & (BE | HAVE | DO) and VERB[tags[skip_adverbs(text, phrase_end(text, after))]]:
        return False
    if tags[at] == VBN:
        return classes[before] & (BE | HAVE) != 0
    if tags[at] == VBG:
        return classes[before] & BE != 0 or not (NOUN[tags[after]] or ADJECTIVE[tags[after]])
    # Reported speech puts what was said first: "No," said Tom; "No," he said.
    reports = _QUOTE[tags[at - 1]] or (_QUOTE[tags[at - 2]] and tags[at - 3] > CUT)
    return not (FINITE[tags[at]] and (reports or tags[at - 1] == _COMMA))


@compiled
def _particle(text: Tagged, verb: int) -> int:
    """Where a verb's particle is, next to it or after its object; 0 if it has none."""
    at = phrase_end(text, verb + 1)
    return at if is_particle(text, at) else 0


@compiled
def _around_particle(text: Tagged, verb: int, particle: int) -> tuple[bool, int, int]:
    if text.classes[particle - 1] & ADVERBIAL:
        return False, _UNREADABLE, 0
    return _after_object(text, particle + 1, text.tags[verb + 1] == PRP, False)


@compiled
def _after_passive(text: Tagged, verb: int, start: int) -> tuple[bool, int, int]:
    at = skip_adverbs(text, start)
    if text.classes[at] & AGENT:
        return True, _NO_CUE, 0
    if text.markers[at] and (_STOP[text.tags[at + 1]] or text.tags[at + 1] == IN):
        return False, _UNREADABLE, 0  # It was laughed at.
    subject = before_adverbs(text, before_adverbs(text, verb))
    if _is_that_clause(text, at) and (text.classes[subject] & DUMMY or text.tags[subject] != PRP):
        return False, _CLAUSE, 0
    return _after_object(text, at, True, False)


@compiled
def _after_active(text: Tagged, verb: int, start: int) -> tuple[bool, int, int]:
    """Whether a verb has an object, and the kind and marker of what else follows it."""
    tags, classes = text.tags, text.classes
    at = skip_adverbs(text, start)
    if _is_that_clause(text, at) or _is_bare_clause(text, at):
        return False, _CLAUSE, 0
    end = phrase_end(text, at)
    if end == at:
        kind, marker = _without_object(text, verb, at)
        return False, kind, marker
    if classes[verb] & BE:
        return False, _NO_CUE, 0
    # The phrase may be a measure, or the subject of this verb or of the next.
    adverbial = classes[end - 1] & ADVERBIAL != 0 or tags[end - 1] == CD
    subject = classes[at] & SUBJECT_PRONOUN != 0 or FINITE[tags[skip_adverbs(text, end)]]
    subject = subject or _may_be_inverted(text, verb)
    if adverbial or (subject and not classes[at] & OBJECT_PRONOUN) or at > start:
        return False, _UNREADABLE, 0
    return _after_object(text, end, tags[at] == PRP, True)


@compiled
def _without_object(text: Tagged, verb: int, at: int) -> tuple[int, int]:
    tags = text.tags
    if is_infinitive(text, at):
        return _INFINITIVE, 0
    if tags[at] == VBG:
        return _GERUND, 0
    if _may_have_gap(text, verb):
        return _UNREADABLE, 0
    if is_preposition(text, at):
        # A past form before "by" is mostly a participle that was tagged wrongly.
        return (
            (_UNREADABLE, 0) if text.classes[at] & AGENT else (_PREPOSITION, int(text.markers[at]))
        )
    if not _STOP[tags[at]]:
        return _NO_CUE, 0
    shares_object = tags[at] == _CC or tags[at] == _COMMA
    if shares_object and (VERB[tags[at + 1]] or _QUOTE[tags[at + 1]] or tags[at + 1] == _CC):
        return _UNREADABLE, 0
    return _INTRANSITIVE, 0


@compiled
def _after_object(text: Tagged, at: int, closed: bool, may_double: bool) -> tuple[bool, int, int]:
    """`closed` says that what follows cannot belong to the object, as after a pronoun."""
    tags = text.tags
    if is_infinitive(text, at):
        return True, _OBJECT_INFINITIVE, 0
    if closed and (_is_that_clause(text, at) or _is_bare_clause(text, at)):
        return True, _OBJECT_CLAUSE, 0
    if closed and is_preposition(text, at):
        return True, _OBJECT_PREPOSITION, int(text.markers[at])
    end = phrase_end(text, at)
    second = may_double and end > at and NOUN[tags[end - 1]] and (closed or DETERMINER[tags[at]])
    if second and not (text.classes[end - 1] & ADVERBIAL or VERB[tags[end]] or tags[end] == _MD):
        return True, _DITRANSITIVE, 0
    return True, _NO_CUE, 0


@compiled
def _is_that_clause(text: Tagged, at: int) -> bool:
    return text.classes[at] & THAT != 0 and text.tags[at] == IN


@compiled
def _is_bare_clause(text: Tagged, at: int) -> bool:
    pronoun = text.tags[at] == PRP and not text.classes[at] & OBJECT_PRONOUN
    return (pronoun or text.tags[at] == _EX) and FINITE[text.tags[skip_adverbs(text, at + 1)]]


@compiled
def _may_be_inverted(text: Tagged, verb: int) -> bool:
    """Whether a finite verb has no clear subject before it: "after the rain came the sun"."""
    at = before_adverbs(text, verb)
    while _IN_SUBJECT[text.tags[at]]:
        at -= 1
    return FINITE[text.tags[verb]] and (
        is_preposition(text, at) or text.tags[before_adverbs(text, verb)] <= CUT
    )


@compiled
def _may_have_gap(text: Tagged, verb: int) -> bool:
    """Whether the object may have come earlier: "what she said", "a book I read", "easy to do"."""
    tags = text.tags
    at = before_adverbs(text, verb)
    if tags[at] == TO and (ADJECTIVE[tags[at - 1]] or NOUN[tags[at - 1]] or _WH[tags[at - 1]]):
        return True
    while VERB[tags[at]] or tags[at] == _MD or tags[at] == TO:
        at = before_adverbs(text, at)
    subject = at
    if tags[at] == PRP:
        at -= 1
    else:
        while _IN_SUBJECT[tags[at]]:
            at -= 1
    if at == subject:
        return False
    if text.classes[at] & (BE | HAVE | DO) or tags[at] == _MD:
        return True
    relative = text.classes[at] & THAT != 0 and NOUN[tags[at - 1]]
    return relative or _WH[tags[at]] or NOUN[tags[at]] or DETERMINER[tags[at]]
