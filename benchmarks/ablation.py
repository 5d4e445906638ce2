"""PONG's showing on development tuples, with one pattern setting changed at a time.

Each variant learns its own pattern table and counts the text again. To keep that quick, patterns
come from a share of the parsed sample, and only the sources named are counted.
"""

import shutil
import tempfile
from dataclasses import replace
from pathlib import Path

import click

import pong
from pong.evaluation.tuples import Plan, draw
from pong.grammar import PAPER_RELATIONS, signatures
from pong.model.manifest import Manifest
from pong.model.parts import write_part
from pong.model.publish import publish
from pong.training import stages
from pong.training.count import count
from pong.training.labelled import load_labelled
from pong.training.parsed import count_triples
from pong.training.patterns import PAPER_SETTINGS, learn_patterns
from pong.training.reader import Reader, pack_patterns
from pong.training.recipe import read_recipe
from pong.training.table import Weighted
from pong.training.workshop import Workshop

CHANGES = {
    "shipped: Penn tags": {},
    "the paper's coarse tags": {"tag_set": "coarse"},
    "universal tags": {"tag_set": "universal"},
    "no function words": {"function_words": 0},
    "no context": {"contexts": "none"},
    "related pairs as the denominator": {"denominator": "related pairs"},
    "no implied relations": {"implied": False},
    "pairs up to 4 apart": {"reach": 4},
}


@click.command(help=__doc__)
@click.option("--data", required=True, type=Path, help="As for pong build.")
@click.option("--work", required=True, type=Path, help="The --work folder of the build.")
@click.option("--every", default=4, show_default=True, help="Use one parsed shard in this many.")
@click.argument("sources", nargs=-1, required=True)
def main(data, work, every, sources):
    shipped, recipe = pong.open_model(), read_recipe(pong.bundled("seeds") / "recipe.toml")
    shop, reader = Workshop(work, 1, pong.Progress()), Reader.of(shipped)
    texts = stages.set_aside(shop, recipe, data)
    labelled = load_labelled(stages.parse(shop, recipe, data, texts, "sample")[::every])
    tags = reader.tagger.tag(labelled.tokens)
    parsed_dev = stages.parse(shop, recipe, data, texts, "dev")
    dev = count_triples(parsed_dev, reader.lemmatiser, PAPER_RELATIONS, implied=False)
    plans = [Plan(name, signatures(name)[0], 1000, "paper") for name in pong.TEST_RELATIONS]
    tuples = [each for plan in plans for seed in range(2) for each in draw(dev, plan, seed)]
    files = [file for text in texts if text.source.name in sources for file in text.files]
    variants = {name: replace(recipe.patterns, **change) for name, change in CHANGES.items()}
    print(f"{len(tags):,} parsed tokens, {len(tuples):,} tuples")
    for name, settings in (variants | {"all the paper's settings": PAPER_SETTINGS}).items():
        patterns = learn_patterns(labelled, tags, reader.lemmatiser, settings)
        folder = Path(tempfile.mkdtemp())
        counts = count(files, folder / "counts", replace(reader, patterns=patterns))
        write_part(folder / "patterns.npz", pack_patterns(patterns))
        parts = {n: shipped.folder / shipped.manifest.parts[n].file for n in ("tagger", "lemmas")}
        parts |= {"patterns": folder / "patterns.npz"}
        parts |= stages.tabulate(
            Workshop(folder, 1, pong.Progress()), [Weighted(counts, 1)], recipe.table
        )
        for spill in (
            (recipe.spill, 0)
            if settings == recipe.patterns
            else (recipe.spill * (settings != PAPER_SETTINGS),)
        ):
            publish(folder / "model", Manifest(name, "", (), {"spill": spill}, {}), parts)
            result = pong.evaluate(pong.open_model(folder / "model"), tuples, ["pong"]).results[
                "pong"
            ]
            figures = [f"{100 * getattr(result.average, metric):.1f}" for metric in pong.METRICS]
            print(name, f"spill {spill}", counts.header().tokens, *figures, sep=" | ", flush=True)
        shutil.rmtree(folder)


if __name__ == "__main__":
    main()
