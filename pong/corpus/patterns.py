"""The pattern table, Pr(R | p, i, j), and the compiled pass that applies it to tagged text.

A pattern is the symbols from one word of a pair to the other (its span), with some context on
each side. Its key packs the symbols, seven bits each, so nine fit in 63 bits.
"""

import functools
from dataclasses import dataclass

import numpy as np

from pong.corpus.compiling import compiled, inlined
from pong.corpus.hashing import mix
from pong.corpus.tags import CUT, tag_mask
from pong.corpus.tokeniser import Tokens
from pong.corpus.words import NO_WORD, Words

SYMBOL_BITS = 7
MOST_SYMBOLS = 9
# Probabilities are whole numbers of this unit, so that sums do not depend on their order.
CERTAIN = 1000
# A pair's key: relation (8 bits), head word (24), dependent word (24), span (8).
RELATION_SHIFT, HEAD_SHIFT, DEPENDENT_SHIFT = 56, 32, 8
WORD_MASK = (1 << 24) - 1

OUTCOME = np.dtype([("relation", "u1"), ("head_first", "?"), ("span", "u1"), ("weight", "u2")])
LINKING_TAGS = tag_mask("IN", "TO", "CC")
VERB_TAGS = tag_mask("VB", "VBD", "VBG", "VBN", "VBP", "VBZ")


@dataclass(frozen=True)
class Alphabet:
    """The symbols of patterns: one for each tag or group of tags, and for some function words.

    Symbols count from 1. `links` and `verbs` give the symbols of the forms that stand for
    themselves when tagged as a preposition or conjunction, and as a verb.
    """

    names: list[str]
    of_tag: list[int]
    links: dict[str, int]
    verbs: dict[str, int]

    def write(self, tokens: Tokens, tags: np.ndarray) -> np.ndarray:
        """The symbol of each token."""
        of_type = np.zeros((3, len(tokens.starts)), np.uint8)
        for row, symbols in ((1, self.links), (2, self.verbs)):
            for case in (str.lower, str.capitalize):
                of_type[row, tokens.types_of(map(case, symbols))] = list(symbols.values())
        row_of_tag = (LINKING_TAGS + 2 * VERB_TAGS).astype(np.uint8)
        return _write(tokens.types, tags, np.array(self.of_tag, np.uint8), row_of_tag, of_type)

    def read(self, key: int) -> list[str]:
        """The symbols packed in a key."""
        names = []
        while key:
            key, symbol = divmod(key, 1 << SYMBOL_BITS)
            names.append(self.names[symbol - 1])
        return names[::-1]


