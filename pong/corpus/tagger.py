"""A greedy averaged-perceptron tagger over hashed features (Collins 2002), in compiled code."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from llvmlite import ir
from numba import void
from numba.extending import intrinsic

from pong.corpus.compiling import compiled, inlined
from pong.corpus.hashing import SEED, hash_bytes, mix
from pong.corpus.tags import CUT, TAGS
from pong.corpus.tokeniser import Tokens

# A feature's weights fill one cache line, so scoring it is one load and one vector addition.
LANES = 64
FEATURES = 25

_TAG_COUNT = len(TAGS)
_NEVER = np.int32(-(1 << 30))
(
    _FORM, _LOWER, _SUFFIX1, _SUFFIX2, _SUFFIX3, _SUFFIX4, _PREFIX, _SHAPE,
    _CLASS, _LOWER_CLASS, _FIXED,
) = range(11)  # fmt: skip


@dataclass(frozen=True)
class Tagger:
    """`weights[hash of a feature, tag]`, and what the labelled text says of its common forms.

    `forms` holds sorted 32-bit hashes. For each, `classes` packs its usual tags, and `fixed`
    is its only tag, or zero if it has several.
    """

    weights: np.ndarray
    forms: np.ndarray
    classes: np.ndarray
    fixed: np.ndarray

    def tag(self, tokens: Tokens) -> np.ndarray:
        """The tag id of each token."""
        return _tag(tokens.types, self.describe(tokens), np.ascontiguousarray(self.weights))

    def describe(self, tokens: Tokens) -> np.ndarray:
        """For each type, the hashes and classes that its features are made of."""
        traits = spell_out(tokens)
        for key, column in ((_LOWER, _LOWER_CLASS), (_FORM, _CLASS)):
            order = np.argsort(traits[:, key])  # Searching in order is several times faster.
            wanted = traits[order, key]
            index = np.searchsorted(self.forms, wanted).clip(max=len(self.forms) - 1)
            known = self.forms[index] == wanted
            traits[order, column] = self.classes[index] * known
        traits[order, _FIXED] = self.fixed[index] * known
        traits[: CUT + 1] = np.arange(1, CUT + 2)[:, None]
        return traits


def spell_out(tokens: Tokens) -> np.ndarray:
    """Hash each type's spelling. The first column is the whole form."""
    return _spell_out(tokens.text, tokens.starts, tokens.ends)


@compiled
def _spell_out(text: np.ndarray, starts: np.ndarray, ends: np.ndarray) -> np.ndarray:
    traits = np.zeros((len(starts), _FIXED + 1), np.uint32)
    lower = np.empty(64, np.uint8)
    for index in range(len(starts)):
        length = min(ends[index] - starts[index], len(lower))
        shape, last = SEED, 0
        for position in range(length):
            byte = text[starts[index] + position]
            upper = 65 <= byte <= 90
            lower[position] = byte + 32 * upper
            kind = 1 if upper else 2 if byte > 127 or 97 <= byte <= 122 else byte
            kind = 3 if 48 <= byte <= 57 else kind
            if kind != last:
                shape, last = mix(shape, kind), kind
        traits[index, _FORM] = hash_bytes(text, starts[index], ends[index])
        traits[index, _LOWER] = hash_bytes(lower, 0, length)
        for size in range(1, 5):
            traits[index, _LOWER + size] = hash_bytes(lower, max(length - size, 0), length)
        traits[index, _PREFIX] = hash_bytes(lower, 0, min(length, 3))
        traits[index, _SHAPE] = shape
    return traits


@inlined
def settled_tag(types: np.ndarray, traits: np.ndarray, at: int) -> int:
    """The tag of a token that needs no scoring, or -1."""
    if types[at] <= CUT:
        return types[at]
    fixed = traits[types[at], _FIXED]
    return int(np.int32(fixed)) if fixed else -1


@inlined
def _of(template: int, value: int) -> np.uint64:
    return mix(np.uint64(template << 32), value)


