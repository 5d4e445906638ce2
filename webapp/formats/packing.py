"""Frozen dataclasses to and from JSON."""

import functools
import zlib
from typing import Any, TypeVar

from pydantic import TypeAdapter

T = TypeVar("T")

_adapter: Any = functools.cache(TypeAdapter)


def pack(record: object) -> bytes:
    return zlib.compress(_adapter(type(record)).dump_json(record))


def unpack(kind: type[T], packed: bytes) -> T:
    return _adapter(kind).validate_json(zlib.decompress(packed))


def from_fields(kind: type[T], fields: dict[str, Any]) -> T:
    return _adapter(kind).validate_python(fields)
