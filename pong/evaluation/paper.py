"""The figures that Jang and Mostow (2012) report in Table 5, measured on other corpora."""

import csv

from pong.evaluation.metrics import METRICS
from pong.resources import bundled


def paper_figures() -> dict[str, dict[str, dict[str, float]]]:
    """{scorer: {relation or "average": {metric: fraction}}}."""
    figures: dict[str, dict[str, dict[str, float]]] = {}
    with (bundled("seeds") / "paper-table-5.tsv").open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            metrics = {name: round(float(row[name]) / 100, 3) for name in METRICS}
            figures.setdefault(row["scorer"], {})[row["relation"]] = metrics
    return figures
