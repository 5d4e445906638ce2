"""How long calls report to whoever is waiting."""

from collections.abc import Iterable
from typing import TypeVar

T = TypeVar("T")


class Progress:
    """Says nothing. The commands and the app pass subclasses that show bars and notes."""

    def track(self, items: Iterable[T], label: str, total: int | None = None) -> Iterable[T]:
        """Pass items through, showing how many have gone by."""
        return items

    def note(self, message: str) -> None:
        """Report something that is not a failure, such as a skipped line."""


SILENT = Progress()
