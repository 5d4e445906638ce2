from pathlib import Path

import click
import numpy as np

from pong.cli import options
from pong.cli.output import write_table
from pong.grammar import Pos, signatures
from pong.model.model import Model, open_model
from pong.model.spelling import unknown_word
from pong.questions.distracters import best_distracters
from pong.scorers import words
from pong.scorers.blend import Blend
from pong.scorers.protocol import Scorer
from pong.scorers.registry import make_scorer


@click.command()
@click.argument("target")
@click.argument("relation", type=str.lower)
@options.top_option
@click.option("--explain", is_flag=True, help="Show the evidence behind each score.")
@options.pos_option
@options.scorer_option
@options.model_option
def rank(
    target: str,
    relation: str,
    top: int,
    explain: bool,
    pos: Pos | None,
    scorer: str | None,
    model_folder: Path | None,
) -> None:
    """List a word's most plausible relatives, and the best distracters.

    For example: pong rank celebrate dobj. With --explain, each row also has PONG's expected
    count, the leading POS n-gram behind it, and each part's share of the blend's score.
    """
    model = open_model(model_folder)
    model.check_relation(relation)
    chosen = make_scorer(model, scorer)
    word = model.resolve_target(relation, target, pos)
    if word is None:
        click.echo(unknown_word(model, target, pos or signatures(relation)[0][0]), err=True)
        write_table(["kind", "relative", "score"], [])
        return
    plausible = [each.word for each in words.rank(model, chosen, relation, word, top)]
    distracters = [w for w in best_distracters(model, relation, word, top) if w not in plausible]
    relatives = np.array(plausible + distracters, int)
    columns = {
        "kind": ["plausible"] * len(plausible) + ["distracter"] * len(distracters),
        "relative": [model.vocabulary.lemmas[each] for each in relatives],
        "score": chosen.score(relation, word, relatives).tolist(),
    }
    if explain:
        columns |= _evidence(model, chosen, relation, word, relatives)
    write_table(list(columns), zip(*columns.values(), strict=True))


def _evidence(
    model: Model, scorer: Scorer, relation: str, target: int, relatives: np.ndarray
) -> dict[str, list]:
    columns = {
        "count": model.counts.counts(relation, target, relatives).round(1).tolist(),
        "pattern": [model.leading_pattern(relation, target, each) for each in relatives],
    }
    if isinstance(scorer, Blend):
        for part, shares in scorer.shares(relation, target, relatives).items():
            columns[part] = shares.round(2).tolist()
    return columns
