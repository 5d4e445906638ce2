"""Cutting English text into sentences and tokens, as the treebanks do, in compiled code."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from pong.corpus.compiling import compiled, inlined
from pong.corpus.hashing import find_slot, hash_bytes
from pong.corpus.tags import BOUNDARY, CUT

_PLAIN = {
    **dict.fromkeys("‘’‚ʼ′´", "'"),
    **dict.fromkeys("“”„«»", '"'),
    **dict.fromkeys("‐‑‒–−", "-"),
    **dict.fromkeys("\u00a0\u2002\u2003\u2007\u2009\u200a\u202f\u3000", " "),
    **dict.fromkeys("\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufeff", ""),
    **dict.fromkeys("\u0085\u2028\u2029", "\n"),
    "—": "--",
    "…": "...",
    "ﬀ": "ff",
    "ﬁ": "fi",
    "ﬂ": "fl",
    "ﬃ": "ffi",
    "ﬄ": "ffl",
}
_PLAIN_FROM = np.array([int.from_bytes(old.encode()) for old in sorted(_PLAIN)])
_PLAIN_TO = np.array([int.from_bytes(_PLAIN[old].encode(), "little") for old in sorted(_PLAIN)])

_SPACE, _MARK, _DIGIT, _UPPER, _LOWER = range(5)
# Bytes C2, E2 and F0 begin the symbols, punctuation and emoji of UTF-8; others begin letters.
_KIND = np.full(256, _LOWER, np.uint8)
_KIND[[*range(128), 0xC2, 0xE2, 0xF0]] = _MARK
_KIND[:33] = _SPACE
_KIND[48:58] = _DIGIT
_KIND[65:91] = _UPPER
_KIND[97:123] = _LOWER

_NEWLINE, _APOSTROPHE, _COMMA, _HYPHEN, _STOP = b"\n',-."
_ENDS = np.isin(np.arange(256), list(b".!?"))
_CLOSES = np.isin(np.arange(256), list(b"\"')]"))
_MARGIN = 8
# A line of this many bytes with no closing punctuation was wrapped by an editor.
_WRAPPED_LINE = (40, 130)
# Cutting a text after one of these changes none of its tokens or sentences.
SURE_BREAK = re.compile(r"\n\n|[a-z]{5}[.!?]\n(?=[A-Z])")


def _packed(words: str) -> np.ndarray:
    return np.array([int.from_bytes(word.encode()) for word in words.split()])


_CLITICS = _packed("'s 'd 'm 're 've 'll")
_NOT, _CANNOT = _packed("n't cannot")
_ABBREVIATIONS = _packed("mr mrs ms dr st mt jr sr prof capt col gen rev vs etc inc ltd co corp")


@dataclass(frozen=True)
class Tokens:
    """A text as a run of type ids, with each distinct type's place in the text's bytes.

    Types `BOUNDARY` and `CUT` are edges, not words. The run begins and ends with one.
    """

    types: np.ndarray
    text: np.ndarray
    starts: np.ndarray
    ends: np.ndarray
    slots: np.ndarray
    type_in_slot: np.ndarray

    def types_of(self, forms: Iterable[str]) -> np.ndarray:
        """The type of each of some forms, or `BOUNDARY` for one that the text lacks."""
        return self.type_in_slot[
            _slots_of_lines(_bytes("".join(f"{form}\n" for form in forms)), self.slots)
        ]

    def spellings(self, types: np.ndarray) -> list[str]:
        """The written form of each of some types."""
        return self.spelling_lines(types).split("\n")[:-1]

    def spelling_lines(self, types: np.ndarray) -> str:
        """The same, as one string with a line for each."""
        starts, ends = self.starts[types], self.ends[types]
        lines = np.empty(len(types) + (ends - starts).sum(), np.uint8)
        _copy_as_lines(self.text, starts, ends, lines)
        return lines.tobytes().decode()


def tokenise(text: str) -> Tokens:
    """Tokenise running text."""
    plain = _plain(_bytes(text), True)
    starts, ends = _cut_running(plain)
    return _intern(plain, starts, ends, BOUNDARY)


def split_sentences(text: str) -> list[str]:
    """The sentences of running text, with plain typography and single spaces."""
    plain = _plain(_bytes(text), True)
    starts, ends = _cut_running(plain)
    edges, written = np.flatnonzero(starts == ends), plain.tobytes()
    spans = zip(starts[edges[:-1] + 1].tolist(), ends[edges[1:] - 1].tolist(), strict=True)
    return [" ".join(written[start:end].decode().split()) for start, end in spans if end > start]


def pretokenised(lines: Iterable[str], edge: int = BOUNDARY) -> Tokens:
    """Take sentences, or n-grams if `edge` is `CUT`, whose tokens are separated by spaces."""
    plain = _plain(_bytes("".join(f"{line}\n" for line in lines)), False)
    starts, ends = _cut_at_spaces(plain)
    return _intern(plain, starts, ends, edge)


def whole_lines(text: bytes) -> Tokens:
    """Take each line as one token, exactly as it is. An empty line is `BOUNDARY`."""
    array = np.frombuffer(text, np.uint8).copy()
    breaks = np.flatnonzero(array == _NEWLINE)
    starts, ends = np.zeros((2, len(breaks) + 2), np.int32)
    starts[2:-1], ends[1:-1] = breaks[:-1] + 1, breaks
    return _intern(array, starts, ends, BOUNDARY)


def _bytes(text: str) -> np.ndarray:
    return np.frombuffer(text.encode(errors="replace") + bytes(_MARGIN), np.uint8)


@compiled
def _slots_of_lines(text: np.ndarray, slots: np.ndarray) -> np.ndarray:
    found = np.empty(len(text), np.int64)
    count = start = 0
    for position in range(len(text)):
        if text[position] == _NEWLINE:
            found[count] = find_slot(slots, hash_bytes(text, start, position))
            count, start = count + 1, position + 1
    return found[:count]


@compiled
def _copy_as_lines(text: np.ndarray, starts: np.ndarray, ends: np.ndarray, out: np.ndarray) -> None:
    written = 0
    for index in range(len(starts)):
        for position in range(starts[index], ends[index]):
            out[written] = text[position]
            written += 1
        out[written] = _NEWLINE
        written += 1


@inlined
def _character_end(text: np.ndarray, position: int) -> int:
    position += 1
    while text[position] & 0xC0 == 0x80:
        position += 1
    return position


@compiled
def _plain(text: np.ndarray, running: bool) -> np.ndarray:
    """Straighten typography, and mend words that were hyphenated at the end of a line."""
    out = np.zeros(len(text), np.uint8)
    read = written = 0
    while read < len(text) - _MARGIN:
        byte = text[read]
        if byte >= 0xC2:
            end, code = _character_end(text, read), 0
            for position in range(read, end):
                code = code << 8 | text[position]
            index = 0  # A compiled `np.searchsorted` would make every run import SciPy.
            while index < len(_PLAIN_FROM) - 1 and _PLAIN_FROM[index] < code:
                index += 1
            if _PLAIN_FROM[index] == code:
                packed = _PLAIN_TO[index]
                # Blanking a character of a given token could split it or remove it.
                if running or packed > 32:
                    while packed:
                        out[written] = packed & 0xFF
                        packed >>= 8
                        written += 1
                    read = end
                    continue
        elif (
            byte == _HYPHEN
            and running
            and text[read + 1] == _NEWLINE
            and _KIND[text[read - 1]] == _KIND[text[read + 2]] == _LOWER
        ):
            read += 2
            continue
        out[written] = byte
        read += 1
        written += 1
    return out[: written + _MARGIN]


@inlined
def _folded(text: np.ndarray, start: int, end: int) -> int:
    """A short ASCII token in lower case, packed as `_packed` does it."""
    if end - start > 6:
        return 0
    code = 0
    for position in range(start, end):
        code = code << 8 | text[position] | 32
    return code


@inlined
def _among(code: int, codes: np.ndarray) -> bool:
    for candidate in codes:  # noqa: SIM110
        if candidate == code:
            return True
    return False


@inlined
def _run_end(text: np.ndarray, position: int) -> int:
    while _KIND[text[position]] >= _DIGIT:
        position += 1
    return position


@inlined
def _word_end(text: np.ndarray, start: int) -> tuple[int, int]:
    """Where a word ends, and where its clitic starts (at the end, if it has none)."""
    end = _run_end(text, start)
    part = start
    while text[end] == _APOSTROPHE or text[end] == _STOP or text[end] == _COMMA:
        mark, before, after = text[end], _KIND[text[end - 1]], _KIND[text[end + 1]]
        initial = end - part == 1 and before != _DIGIT
        if mark == _APOSTROPHE:
            joins = after >= _UPPER
        elif before == after == _DIGIT:
            joins = True
        else:
            joins = mark == _STOP and (after == _LOWER or (initial and after == _UPPER))
        if not joins:
            dotted = initial and (part > start or (before == _UPPER and text[start] != ord("I")))
            if mark == _STOP and (dotted or _among(_folded(text, start, end), _ABBREVIATIONS)):
                end += 1
            break
        part, end = end + 1, _run_end(text, end + 1)
        if mark == _APOSTROPHE:
            if _among(_folded(text, part - 1, end), _CLITICS):
                return end, part - 1
            if part - 2 > start and _folded(text, part - 2, end) == _NOT:
                return end, part - 2
    if end - start == 6 and _folded(text, start, end) == _CANNOT:
        return end, start + 3
    return end, end


@compiled
def _cut_running(text: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The start and end of each token. An empty token is the edge of a sentence."""
    starts = np.empty(2 * len(text), np.int32)
    ends = np.empty(2 * len(text), np.int32)
    starts[0] = ends[0] = 0
    count, position, line_start = 1, 0, 0
    stopped = spaced = broken = False
    while position < len(text) - _MARGIN:
        byte = text[position]
        kind = _KIND[byte]
        if kind == _SPACE:
            if byte == _NEWLINE:
                wrapped = _WRAPPED_LINE[0] <= position - line_start <= _WRAPPED_LINE[1]
                broken = broken or not wrapped
                line_start = position + 1
            spaced = True
            position += 1
            continue
        if count > 1 and (broken or (stopped and spaced and kind != _LOWER)):
            starts[count] = ends[count] = 0
            count += 1
            stopped = False
        if kind == _MARK:
            end = _character_end(text, position)
            while byte < 128 and text[end] == byte:
                end += 1
            split = end
            stopped = _ENDS[byte] or (stopped and not spaced and _CLOSES[byte])
        else:
            end, split = _word_end(text, position)
            stopped = False
        starts[count], ends[count] = position, split
        count += 1
        if split < end:
            starts[count], ends[count] = split, end
            count += 1
        position = end
        spaced = broken = False
    starts[count] = ends[count] = 0
    return starts[: count + 1], ends[: count + 1]


