"""The errors that the engine raises on purpose. Each message is one sentence for a user."""


class PongError(Exception):
    """The root of every error that the engine raises on purpose."""


class InputError(PongError):
    """A file, recipe or argument cannot be used as it is."""


class ModelError(PongError):
    """A model folder is missing, damaged, incomplete or too new."""


class MissingExtraError(PongError):
    """The job needs an optional dependency that is not installed."""

    def __init__(self, job: str) -> None:
        super().__init__(
            f'{job} needs the build tools: run pip install ".[build]" in the WordPong folder.'
        )
