"""From tagged tokens to words: a lemma and its part of speech, numbered in sorted order."""

import unicodedata
from dataclasses import dataclass

import numpy as np

from pong.corpus.compiling import compiled, inlined
from pong.corpus.endings import BulkLemmatiser
from pong.corpus.lemmas import INFLECTION_OF_TAG, Inflection, Lemmatiser
from pong.corpus.numbering import number_lines
from pong.corpus.tags import CUT, TAG_IDS, TAGS, tag_mask
from pong.corpus.tokeniser import Tokens
from pong.grammar import NAME_MARK, PARTICLES, Use

NO_WORD = -1
LONGEST_LEMMA = 30

_KINDS = len(Inflection)
_KEY_ENDS = [
    f"\t{NAME_MARK if kind in (Inflection.NAME, Inflection.NAMES) else kind.pos.value}"
    for kind in Inflection
]
_INFLECTION = np.array([INFLECTION_OF_TAG.get(tag, -1) for tag in TAGS], np.int8)
_NOUN = tag_mask("NN", "NNS", "NNP", "NNPS")
_PLURAL = tag_mask("NNS", "NNPS")
_VERB = tag_mask("VB", "VBD", "VBG", "VBN", "VBP", "VBZ")
_MODIFIER = tag_mask("JJ", "JJR", "JJS", "NN", "NNP", "HYPH", "VBN", "RB")
_DETERMINER = tag_mask("DT", "CD", "WDT", "WP$")
_POSSESSIVE = tag_mask("PRP$", "POS")
_IN_SHORT_OBJECT = tag_mask("PRP", "DT", "PRP$", "JJ", "NN", "NNS", "NNP")
_RP, _RB = TAG_IDS["RP"], TAG_IDS["RB"]
_USES = len(Use)


@dataclass(frozen=True)
class Words:
    """The words of a tagged text. A key is a lemma, a tab, and a `Pos` digit or `NAME_MARK`.

    `ids` has each token's word, and `phrasal` the phrasal verb that a verb token begins.
    """

    keys: list[str]
    ids: np.ndarray
    phrasal: np.ndarray


class WordFinder:
    """Finds the words of tagged texts."""

    def __init__(self, lemmatiser: Lemmatiser) -> None:
        self._lemmatiser = BulkLemmatiser(lemmatiser)

    def find(self, tokens: Tokens, tags: np.ndarray) -> Words:
        # A cell is a type with one of its inflections, so each is lemmatised only once.
        cells = np.flatnonzero(_used_cells(tokens.types, tags, len(tokens.starts)))
        cell_keys = self._keys_of(tokens, *np.divmod(cells, _KINDS))
        particle_of = np.zeros(len(tokens.starts), np.int32)
        particle_of[tokens.types_of(PARTICLES)] = np.arange(1, len(PARTICLES) + 1)
        particle_of[: CUT + 1] = 0
        verbs, particles = _find_particles(tokens.types, tags, particle_of)
        verb_cells = tokens.types[verbs].astype(np.int64) * _KINDS + _INFLECTION[tags[verbs]]
        pairs, pair_of_verb = np.unique(
            np.searchsorted(cells, verb_cells) * len(PARTICLES) + particles - 1, return_inverse=True
        )
        phrasal_keys = [
            cell_keys[cell].replace("\t", f" {PARTICLES[particle]}\t")
            for cell, particle in (divmod(pair, len(PARTICLES)) for pair in pairs.tolist())
        ]
        keys, numbers = number_lines("\n".join([*cell_keys, *phrasal_keys, ""]).encode())
        word_in_cell = np.full(len(tokens.starts) * _KINDS, NO_WORD, np.int32)
        word_in_cell[cells] = numbers[: len(cells)]
        phrasal = np.full(len(tags), NO_WORD, np.int32)
        phrasal[verbs] = numbers[len(cells) :][pair_of_verb]
        return Words(keys, _look_up(tokens.types, tags, word_in_cell), phrasal)

    def _keys_of(self, tokens: Tokens, types: np.ndarray, kinds: np.ndarray) -> list[str]:
        """Each form's word, or "" for numbers, symbols, initials and the like."""
        forms = unicodedata.normalize("NFC", tokens.spelling_lines(types).lower())
        return [
            lemma + _KEY_ENDS[kind] if lemma.isalpha() and 1 < len(lemma) <= LONGEST_LEMMA else ""
            for lemma, kind in zip(
                self._lemmatiser.lemmas(forms, kinds), kinds.tolist(), strict=True
            )
        ]


