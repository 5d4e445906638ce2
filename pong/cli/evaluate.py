from dataclasses import asdict
from pathlib import Path

import click

from pong.cli import options
from pong.cli.output import Bars, write_json, write_table
from pong.evaluation import disambiguation
from pong.evaluation.files import read_ratings, read_tuples
from pong.evaluation.metrics import METRICS
from pong.evaluation.ratings import Correlation, correlate
from pong.evaluation.tuples import PROTOCOLS, TEST_RELATIONS, Protocol, draw_tuples
from pong.model.model import open_model
from pong.scorers.registry import SCORERS, available_scorers


@click.command()
@click.option("--tuples", type=options.PATH, help="Columns relation, target, relative, distracter.")
@click.option("--ratings", type=options.PATH, help="Columns relation, target, relative, rating.")
@click.option(
    "--scorer",
    "scorers",
    multiple=True,
    metavar="NAME",
    help=f"One of {', '.join(SCORERS)}, or all; may be repeated. By default, the first four.",
)
@click.option("--relation", "relations", multiple=True, help="Keep to this one; may be repeated.")
@click.option("--protocol", type=click.Choice(PROTOCOLS), default="paper", show_default=True)
@click.option(
    "--targets",
    type=click.IntRange(5),
    default=100,
    show_default=True,
    help="How many targets to draw for each relation.",
)
@click.option("--names", is_flag=True, help="Let proper names into the drawn tuples.")
@options.seed_option
@options.json_option
@options.model_option
def evaluate(
    tuples: Path | None,
    ratings: Path | None,
    scorers: tuple[str, ...],
    relations: tuple[str, ...],
    protocol: Protocol,
    targets: int,
    names: bool,
    seed: int,
    as_json: bool,
    model_folder: Path | None,
) -> None:
    """Run the paper's pseudo-disambiguation test, or compare scores with people's ratings.

    With no file, tuples are drawn from the model's held-out documents. The matched protocol
    gives each relative a distracter that is as frequent as it is.
    """
    if tuples and ratings:
        raise click.UsageError("Give --tuples or --ratings, not both.")
    model, bars = open_model(model_folder), Bars()
    chosen = [name.strip().lower() for names in scorers for name in names.split(",")]
    chosen = list(available_scorers(model)) if "all" in chosen else chosen
    if ratings:
        rated = [
            r for r in read_ratings(ratings, bars.note) if r.relation in (relations or [r.relation])
        ]
        _write_correlations(correlate(model, rated, chosen, bars), as_json)
        return
    if tuples:
        cases = [
            t for t in read_tuples(tuples, bars.note) if t.relation in (relations or [t.relation])
        ]
    else:
        cases = draw_tuples(model, relations or TEST_RELATIONS, targets, seed, protocol, names)
    report = disambiguation.evaluate(model, cases, chosen, bars)
    if as_json:
        write_json(report.to_json(), indent=2)
        return
    rows = [
        [name, relation, metrics.tuples]
        + [
            round(x, 3)
            for x in (*(getattr(metrics, m) for m in METRICS), *metrics.intervals["f_score"])
        ]
        for name, result in report.results.items()
        for relation, metrics in (result.relations | {"average": result.average}).items()
    ]
    write_table(["scorer", "relation", "tuples", *METRICS, "f_low", "f_high"], rows)


def _write_correlations(found: dict[str, dict[str, Correlation]], as_json: bool) -> None:
    if as_json:
        write_json({name: {r: asdict(c) for r, c in by.items()} for name, by in found.items()}, 2)
        return
    rows = [
        [name, relation, each.pairs, each.coverage, each.spearman, *(each.interval or (None, None))]
        for name, by_relation in found.items()
        for relation, each in by_relation.items()
    ]
    write_table(["scorer", "relation", "pairs", "coverage", "spearman", "low", "high"], rows)
