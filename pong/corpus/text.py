"""Finding text files and reading them, plain or compressed, in bounded pieces."""

import codecs
import gzip
import io
import lzma
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Any

from pong.errors import InputError

_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")
_HEAD_BYTES = 1_000_000
_LONG_LINE = 1_000_000

Skipped = Callable[[str], None]


class NotTextError(InputError):
    """A file holds something other than plain text."""


def find_files(
    paths: Iterable[Path], skipped: Skipped = lambda note: None, without: Iterable[Path] = ()
) -> list[Path]:
    """List the files named and the text files under the folders named, each once.

    A search of a folder leaves out the files and folders in `without`, such as its own output.
    """
    unwanted = [path.resolve() for path in without]
    found: dict[Path, Path] = {}
    for path in paths:
        if not path.exists():
            raise InputError(f"There is no file or folder called {path}.")
        if not (path.is_file() or path.is_dir()):
            raise InputError(f"{path} is a pipe or a device: save its text in a file first.")
        for file in _text_files_under(path, skipped, unwanted) if path.is_dir() else [path]:
            found.setdefault(file.resolve(), file)
    return list(found.values())


def _text_files_under(folder: Path, skipped: Skipped, unwanted: list[Path]) -> list[Path]:
    files = []
    unwanted = [path for path in unwanted if not folder.resolve().is_relative_to(path)]
    for file in sorted(folder.rglob("*")):
        hidden = any(part.startswith(".") for part in file.relative_to(folder).parts)
        if hidden or not file.is_file() or any(map(file.resolve().is_relative_to, unwanted)):
            continue
        try:
            with open_text(file):
                files.append(file)
        except NotTextError as error:
            skipped(f"Skipped: {error}")
    if not files:
        raise InputError(f"The folder {folder} holds no text files.")
    return files


def opener(path: Path) -> Callable[..., Any]:
    """The `open` for a file's kind of compression."""
    openers: dict[str, Callable[..., Any]] = {".gz": gzip.open, ".xz": lzma.open}
    return openers.get(path.suffix.lower(), open)


@contextmanager
def open_text(path: Path) -> Iterator[IO[str]]:
    """Open a plain, .gz or .xz file as text, whatever its line ends."""
    try:
        with opener(path)(path, "rb") as raw:
            buffered = io.BufferedReader(raw, _HEAD_BYTES)
            with io.TextIOWrapper(buffered, _encoding(buffered.peek(), path)) as text:
                yield text
    except UnicodeError as error:
        raise InputError(f"{path} is not all in one encoding: save it as UTF-8.") from error
    except (gzip.BadGzipFile, lzma.LZMAError, zlib.error, EOFError) as error:
        raise InputError(f"{path} is damaged or cut short, and cannot be unpacked.") from error
    except (FileNotFoundError, IsADirectoryError, PermissionError) as error:
        raise InputError(f"Cannot open {error.filename}: {error.strerror}.") from error


def _encoding(head: bytes, path: Path) -> str:
    # Loading chardet takes as long as counting a megabyte, and most files do not need it.
    with suppress(UnicodeError):
        if b"\0" not in head:
            codecs.utf_8_decode(head)
            return "utf-8-sig"
    import chardet

    found = chardet.detect(head, max_bytes=_HEAD_BYTES, include_encodings=_ENCODINGS)["encoding"]
    if found is None:
        raise NotTextError(f"{path} is not plain text: save it as a .txt file.")
    return "utf-8" if found == "ascii" else found


def read_blocks(path: Path, size: int) -> Iterator[str]:
    """Yield a file's text in pieces of about `size` characters that end where a line does.

    A line too long for that is cut anywhere.
    """
    with open_text(path) as text:
        while block := text.read(size):
            yield block if block.endswith("\n") else block + text.readline(min(size, _LONG_LINE))


def read_documents(path: Path, longest: int = 4_000_000) -> Iterator[str]:
    """Yield the runs of lines between blank lines, cut after `longest` characters."""
    lines: list[str] = []
    length = 0
    with open_text(path) as text:
        while line := text.readline(longest):
            if not line.isspace():
                lines.append(line)
                length += len(line)
            if lines and (line.isspace() or length >= longest):
                yield "".join(lines).rstrip()
                lines, length = [], 0
    if lines:
        yield "".join(lines).rstrip()
