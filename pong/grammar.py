"""Parts of speech and relations: the terms that every layer of the engine shares."""

import enum
import functools
import re

from pong.errors import InputError


class Pos(enum.IntEnum):
    """The part of speech of a content word."""

    NOUN = 0
    VERB = 1
    ADJECTIVE = 2
    ADVERB = 3

    def __str__(self) -> str:
        return self.name.lower()

    @property
    def with_article(self) -> str:
        return f"{'an' if self.name[0] == 'A' else 'a'} {self}"


class Use(enum.IntEnum):
    """What is counted for each word. The last six divide the uses of a noun that heads a phrase."""

    TOTAL = 0
    CAPITALISED = 1
    INDEFINITE = 2
    DEFINITE = 3
    BARE = 4
    POSSESSED = 5
    PLURAL = 6
    POSSESSED_PLURAL = 7


NAME_MARK = "N"
PARTICLES = tuple(
    "about across ahead along apart around aside away back by down forward in off on out over "
    "round through together up".split()
)

Signature = tuple[Pos, Pos]

_N, _V, _J, _R = Pos
_SIGNATURES: dict[str, tuple[Signature, ...]] = {
    "advmod": ((_V, _R), (_J, _R)),
    "amod": ((_N, _J),),
    "conj": ((_N, _N), (_V, _V), (_J, _J), (_R, _R)),
    "dobj": ((_V, _N),),
    "nn": ((_N, _N),),
    "nsubj": ((_V, _N), (_J, _N)),
    "prep": ((_V, _N), (_N, _N), (_J, _N)),
    "prep_of": ((_N, _N), (_V, _N), (_J, _N)),
    "xcomp": ((_V, _V),),
}
_NAME = re.compile(r"(advmod|amod|dobj|nn|nsubj|xcomp|(conj|prep)_[a-z_]+)")
_INVERSE = "_inv"

PAPER_RELATIONS = ("advmod", "amod", "conj_and", "dobj", "nn", "nsubj", "prep_of", "xcomp")


def is_inverse(relation: str) -> bool:
    return relation.endswith(_INVERSE)


def forward(relation: str) -> str:
    """The relation from head to dependent, whichever direction is given."""
    return relation.removesuffix(_INVERSE)


def inverse(relation: str) -> str:
    """The same relation with target and relative swapped."""
    return forward(relation) if is_inverse(relation) else relation + _INVERSE


def with_inverses(relations: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(name for relation in relations for name in (relation, inverse(relation)))


def is_relation(name: str) -> bool:
    return _NAME.fullmatch(forward(name)) is not None


@functools.lru_cache(maxsize=1024)
def signatures(relation: str) -> tuple[Signature, ...]:
    """The (target, relative) parts of speech that a relation joins, the usual one first."""
    if not is_relation(relation):
        raise InputError(
            f"{relation!r} is not a relation: use {', '.join(PAPER_RELATIONS)} or prep_ with a "
            "preposition, and add _inv for an inverse."
        )
    name = forward(relation)
    pairs = _SIGNATURES.get(name) or _SIGNATURES[name.partition("_")[0]]
    return tuple((b, a) for a, b in pairs) if is_inverse(relation) else pairs


def relative_pos(relation: str, target: Pos) -> tuple[Pos, ...]:
    """The parts of speech that the relatives of one kind of target can have."""
    return tuple(relative for each, relative in signatures(relation) if each == target)
