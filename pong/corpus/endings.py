"""A `Lemmatiser`'s rules applied to many forms at once, in compiled code."""

import numpy as np

from pong.corpus.compiling import compiled
from pong.corpus.hashing import SEED, empty_slots, find_slot, mix
from pong.corpus.lemmas import WHOLE_WORD, Inflection, Lemmatiser

_TAB, _NEWLINE, _WHOLE_WORD = f"\t\n{WHOLE_WORD}".encode()
_NAMES, _PLURAL = Inflection.NAMES.value, Inflection.PLURAL.value


class BulkLemmatiser:
    """Gives what `Lemmatiser.lemma` does. That one stays plain, so serving needs no compiler."""

    def __init__(self, lemmatiser: Lemmatiser) -> None:
        rules = [(kind, *rule) for kind, each in lemmatiser.rules.items() for rule in each.items()]
        self._rules = _bytes("".join(f"{old}\t{new}\n" for _, old, new in rules))
        self._longest = max((len(new.encode()) for *_, new in rules), default=0)
        self._slots = empty_slots(len(rules))
        self._replacements = np.zeros(len(self._slots), np.int32)
        kinds = np.array([kind for kind, *_ in rules], np.int64)
        _index(self._rules, kinds, self._slots, self._replacements)

    def lemmas(self, forms: str, inflections: np.ndarray) -> list[str]:
        """The lemma of each line of `forms`, which is in lower case."""
        text = _bytes(forms)
        out = np.empty(len(text) + self._longest * len(inflections), np.uint8)
        size = _apply(text, inflections, self._rules, self._slots, self._replacements, out)
        return out[:size].tobytes().decode().split("\n")[:-1]


def _bytes(text: str) -> np.ndarray:
    return np.frombuffer(text.encode(), np.uint8)


@compiled
def _index(
    rules: np.ndarray, kinds: np.ndarray, slots: np.ndarray, replacements: np.ndarray
) -> None:
    """Endings are hashed backwards, so that a form's longer endings extend its shorter ones."""
    rule = start = 0
    for position in range(len(rules)):
        if rules[position] == _TAB:
            key = mix(SEED, kinds[rule] << 8)
            for at in range(position - 1, start - 1, -1):
                key = mix(key, rules[at])
            slot = find_slot(slots, key)
            slots[slot], replacements[slot] = key, position + 1
        elif rules[position] == _NEWLINE:
            rule, start = rule + 1, position + 1


@compiled
def _apply(
    text: np.ndarray,
    kinds: np.ndarray,
    rules: np.ndarray,
    slots: np.ndarray,
    replacements: np.ndarray,
    out: np.ndarray,
) -> int:
    start = written = 0
    for kind in kinds:
        end = start
        while text[end] != _NEWLINE:
            end += 1
        key, stem_end, ending = mix(SEED, (_PLURAL if kind == _NAMES else kind) << 8), end, 0
        for at in range(end - 1, start - 2, -1):
            key = mix(key, text[at] if at >= start else _WHOLE_WORD)
            slot = find_slot(slots, key)
            if slots[slot]:
                stem_end, ending = at, replacements[slot]
        for at in range(start, stem_end):
            out[written] = text[at]
            written += 1
        if stem_end < start and rules[ending] == _WHOLE_WORD:
            ending += 1
        while ending and rules[ending] != _NEWLINE:
            out[written] = rules[ending]
            written, ending = written + 1, ending + 1
        out[written] = _NEWLINE
        start, written = end + 1, written + 1
    return written
