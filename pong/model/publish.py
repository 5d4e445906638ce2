"""Replacing the model in a folder without ever leaving it broken.

A part's file name holds the start of its SHA-256. So a new build writes its parts beside the
old ones, and then replaces the manifest in one step.
"""

import os
import re
import shutil
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from filelock import FileLock

from pong.errors import InputError
from pong.model.cache import lock_for
from pong.model.manifest import FILE_NAME, Manifest, Part
from pong.model.parts import sha256

_OWN_FILE = re.compile(r"[a-z_]+-[0-9a-f]{10}\.npz(\.partial)?|manifest\.json\.partial")


def check_destination(folder: Path) -> None:
    """Refuse a place that holds anything but a model, or the remains of one."""
    if folder.is_file() or (
        folder.is_dir()
        and not any(_OWN_FILE.fullmatch(file.name) for file in folder.iterdir())
        and any(not file.name.startswith(".") for file in folder.iterdir())
    ):
        raise InputError(f"{folder} holds other things than a model: name a new or empty folder.")


def publish(folder: Path, manifest: Manifest, files: Mapping[str, Path]) -> Manifest:
    """Make `files` the model in `folder`. Until this ends, the folder's old model is whole."""
    check_destination(folder)
    folder.mkdir(parents=True, exist_ok=True)
    with FileLock(lock_for(folder)):
        parts = {}
        for name, source in sorted(files.items()):
            digest = sha256(source)
            parts[name] = Part(f"{name}-{digest[:10]}.npz", digest, source.stat().st_size)
            partial = folder / f"{parts[name].file}.partial"
            shutil.copyfile(source, partial)
            _commit(partial)
        manifest = replace(manifest, parts=parts)
        partial = folder / f"{FILE_NAME}.partial"
        partial.write_bytes(manifest.to_json().encode())
        _commit(partial)
        current = {part.file for part in parts.values()}
        for file in folder.iterdir():
            if _OWN_FILE.fullmatch(file.name) and file.name not in current:
                file.unlink()
    return manifest


def _commit(partial: Path) -> None:
    with partial.open("r+b") as file:
        os.fsync(file.fileno())
    partial.replace(partial.with_suffix(""))
