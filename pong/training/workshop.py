"""The folder where a build keeps what each stage made, so that it can resume."""

import shutil
from collections.abc import Callable
from pathlib import Path

from pong.model.arrays import Arrays
from pong.model.cache import short_hash
from pong.model.parts import sha256, write_part
from pong.progress import Progress


class Workshop:
    """A stage's folder is named for a hash of its inputs, and appears only when it is whole."""

    def __init__(self, folder: Path, workers: int, progress: Progress) -> None:
        self.folder, self.workers, self.progress = folder, workers, progress

    def stage(self, name: str, inputs: list[object], make: Callable[[Path], object]) -> Path:
        """Run `make` in a new folder, unless it has already run on these inputs."""
        folder = self.folder / f"{name}-{short_hash(*map(self._describe, inputs))}"
        if not folder.exists():
            self.progress.note(f"Stage: {name}")
            partial = folder.with_name(f"{folder.name}.partial")
            shutil.rmtree(partial, ignore_errors=True)
            partial.mkdir(parents=True)
            make(partial)
            partial.rename(folder)
        return folder

    def part(self, name: str, inputs: list[object], make: Callable[[], Arrays]) -> Path:
        """A stage that makes one part of the model."""
        return (
            self.stage(name, inputs, lambda out: write_part(out / "part.npz", make())) / "part.npz"
        )

    def _describe(self, value: object) -> str:
        """A file is known by its contents, and a stage's folder by its name."""
        if isinstance(value, Path):
            return sha256(value) if value.is_file() else value.name
        if isinstance(value, list | tuple):
            return f"[{' '.join(map(self._describe, value))}]"
        return repr(value)
