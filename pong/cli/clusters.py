from pathlib import Path

import click
import numpy as np

from pong.acquisition.clusters import Clusters
from pong.acquisition.partners import typical_relatives
from pong.acquisition.similarity import Similarity
from pong.cli import options
from pong.cli.output import write_table
from pong.grammar import Pos
from pong.model.model import open_model


@click.command()
@click.argument("target")
@click.argument("relation", type=str.lower, required=False)
@click.option(
    "--top", type=click.IntRange(1, 1000), default=30, show_default=True, help="How many to group."
)
@options.pos_option
@options.model_option
def clusters(
    target: str, relation: str | None, top: int, pos: Pos | None, model_folder: Path | None
) -> None:
    """Group a word's relatives, or else the words most like it, by meaning.

    For example: pong clusters celebrate dobj, or pong clusters bright.
    """
    model = open_model(model_folder)
    words, weights = np.empty(0, int), np.empty(0)
    if relation is None:
        if (word := options.find_word(model, target, pos)) is not None:
            neighbours = Similarity(model).neighbours(word, top)
            words = np.array([each.word for each in neighbours], int)
            weights = np.array([each.score for each in neighbours])
    else:
        model.check_relation(relation)
        if (word := options.find_target(model, relation, target, pos)) is not None:
            words, weights = typical_relatives(model, relation, word, top)
    lemmas, total = model.vocabulary.lemmas, float(weights.sum())
    rows = [
        (each.label, round(each.weight / total, 3), ", ".join(lemmas[w] for w in each.words))
        for each in Clusters(model).group(words, weights)
    ]
    write_table(["label", "share", "words"], rows)
