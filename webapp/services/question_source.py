"""Where questions come from."""

from __future__ import annotations

from pathlib import Path
from typing import Protocol

import pong


class QuestionSource(Protocol):
    """The part of `pong.QuestionMaker` that the app uses. Calls come from many threads."""

    def for_word(self, text: str, count: int = ..., seed: int = ...) -> pong.WordQuestions: ...

    def sampler(self, count: int = ..., seed: int = ...) -> tuple[pong.Question, ...]: ...


def load_question_source(model_folder: Path | None) -> QuestionSource:
    maker = pong.QuestionMaker(pong.open_model(model_folder))
    # Whatever the maker loads on first use is loaded now, before the workers fork and share it.
    maker.sampler()
    return maker
