"""The one folder that holds everything an installation writes."""

import secrets
from dataclasses import dataclass, field
from pathlib import Path

from filelock import FileLock

from webapp.errors import SetupError

SECRET_BYTES = 32


@dataclass(frozen=True)
class DataFolder:
    database: Path
    secret: str = field(repr=False)


def open_data_folder(path: Path) -> DataFolder:
    """Make the folder and its files where they are missing, readable by their owner only."""
    path = path.absolute()
    database = path / "wordpong.sqlite3"
    try:
        path.mkdir(mode=0o700, parents=True, exist_ok=True)
        # An empty folder was made for the app; one with other files in it is not ours to close.
        if not any(path.iterdir()):
            path.chmod(0o700)
        with FileLock(path / "start.lock", mode=0o600):
            # SQLite gives its journal files the permissions of the database.
            if not database.exists():
                database.touch(mode=0o600)
            return DataFolder(database, _kept_secret(path / "secret-key"))
    except OSError as error:
        raise SetupError(
            f"Cannot write to the data folder {path} ({error.strerror}): "
            "set WORDPONG_DATA to a folder that you can write to."
        ) from error


def _kept_secret(file: Path) -> str:
    file.touch(mode=0o600)
    secret = file.read_text(encoding="ascii", errors="ignore").strip()
    # A short secret is a new file, or a write that a crash cut off.
    if len(secret) < SECRET_BYTES:
        secret = secrets.token_hex(SECRET_BYTES)
        file.write_text(secret + "\n", encoding="ascii")
    return secret
