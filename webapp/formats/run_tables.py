"""A run's results as CSV."""

from collections.abc import Iterator

import pong
from webapp.formats.runs import Details, Findings
from webapp.formats.spreadsheet import Cell, write_csv


def figures_csv(findings: Findings) -> bytes:
    if findings.correlations:
        header = ["scorer", "relation", "pairs", "coverage", "spearman", "low", "high"]
        return write_csv(header, _correlation_rows(findings))
    metrics = [name + end for name in pong.METRICS for end in ("", "_low", "_high")]
    return write_csv(["scorer", "relation", "band", "tuples", *metrics], _metric_rows(findings))


def tuples_csv(details: Details) -> bytes:
    """A row for each tuple. The file can be uploaded again, to try them on another model."""
    header = ["relation", "target", "relative", "distracter", "band"]
    header += [f"{s}_{end}" for s in details.marks for end in ("outcome", "relative", "distracter")]
    return write_csv(header, _tuple_rows(details))


def _correlation_rows(findings: Findings) -> Iterator[list[Cell]]:
    for scorer, correlations in findings.correlations.items():
        for relation, found in correlations.items():
            low, high = found.interval or (None, None)
            yield [scorer, relation, found.pairs, found.coverage, found.spearman, low, high]


def _metric_rows(findings: Findings) -> Iterator[list[Cell]]:
    for scorer, showing in findings.showings.items():
        for relation, metrics in showing.relations.items():
            yield [scorer, relation, None, *_metric_cells(metrics)]
        for band, metrics in showing.bands.items():
            yield [scorer, None, _band(band), *_metric_cells(metrics)]


def _metric_cells(metrics: pong.Metrics) -> Iterator[Cell]:
    yield metrics.tuples
    for name in pong.METRICS:
        yield getattr(metrics, name)
        yield from metrics.intervals[name]


def _tuple_rows(details: Details) -> Iterator[list[Cell]]:
    for at, each in enumerate(details.tuples):
        row: list[Cell] = [each.relation, each.target, each.relative, each.distracter]
        row.append(_band(each.band))
        for marks in details.marks.values():
            row += [str(marks.outcomes[at]), marks.relative_scores[at], marks.distracter_scores[at]]
        yield row


def _band(band: str) -> str:
    """A spreadsheet would read 1-25 as a date."""
    return "from " + band.replace("-", " to ") if "-" in band else band
