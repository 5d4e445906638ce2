"""The hashing that the compiled passes share. The tagger's stored weights depend on it."""

import numpy as np

from pong.corpus.compiling import inlined

SEED = np.uint64(0xCBF29CE484222325)
_GOLDEN = np.uint64(0x9E3779B97F4A7C15)
_HALF = np.uint64(32)


@inlined
def mix(state: np.uint64, value: int) -> np.uint64:
    """Fold one more value into a hash."""
    product = (np.uint64(state) ^ np.uint64(value)) * _GOLDEN
    return product ^ (product >> _HALF)


@inlined
def hash_bytes(text: np.ndarray, start: int, end: int) -> np.uint64:
    state = SEED
    for position in range(start, end):
        state = mix(state, text[position])
    return state


@inlined
def find_slot(slots: np.ndarray, key: np.uint64) -> int:
    """Where `key` is, or would go, in an open-addressed table of hashes. Zero marks a free slot."""
    mask = len(slots) - 1
    slot = np.int64(key >> _HALF) & mask
    while slots[slot] != key and slots[slot] != 0:
        slot = (slot + 1) & mask
    return int(slot)


def empty_slots(keys: int) -> np.ndarray:
    """A table for `find_slot` that stays under half full with this many keys."""
    return np.zeros(2 << keys.bit_length(), np.uint64)
