from pathlib import Path

import click

from pong.cli import options
from pong.cli.output import Bars, write_table
from pong.evaluation.files import read_triples
from pong.model.model import open_model
from pong.scorers.registry import make_scorer
from pong.scorers.words import Resolved


@click.command()
@click.argument("file", type=options.PATH)
@options.scorer_option
@options.model_option
def score(file: Path, scorer: str | None, model_folder: Path | None) -> None:
    """Score each row of a table with the columns relation, target and relative.

    The same rows come out, with a score last. An empty score is no opinion.
    """
    model, bars = open_model(model_folder), Bars()
    table = read_triples(file, bars.note)
    triples = [(row.values[0], row.values[1], row.values[2]) for row in table.rows]
    scores = Resolved(model, triples).scores(make_scorer(model, scorer), bars)
    write_table(*table.with_column("score", scores.tolist()))
