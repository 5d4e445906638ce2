"""CSV that a spreadsheet opens as it was meant."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

Cell = str | int | float | None

# What a spreadsheet would run as a formula, or turn into a number, a date or a truth value.
_NOT_KEPT = re.compile(
    r"\s*[=+\-@#＝＋－＠]|[\t\r\n]|\W*\d|(true|false)$"
    r"|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\W*\d",
    re.IGNORECASE,
)


def write_csv(header: Sequence[str], rows: Iterable[Sequence[Cell]]) -> bytes:
    """Without its byte-order mark, Excel would not read the file as UTF-8."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(header)
    writer.writerows(map(_kept_as_text, row) for row in rows)
    return text.getvalue().encode("utf-8-sig")


def _kept_as_text(cell: Cell) -> Cell:
    return f"'{cell}" if isinstance(cell, str) and _NOT_KEPT.match(cell) else cell