@dataclass(frozen=True)
class PatternTable:
    """One row for each relation that a pattern can signal, sorted by pattern.

    `contexts` lists (left, right) widths, and `context` indexes it. With `back_off`, a pair takes
    the last context that has a row; otherwise every n-gram around the pair counts, as in the
    paper. `spans` names, for each relation, the spans that an outcome's `span` stands for.
    """

    alphabet: Alphabet
    relations: list[str]
    spans: list[list[str]]
    contexts: list[list[int]]
    back_off: bool
    reach: int
    longest: int
    context: np.ndarray
    keys: np.ndarray
    outcomes: np.ndarray

    def find_pairs(
        self, tokens: Tokens, tags: np.ndarray, words: Words, times: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        """A key and a weight for each relation that each nearby pair of words may be in.

        For counted n-grams, `times` has each one's count; for running text it is empty.
        """
        symbols = self.alphabet.write(tokens, tags)
        rules = (np.array(self.contexts), self.back_off, self.reach, self.longest)
        room = 2 * len(tags)
        while True:
            keys, weights = np.empty((2, room), np.int64)
            found = _find_pairs(
                symbols, tags, words.ids, words.phrasal, times, *rules, *self._index, keys, weights
            )
            if found >= 0:
                return keys[:found], weights[:found]
            room *= 4

    @functools.cached_property
    def _index(self) -> tuple[np.ndarray, ...]:
        """Hashed slots that hold each pattern's first row, their sieve, and the rows.

        A row is its pattern's hash and its outcome as one number. Row 0 and the last are blank.
        """
        slots = np.zeros(2 << len(self.keys).bit_length(), np.int32)
        sieve, rows = (
            np.zeros(len(slots) // 2, np.uint8),
            np.zeros((len(self.keys) + 2, 2), np.int64),
        )
        column = {name: self.outcomes[name].astype(np.int64) for name in OUTCOME.names or ()}
        rows[1:-1, 1] = column["relation"] << RELATION_SHIFT | column["span"]
        rows[1:-1, 1] |= column["head_first"] << 24 | column["weight"] << 8
        _fill_index(np.array(self.context), np.array(self.keys), slots, sieve, rows)
        return slots, sieve, rows


@inlined
def pattern_key(
    symbols: np.ndarray, tags: np.ndarray, span: int, first: int, last: int, left: int, right: int
) -> int:
    """A span's key widened by its context, or 0 if the text does not show that much of it.

    The edge of a sentence counts as one symbol of context.
    """
    key = span
    for step in range(1, right + 1):
        if tags[last + step] == CUT or tags[last + step - 1] <= CUT:
            return 0
        key = key << SYMBOL_BITS | symbols[last + step]
    for step in range(1, left + 1):
        if tags[first - step] == CUT or tags[first - step + 1] <= CUT:
            return 0
        key |= int(np.int64(symbols[first - step])) << SYMBOL_BITS * (last - first + right + step)
    return key


@inlined
def is_ngram(tags: np.ndarray, start: int, end: int, longest: int) -> bool:
    """Whether tokens `start` to `end` are few enough, and all words, as the paper's n-grams are."""
    return end - start < longest and tags[start] > CUT and tags[end] > CUT


@compiled
def _write(
    types: np.ndarray,
    tags: np.ndarray,
    of_tag: np.ndarray,
    row_of_tag: np.ndarray,
    of_type: np.ndarray,
) -> np.ndarray:
    symbols = np.empty(len(types), np.uint8)
    for at in range(len(types)):
        own = of_type[row_of_tag[tags[at]], types[at]]
        symbols[at] = own if own else of_tag[tags[at]]
    return symbols


@inlined
def _hash(context: int, key: int) -> np.int64:
    return np.int64(mix(mix(np.uint64(key), 0), context))


@inlined
def _slot(hashed: int, slots: np.ndarray, rows: np.ndarray) -> int:
    slot = hashed >> 32 & len(slots) - 1
    while slots[slot] and rows[slots[slot], 0] != hashed:
        slot = slot + 1 & len(slots) - 1
    return slot


@inlined
def _may_hold(sieve: np.ndarray, hashed: int) -> bool:
    """Most patterns have no row. The sieve, a bit for each hash, says so without a cache miss."""
    return sieve[hashed >> 3 & len(sieve) - 1] >> (hashed & 7) & 1 == 1


@compiled
def _fill_index(
    context: np.ndarray, keys: np.ndarray, slots: np.ndarray, sieve: np.ndarray, rows: np.ndarray
) -> None:
    for row in range(1, len(keys) + 1):
        rows[row, 0] = hashed = _hash(context[row - 1], keys[row - 1])
        if hashed != rows[row - 1, 0]:
            slots[_slot(hashed, slots, rows)] = row
            sieve[hashed >> 3 & len(sieve) - 1] |= 1 << (hashed & 7)


@compiled
def _find_pairs(
    symbols: np.ndarray,
    tags: np.ndarray,
    ids: np.ndarray,
    phrasal: np.ndarray,
    times: np.ndarray,
    contexts: np.ndarray,
    back_off: bool,
    reach: int,
    longest: int,
    slots: np.ndarray,
    sieve: np.ndarray,
    rows: np.ndarray,
    keys: np.ndarray,
    weights: np.ndarray,
) -> int:
    """Fill `keys` and `weights` and say how far, or return -1 if they are too short."""
    found, sentence, repeats = 0, -1, 1
    for first in range(len(tags) - 1):
        if tags[first] <= CUT and len(times):
            sentence += 1
            repeats = times[sentence]
        if ids[first] == NO_WORD:
            continue
        span = np.int64(symbols[first])
        for last in range(first + 1, first + reach + 1):
            if tags[last] <= CUT:
                break
            span = span << SYMBOL_BITS | symbols[last]
            if ids[last] == NO_WORD:
                continue
            if back_off and not _may_hold(sieve, _hash(0, span)):
                continue  # Only a span that has rows has any in a wider context.
            for context in range(len(contexts) - 1, -1, -1):
                left, right = contexts[context, 0], contexts[context, 1]
                key = pattern_key(symbols, tags, span, first, last, left, right)
                if key == 0:
                    continue
                if not back_off:
                    start, end = first - left, last + right
                    if not is_ngram(tags, start, end, longest):
                        continue
                    # The shorter n-grams inside a counted one have lines of their own.
                    if len(times) and (tags[start - 1] != CUT or tags[end + 1] != CUT):
                        continue
                hashed = _hash(context, key)
                if not _may_hold(sieve, hashed):
                    continue
                row = slots[_slot(hashed, slots, rows)]
                if row == 0:
                    continue
                while rows[row, 0] == hashed:
                    outcome, row = rows[row, 1], row + 1
                    weight = (outcome >> 8 & 0xFFFF) * repeats
                    if weight == 0:
                        continue
                    if found + 2 > len(keys):
                        return -1
                    head, dependent = (first, last) if outcome >> 24 & 1 else (last, first)
                    key = outcome & ~0xFFFFFF00 | np.int64(ids[dependent]) << DEPENDENT_SHIFT
                    keys[found], weights[found] = key | np.int64(ids[head]) << HEAD_SHIFT, weight
                    found += 1
                    if phrasal[head] != NO_WORD:
                        keys[found] = key | np.int64(phrasal[head]) << HEAD_SHIFT
                        weights[found] = weight
                        found += 1
                if back_off:
                    break
    return found
