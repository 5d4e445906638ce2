"""Tables and JSON on standard output; progress and notes on standard error."""

import csv
import json
import math
import sys
from collections.abc import Iterable, Sequence
from typing import Any

from pong.progress import Progress, T


class Bars(Progress):
    """Shows a bar for a step that takes over a second, if standard error is a terminal."""

    def track(self, items: Iterable[T], label: str, total: int | None = None) -> Iterable[T]:
        from tqdm import tqdm

        return tqdm(items, label, total, leave=False, disable=None, delay=1)

    def note(self, message: str) -> None:
        from tqdm import tqdm

        tqdm.write(message, file=sys.stderr)


def write_table(header: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    """Write TSV. NaN and None become empty cells."""
    writer = csv.writer(sys.stdout, delimiter="\t", lineterminator="\n")
    writer.writerow(header)
    writer.writerows([_cell(value) for value in row] for row in rows)


def _cell(value: Any) -> Any:
    if isinstance(value, float):
        return "" if math.isnan(value) else f"{value:.6g}"
    return value


def write_json(value: Any, indent: int | None = None) -> None:
    sys.stdout.write(json.dumps(value, indent=indent, ensure_ascii=False) + "\n")