@inlined
def find_features(
    types: np.ndarray, traits: np.ndarray, tags: np.ndarray, at: int, size: int, out: np.ndarray
) -> None:
    """Write the weight rows of one token's features to `out`. `size` is a power of two."""
    word, left, right = types[at], types[at - 1], types[at + 1]
    left2 = types[at - 2] if left > CUT else left
    right2 = types[at + 2] if right > CUT else right
    tag1 = tags[at - 1]
    tag2 = tags[at - 2] if left > CUT else tag1
    lower, shape, own = traits[word, _LOWER], traits[word, _SHAPE], traits[word, _CLASS]
    ahead, ahead2 = traits[right, _CLASS], traits[right2, _CLASS]
    values = (
        _of(1, traits[word, _FORM]),
        _of(2, lower),
        _of(3, traits[word, _SUFFIX1]),
        _of(4, traits[word, _SUFFIX2]),
        _of(5, traits[word, _SUFFIX3]),
        _of(6, traits[word, _SUFFIX4]),
        _of(7, traits[word, _PREFIX]),
        _of(8, own),
        mix(_of(9, traits[word, _LOWER_CLASS]), shape),
        mix(mix(_of(10, shape), traits[left, _SHAPE]), traits[right, _SHAPE]),
        mix(_of(11, own), tag1),
        mix(_of(12, tag1), tag2),
        mix(_of(13, lower), tag1),
        _of(14, traits[left, _LOWER]),
        _of(15, traits[left2, _LOWER]),
        _of(16, traits[right, _LOWER]),
        _of(17, traits[right2, _LOWER]),
        mix(_of(18, ahead), own),
        mix(_of(19, ahead), ahead2),
        mix(_of(20, traits[right, _LOWER_CLASS]), tag1),
        mix(_of(21, lower), ahead),
        mix(_of(22, lower), traits[right, _LOWER]),
        mix(_of(23, lower), traits[left, _LOWER]),
        mix(_of(24, traits[word, _SUFFIX2]), tag1),
        mix(_of(25, traits[word, _LOWER_CLASS]), traits[left, _LOWER]),
    )
    for feature in range(FEATURES):
        out[feature] = values[feature] & np.uint64(size - 1)


@intrinsic
def _add_rows(_: Any, weights: Any, rows: Any, scores: Any) -> Any:
    """`scores[:] = weights[rows].sum(0)` in vector registers, which Numba's loops do not manage."""

    def emit(context: Any, code: Any, signature: Any, arrays: Any) -> None:
        table, indices, out = (
            context.make_array(kind)(context, code, array).data
            for kind, array in zip(signature.args, arrays, strict=True)
        )
        table = code.bitcast(table, ir.VectorType(table.type.pointee, LANES).as_pointer())
        total = ir.Constant(ir.VectorType(out.type.pointee, LANES), None)
        for feature in range(FEATURES):
            index = code.load(code.gep(indices, [ir.IntType(32)(feature)]))
            row = code.load(code.gep(table, [index]), align=1)
            total = code.add(total, code.sext(row, total.type))
        code.store(total, code.bitcast(out, total.type.as_pointer()), align=1)

    return void(weights, rows, scores), emit


@inlined
def best_tag(weights: np.ndarray, rows: np.ndarray, scores: np.ndarray) -> int:
    """Add up some rows of weights in `scores`, and return the tag that leads."""
    _add_rows(weights, rows, scores)
    # With the tag in its low bits, and all lanes visited, the maximum is one vector operation.
    best = _NEVER
    for lane in range(LANES):
        score = np.int32(np.int32(scores[lane]) * LANES + lane)
        best = max(best, score if (lane > CUT) & (lane < _TAG_COUNT) else _NEVER)
    return int(best) & LANES - 1


@compiled
def _tag(types: np.ndarray, traits: np.ndarray, weights: np.ndarray) -> np.ndarray:
    tags, unsettled = np.empty(len(types), np.uint8), np.empty(len(types), np.int32)
    count = 0
    # Two passes, since no processor can predict which tokens need scoring.
    for at in range(len(types)):
        tag = settled_tag(types, traits, at)
        tags[at], unsettled[count] = tag, at
        count += tag < 0
    rows, scores = np.zeros(FEATURES, np.uint32), np.zeros(LANES, np.int16)
    for at in unsettled[:count]:
        find_features(types, traits, tags, at, len(weights), rows)
        tags[at] = best_tag(weights, rows, scores)
    return tags
