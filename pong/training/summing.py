"""Adding up weights by key: in memory, and across sorted streams that do not fit in it."""

import itertools
from collections.abc import Iterator, Sequence

import numpy as np

from pong.corpus.compiling import compiled

Rows = tuple[np.ndarray, np.ndarray]

_FIELDS = np.array([0, 8, 32, 56, 64])


def sum_by_key(keys: np.ndarray, weights: np.ndarray) -> Rows:
    """The distinct keys, sorted, with the sum of each one's weights. Both are 64-bit integers."""
    # Sorting numbers is several times faster than sorting an index. A key's fields are rarely
    # full, so its weight usually fits in the bits that they leave free.
    used = int(np.bitwise_or.reduce(keys))
    widths = np.array(
        [
            (used % (1 << int(end)) >> int(start)).bit_length()
            for start, end in itertools.pairwise(_FIELDS)
        ]
    )
    spare = 63 - int(widths.sum())
    if int(weights.max(initial=0)).bit_length() <= spare:
        packed = _pack(keys, weights, widths, spare)
        packed.sort()
        return _sum_packed(packed, widths, spare)
    order = np.argsort(keys)
    keys = keys[order]
    firsts = np.flatnonzero(np.diff(keys, prepend=-1))
    return keys[firsts], np.add.reduceat(weights[order], firsts)


def merge_sorted(streams: Sequence[Iterator[Rows]]) -> Iterator[Rows]:
    """Add up streams whose keys are sorted and distinct, holding one block of each at a time."""
    heads = [(block, stream) for stream in streams if (block := next(stream, None))]
    while heads:
        bound = min(keys[-1] for (keys, _), _ in heads)
        ready, waiting = [], []
        for (keys, weights), stream in heads:
            cut = np.searchsorted(keys, bound, side="right")
            ready.append((keys[:cut], weights[:cut]))
            if rest := (keys[cut:], weights[cut:]) if cut < len(keys) else next(stream, None):
                waiting.append((rest, stream))
        heads = waiting
        while len(ready) > 1:
            ready.append(_merge_two(*ready.pop(0), *ready.pop(0)))
        yield ready[0]


@compiled
def _pack(keys: np.ndarray, weights: np.ndarray, widths: np.ndarray, spare: int) -> np.ndarray:
    packed = np.empty(len(keys), np.int64)
    for row in range(len(keys)):
        value = 0
        for field in range(3, -1, -1):
            value = value << widths[field] | keys[row] >> _FIELDS[field] & (1 << widths[field]) - 1
        packed[row] = value << spare | weights[row]
    return packed


@compiled
def _sum_packed(packed: np.ndarray, widths: np.ndarray, spare: int) -> Rows:
    keys, sums = packed, np.zeros(len(packed), np.int64)
    count, last = 0, -1
    for row in range(len(packed)):
        value, weight = packed[row] >> spare, packed[row] & (1 << spare) - 1
        count += value != last
        last, key = value, 0
        for field in range(4):
            key |= (value & (1 << widths[field]) - 1) << _FIELDS[field]
            value >>= widths[field]
        keys[count - 1] = key
        sums[count - 1] += weight
    return keys[:count], sums[:count]


@compiled
def _merge_two(
    keys_a: np.ndarray, weights_a: np.ndarray, keys_b: np.ndarray, weights_b: np.ndarray
) -> Rows:
    keys = np.empty(len(keys_a) + len(keys_b), np.int64)
    weights = np.empty(len(keys), np.int64)
    a = b = np.int64(0)
    count = 0
    while a < len(keys_a) and b < len(keys_b):
        take_a, take_b = np.int64(keys_a[a] <= keys_b[b]), np.int64(keys_b[b] <= keys_a[a])
        keys[count] = min(keys_a[a], keys_b[b])
        weights[count] = weights_a[a] * take_a + weights_b[b] * take_b
        a, b, count = a + take_a, b + take_b, count + 1
    for row in range(a, len(keys_a)):
        keys[count], weights[count] = keys_a[row], weights_a[row]
        count += 1
    for row in range(b, len(keys_b)):
        keys[count], weights[count] = keys_b[row], weights_b[row]
        count += 1
    return keys[:count], weights[:count]
