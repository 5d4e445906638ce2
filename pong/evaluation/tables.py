"""Reading the tables that users give: TSV with a header, or the same saved from a spreadsheet."""

import csv
import io
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from pong.corpus.text import open_text
from pong.errors import InputError

MOST_CHARACTERS = 50_000_000
_DELIMITERS = "\t,;|"
_TITLE_LINES = 20

BadRow = Callable[[str], None]


def refuse(message: str) -> None:
    """The `BadRow` handler that makes any bad row a failure."""
    raise InputError(message)


@dataclass(frozen=True)
class Row:
    """`values` are the wanted columns, trimmed; `cells` is the row as it was."""

    line: int
    values: list[str]
    cells: list[str]


@dataclass(frozen=True)
class Table:
    header: list[str]
    rows: list[Row]

    def with_column(self, name: str, values: Sequence[object]) -> tuple[list[str], list[list]]:
        """The header and rows with one more column, last, which replaces any of that name."""
        kept = [at for at, old in enumerate(_names(self.header)) if old != name]
        pairs = zip(self.rows, values, strict=True)
        rows = [[*(row.cells[at] for at in kept), value] for row, value in pairs]
        return [*(self.header[at] for at in kept), name], rows


def read_table(path: Path, wanted: Sequence[str], bad_row: BadRow = refuse) -> Table:
    """Read the rows under the first line that names all the `wanted` columns."""
    with open_text(path) as file:
        text = file.read(MOST_CHARACTERS + 1)
    if len(text) > MOST_CHARACTERS:
        raise InputError(f"{path.name} is over {MOST_CHARACTERS:,} characters long: split it.")
    lines = io.StringIO(text)
    above, delimiter, header = _find_header(lines, wanted, path)
    names = _names(header)
    columns = [names.index(name) for name in wanted]
    reader = csv.reader(lines, delimiter=delimiter, strict=True)
    rows: list[Row] = []
    while True:
        line = above + reader.line_num + 1
        try:
            cells = next(reader)
        except StopIteration:
            return Table(header, rows)
        except csv.Error as error:
            raise InputError(f"Line {line}: a quotation mark is unclosed or misplaced.") from error
        if not "".join(cells).strip() or _names(cells) == names:
            continue
        extra, cells = cells[len(header) :], (cells + [""] * len(header))[: len(header)]
        values = [cells[column].strip() for column in columns]
        if "" in values:
            bad_row(f"Line {line}: the {wanted[values.index('')]} is missing.")
        elif "".join(extra).strip():
            bad_row(f"Line {line}: there are more cells than the header has.")
        else:
            rows.append(Row(line, values, cells))


def _names(cells: list[str]) -> list[str]:
    return [cell.strip("\ufeff \t").lower().replace("distractor", "distracter") for cell in cells]


def _find_header(
    lines: io.StringIO, wanted: Sequence[str], path: Path
) -> tuple[int, str, list[str]]:
    for number in range(1, _TITLE_LINES + 1):
        line = lines.readline(100_000)
        for delimiter in _DELIMITERS:
            header = next(csv.reader([line], delimiter=delimiter), [])
            names = _names(header)
            if set(wanted) <= set(names):
                if twice := [name for name in wanted if names.count(name) > 1]:
                    raise InputError(f"Line {number}: there are two columns called {twice[0]}.")
                return number, delimiter, header
    raise InputError(
        f"Line 1: {path.name} needs a header row with the columns {', '.join(wanted)}."
    )
