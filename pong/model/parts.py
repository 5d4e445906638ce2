"""A model's parts: .npz files, compressed with LZMA and checked by their SHA-256."""

import hashlib
import zipfile
from pathlib import Path

import numpy as np

from pong.model.arrays import Arrays
from pong.model.manifest import Manifest, damaged


def write_part(path: Path, arrays: Arrays) -> None:
    """Write arrays so that the same arrays always give the same bytes."""
    with zipfile.ZipFile(path, "w") as archive:
        for name, array in sorted(arrays.items()):
            member = zipfile.ZipInfo(f"{name}.npy")
            member.compress_type = zipfile.ZIP_LZMA
            with archive.open(member, "w", force_zip64=True) as file:
                np.save(file, array, allow_pickle=False)


def read_part(path: Path) -> Arrays:
    with np.load(path) as archive:
        return dict(archive)


def sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def verify(folder: Path, manifest: Manifest) -> None:
    for part in manifest.parts.values():
        if not (folder / part.file).is_file():
            raise damaged(folder, f"{part.file} is missing")
        if sha256(folder / part.file) != part.sha256:
            raise damaged(folder, f"{part.file} has changed")
