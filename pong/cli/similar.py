from pathlib import Path

import click

from pong.acquisition.similarity import DEFAULT_MEASURE, MEASURES, Similarity
from pong.cli import options
from pong.cli.output import Bars, write_table
from pong.evaluation.tables import read_table
from pong.grammar import Pos
from pong.model.model import open_model


@click.command()
@click.argument("word", required=False)
@click.option("--pairs", type=options.PATH, metavar="FILE", help="Score a table of pairs instead.")
@click.option(
    "--measure",
    type=click.Choice(MEASURES, case_sensitive=False),
    default=DEFAULT_MEASURE,
    show_default=True,
    help="For kl, skew, jensen-shannon and l1, lower is more alike.",
)
@options.top_option
@options.pos_option
@options.model_option
def similar(
    word: str | None,
    pairs: Path | None,
    measure: str,
    top: int,
    pos: Pos | None,
    model_folder: Path | None,
) -> None:
    """List the words that mean most nearly the same as a word.

    With --pairs, a table with the columns target and relative comes out with a score last. An
    empty score is no opinion.
    """
    if (word is None) == (pairs is None):
        raise click.UsageError("Give either a word or --pairs FILE.")
    model, bars = open_model(model_folder), Bars()
    similarity = Similarity(model, measure)
    if pairs is not None:
        table = read_table(pairs, ("target", "relative"), bars.note)
        rows = bars.track(table.rows, "Comparing", len(table.rows))
        scores = [similarity.between(row.values[0], row.values[1], pos) for row in rows]
        write_table(*table.with_column("score", scores))
        return
    found = options.find_word(model, word or "", pos)
    neighbours = [] if found is None else similarity.neighbours(found, top)
    if found is not None and not neighbours:
        click.echo(f"By {measure}, no word has a finite score with {word!r}.", err=True)
    write_table(["word", "score"], [(each.lemma, each.score) for each in neighbours])
