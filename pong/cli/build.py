from pathlib import Path

import click

from pong.cli import options
from pong.cli.output import Bars
from pong.model.model import open_model
from pong.resources import bundled
from pong.training import build as building
from pong.training.parallel import default_workers
from pong.training.recipe import read_recipe


@click.command()
@click.argument("text", nargs=-1, type=options.PATH)
@click.option(
    "--out", type=options.PATH, default="model", show_default=True, help="The model's folder."
)
@click.option("--add", is_flag=True, help="Add TEXT to the model's counts, not in their place.")
@click.option("--weight", default=1.0, show_default=True, help="How much each use in TEXT counts.")
@click.option("--recipe", type=options.PATH, help="A recipe file, in place of TEXT.")
@click.option(
    "--data", type=options.PATH, help="Where the recipe's files are; by default, beside it."
)
@click.option("--work", type=options.PATH, help="Keep the stages here, to reuse in later builds.")
@options.workers_option
@options.model_option
def build(
    text: tuple[Path, ...],
    out: Path,
    add: bool,
    weight: float,
    recipe: Path | None,
    data: Path | None,
    work: Path | None,
    workers: int | None,
    model_folder: Path | None,
) -> None:
    """Build a model folder. If it is interrupted, the same command resumes it.

    \b
    pong build my-text --out my-model         from your text alone
    pong build my-text --add --out my-model   your text added to the shipped model
    pong build --recipe recipe.toml           everything, from a recipe
    pong build --data corpora                 everything, from the shipped recipe
    """
    if bool(text) == bool(recipe or data) or (add and not text):
        raise click.UsageError("Give either some TEXT, or --recipe or --data.")
    bars, workers = Bars(), workers or default_workers()
    if text:
        base = open_model(model_folder)
        building.build_from_text(text, out, base, add, weight, work, workers, bars)
    else:
        recipe = recipe or bundled("seeds") / "recipe.toml"
        building.build(read_recipe(recipe), data or recipe.parent, out, work, workers, bars)
    bars.note(f"Built {out}: use it with --model {out}")