@compiled
def _cut_at_spaces(text: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    starts = np.zeros(len(text), np.int32)
    ends = np.zeros(len(text), np.int32)
    count, start = 1, 0
    for position in range(len(text) - _MARGIN):
        if text[position] == ord(" ") or text[position] == _NEWLINE:
            if position > start:
                starts[count], ends[count] = start, position
                count += 1
            if text[position] == _NEWLINE:
                count += 1
            start = position + 1
    return starts[:count], ends[:count]


def _intern(text: np.ndarray, starts: np.ndarray, ends: np.ndarray, edge: int) -> Tokens:
    capacity = 1 << 17
    while True:
        slots, type_in_slot = np.zeros(2 * capacity, np.uint64), np.zeros(2 * capacity, np.int32)
        types, first = _number_types(text, starts, ends, edge, slots, type_in_slot)
        if len(first):
            return Tokens(types, text, starts[first], ends[first], slots, type_in_slot)
        capacity *= 4


@compiled
def _number_types(
    text: np.ndarray,
    starts: np.ndarray,
    ends: np.ndarray,
    edge: int,
    slots: np.ndarray,
    type_in_slot: np.ndarray,
) -> tuple[np.ndarray, np.ndarray]:
    """Each token's type, and each type's first token; no types if there are too many."""
    capacity = len(slots) // 2
    types = np.empty(len(starts), np.int32)
    first = np.zeros(capacity, np.int32)
    count = CUT + 1
    for token in range(len(starts)):
        if starts[token] == ends[token]:
            types[token] = edge
            continue
        key = hash_bytes(text, starts[token], ends[token])
        slot = find_slot(slots, key)
        if slots[slot] == 0:
            if count == capacity:
                return types, first[:0]
            slots[slot], type_in_slot[slot], first[count] = key, count, token
            count += 1
        types[token] = type_in_slot[slot]
    return types, first[:count]
