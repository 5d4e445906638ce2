"""What a job's process tells the server: one line of JSON at a time."""

from collections.abc import Callable
from dataclasses import dataclass

Report = Callable[[float, str], None]


@dataclass(frozen=True)
class News:
    """The last line has a `result`, packed and in Base64, or else an `error` for the user."""

    progress: float = 0.0
    step: str = "Starting"
    result: str | None = None
    error: str | None = None
