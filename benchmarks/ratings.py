"""The blend's Spearman correlation with people's ratings, cross-validated by target.

Each fold's weights are fitted as the build fits them, without the ratings of that fold's targets.
"""

import zlib
from dataclasses import replace
from pathlib import Path

import click
import numpy as np

import pong
from pong.evaluation.ratings import correlate_scores
from pong.model.arrays import pack_json
from pong.scorers.blend import Blend
from pong.training import blend, stages
from pong.training.enrich import gather_examples
from pong.training.recipe import read_recipe
from pong.training.workshop import Workshop

FOLDS = 5


def without(examples, held_out):
    keep = ~held_out[examples.rows]
    return replace(
        examples,
        rated=examples.rated[keep],
        ratings=examples.ratings[keep],
        rows=examples.rows[keep],
    )


@click.command(help=__doc__)
@click.option("--data", required=True, type=Path, help="As for pong build.")
@click.option("--work", required=True, type=Path, help="The --work folder of the build.")
def main(data, work):
    model, recipe = pong.open_model(), read_recipe(pong.bundled("seeds") / "recipe.toml")
    shop = Workshop(work, 1, pong.Progress())
    dev = stages.parse(shop, recipe, data, stages.set_aside(shop, recipe, data), "dev")
    ratings = [each for file in recipe.ratings.find(data) for each in pong.read_ratings(file)]
    groups = gather_examples(model, dev, ratings)
    triples = [(each.relation, each.target, each.relative) for each in ratings]
    folds = np.array([zlib.crc32(each.target.encode()) % FOLDS for each in ratings])
    scores = np.empty(len(ratings))
    for fold in range(FOLDS):
        weights = blend.fit({name: without(each, folds == fold) for name, each in groups.items()})
        refitted = model.with_parts(blend={"weights": pack_json(weights)})
        scores[folds == fold] = pong.score(refitted, Blend(refitted), triples)[folds == fold]
    for relation, found in correlate_scores(ratings, scores).items():
        interval = "" if found.interval is None else " ({:.3f} to {:.3f})".format(*found.interval)
        print(f"{relation}\t{found.spearman:.3f}{interval}\tcoverage {found.coverage:.3f}")


if __name__ == "__main__":
    main()