def noun_uses(tokens: Tokens, tags: np.ndarray) -> np.ndarray:
    """For each noun that heads a phrase, the `Use` that its number and determiner make; else 0."""
    indefinite = np.zeros(len(tokens.starts), np.bool_)
    indefinite[tokens.types_of(("a", "an", "A", "An"))] = True
    indefinite[: CUT + 1] = False
    return _noun_uses(tokens.types, tags, indefinite)


def count_uses(tokens: Tokens, tags: np.ndarray, words: Words, times: np.ndarray) -> np.ndarray:
    """How often each word has each `Use`. `times` weighs each sentence, unless it is empty."""
    first_letter = tokens.text[tokens.starts]
    capital = (first_letter >= ord("A")) & (first_letter <= ord("Z"))
    uses = np.zeros((len(words.keys), _USES), np.int64)
    nouns = noun_uses(tokens, tags)
    _count_uses(tokens.types, tags, words.ids, words.phrasal, times, nouns, capital, uses)
    return uses


@compiled
def _used_cells(types: np.ndarray, tags: np.ndarray, type_count: int) -> np.ndarray:
    used = np.zeros(type_count * _KINDS, np.bool_)
    for at in range(len(types)):
        if _INFLECTION[tags[at]] >= 0:
            used[types[at] * _KINDS + _INFLECTION[tags[at]]] = True
    return used


@compiled
def _look_up(types: np.ndarray, tags: np.ndarray, word_in_cell: np.ndarray) -> np.ndarray:
    ids = np.empty(len(types), np.int32)
    for at in range(len(types)):
        kind = _INFLECTION[tags[at]]
        ids[at] = word_in_cell[types[at] * _KINDS + kind] if kind >= 0 else NO_WORD
    return ids


@compiled
def _find_particles(
    types: np.ndarray, tags: np.ndarray, particle_of: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The verbs that have a particle, next to them or after a short object, and which it is."""
    verbs, particles = np.empty(len(types), np.int32), np.empty(len(types), np.int32)
    count = 0
    for at in range(len(types)):
        if particle_of[types[at]] and (tags[at] == _RP or tags[at] == _RB):
            verb = at - 1
            while at - verb < 4 and _IN_SHORT_OBJECT[tags[verb]]:
                verb -= 1
            if _VERB[tags[verb]]:
                verbs[count], particles[count] = verb, particle_of[types[at]]
                count += 1
    return verbs[:count], particles[:count]


@compiled
def _count_uses(
    types: np.ndarray,
    tags: np.ndarray,
    ids: np.ndarray,
    phrasal: np.ndarray,
    times: np.ndarray,
    nouns: np.ndarray,
    capital: np.ndarray,
    uses: np.ndarray,
) -> None:
    sentence, weight = -1, 1
    for at in range(len(types) - 1):
        word, tag = ids[at], tags[at]
        if tag <= CUT and len(times):
            sentence += 1
            weight = times[sentence]
        if word == NO_WORD:
            continue
        uses[word, Use.TOTAL.value] += weight
        if phrasal[at] != NO_WORD:
            uses[phrasal[at], Use.TOTAL.value] += weight
        if capital[types[at]] and tags[at - 1] > CUT:
            uses[word, Use.CAPITALISED.value] += weight
        if nouns[at]:
            uses[word, nouns[at]] += weight


@compiled
def _noun_uses(types: np.ndarray, tags: np.ndarray, indefinite: np.ndarray) -> np.ndarray:
    uses = np.zeros(len(tags), np.uint8)
    for at in range(len(tags) - 1):
        if _NOUN[tags[at]] and not _NOUN[tags[at + 1]]:
            uses[at] = _noun_use(types, tags, at, indefinite)
    return uses


@inlined
def _noun_use(types: np.ndarray, tags: np.ndarray, noun: int, indefinite: np.ndarray) -> int:
    before = noun - 1
    while noun - before < 5 and _MODIFIER[tags[before]]:
        before -= 1
    if _POSSESSIVE[tags[before]]:
        return Use.POSSESSED_PLURAL.value if _PLURAL[tags[noun]] else Use.POSSESSED.value
    if _PLURAL[tags[noun]]:
        return Use.PLURAL.value
    if indefinite[types[before]]:
        return Use.INDEFINITE.value
    return Use.DEFINITE.value if _DETERMINER[tags[before]] else Use.BARE.value
