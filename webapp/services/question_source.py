"""Where questions come from."""

from __future__ import annotations

from typing import Protocol

import pong


class QuestionSource(Protocol):
    """The part of `pong.QuestionMaker` that the app uses. Calls come from many threads."""

    def for_word(self, text: str, count: int = ..., seed: int = ...) -> pong.WordQuestions: ...

    def sampler(self, count: int = ..., seed: int = ...) -> tuple[pong.Question, ...]: ...


def load_question_source(model: pong.Model) -> QuestionSource:
    try:
        maker = pong.QuestionMaker(model)
    except pong.ModelError as error:
        raise pong.ModelError(f"That model cannot make quizzes. {error}") from error
    # Whatever the maker loads on first use is loaded now, before the workers fork and share it.
    maker.sampler()
    return maker
