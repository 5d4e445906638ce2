"""What the bar charts show: a panel for each scorer, all on one scale."""

from dataclasses import dataclass

import pong
from webapp.formats.runs import Findings
from webapp.views.figures import percent, rho

PaperFigures = dict[str, dict[str, dict[str, float]]]


@dataclass(frozen=True)
class Bar:
    """Places are fractions of the axis. A bar runs from the panel's zero to `end`."""

    label: str
    text: str
    end: float | None
    interval: tuple[float, float] | None
    paper: float | None = None


@dataclass(frozen=True)
class Panel:
    scorer: str
    bars: list[Bar]
    ticks: tuple[str, ...] = ("0", "50", "100")
    zero: float = 0.0


def by_relation(findings: Findings, metric: str, paper: PaperFigures) -> list[Panel]:
    return [
        Panel(scorer, _bars(showing.relations, metric, paper.get(scorer, {})))
        for scorer, showing in findings.showings.items()
    ]


def by_band(findings: Findings, metric: str) -> list[Panel]:
    """Empty for uploaded tuples, whose bands are not known."""
    return [
        Panel(scorer, _bars(showing.bands, metric, {}))
        for scorer, showing in findings.showings.items()
        if showing.bands
    ]


def correlations(findings: Findings) -> list[Panel]:
    return [
        Panel(scorer, [_rho_bar(*each) for each in found.items()], ("−1", "0", "1"), zero=0.5)
        for scorer, found in findings.correlations.items()
    ]


def _bars(
    groups: dict[str, pong.Metrics], metric: str, paper: dict[str, dict[str, float]]
) -> list[Bar]:
    return [
        Bar(
            label,
            percent(getattr(metrics, metric)),
            getattr(metrics, metric),
            metrics.intervals[metric],
            paper.get(label, {}).get(metric),
        )
        for label, metrics in groups.items()
    ]


def _rho_bar(label: str, found: pong.Correlation) -> Bar:
    end = None if found.spearman is None else (found.spearman + 1) / 2
    interval = found.interval and ((found.interval[0] + 1) / 2, (found.interval[1] + 1) / 2)
    return Bar(label, rho(found.spearman), end, interval)
