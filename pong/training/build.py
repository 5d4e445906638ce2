"""Building a model folder: from a recipe, or from some text and a model to start from."""

import shutil
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import asdict, replace
from pathlib import Path

import numpy as np
from filelock import FileLock, Timeout

from pong.corpus.text import find_files
from pong.errors import InputError
from pong.model.cache import cache_folder, lock_for, short_hash
from pong.model.manifest import Credit, Manifest
from pong.model.model import Model
from pong.model.publish import check_destination, publish
from pong.progress import SILENT, Progress
from pong.training import stages
from pong.training.recipe import Recipe, Source
from pong.training.table import TableSettings, Weighted
from pong.training.workshop import Workshop

_SETTINGS = ("shares", "tagger", "patterns", "table")
_INHERITED = ", inherited"


def build(
    recipe: Recipe,
    data: Path,
    out: Path,
    work: Path | None = None,
    workers: int = 1,
    progress: Progress = SILENT,
) -> Manifest:
    """Run every stage of a recipe whose paths lie in `data`, and put the model in `out`."""
    from pong.training.enrich import Enricher  # Slow to import, and only a recipe needs it.

    treebank = find_files(recipe.treebank.find(data), progress.note)
    with _workshop(out, work, workers, progress) as shop:
        texts = stages.set_aside(shop, recipe, data)
        sample = stages.parse(shop, recipe, data, texts, "sample")
        parts = stages.learn_reader(shop, recipe, treebank, sample)
        counted = stages.count_texts(shop, texts, parts)
        parts |= stages.tabulate(shop, counted, recipe.table)
        settings = {name: asdict(getattr(recipe, name)) for name in _SETTINGS}
        credits = _credits(recipe.text, counted)
        manifest = Manifest(
            recipe.name, recipe.licence, credits, settings | {"spill": recipe.spill}, {}
        )
        enricher = Enricher(shop, recipe, data, manifest, parts)
        enricher.run(texts, counted, stages.read_treebank(shop, treebank), sample)
        return publish(
            out, replace(manifest, sources=(*credits, *enricher.credits)), enricher.parts
        )


def build_from_text(
    paths: Sequence[Path],
    out: Path,
    base: Model,
    add: bool = False,
    weight: float = 1.0,
    work: Path | None = None,
    workers: int = 1,
    progress: Progress = SILENT,
) -> Manifest:
    """Count some text with `base`'s tagger and patterns: on its own, or added to `base`'s counts.

    Either way the new model keeps `base`'s general knowledge of words. On its own, the text gives
    all the counts, and `base`'s stay only as the background that wrong answers are checked against.
    """
    if not 0 < weight <= 1000:
        raise InputError("The weight must be more than 0, and 1000 at most.")
    source = Source(", ".join(path.resolve().name for path in paths), weight=weight)
    check_destination(out)
    files = find_files(paths, progress.note, without=[out, work or out])
    parts = {name: base.folder / part.file for name, part in base.manifest.parts.items()}
    name, inherited = f"{base.manifest.name} with {source.name}", base.manifest.sources
    words = base.vocabulary
    if not add:
        name, inherited = source.name, tuple(map(_inherited, inherited))
        words = replace(words, uses=np.zeros_like(words.uses))
        parts.setdefault("background", parts["counts"])
    with _workshop(out, work, workers, progress) as shop:
        counted = stages.count_texts(shop, [stages.Text(source, files)], parts)
        counts, inputs = base.counts if add else None, (parts["words"], parts["counts"])
        parts |= stages.tabulate(shop, counted, TableSettings(), words, counts, inputs)
        credits = (*_credits([source], counted), *inherited)
        return publish(out, replace(base.manifest, name=name, sources=credits), parts)


def _inherited(credit: Credit) -> Credit:
    return replace(credit, role=credit.role.removesuffix(_INHERITED) + _INHERITED, tokens=0)


def _credits(sources: Sequence[Source], counted: list[Weighted]) -> tuple[Credit, ...]:
    headers = [each.counts.header() for each in counted]
    return tuple(
        source.credited("text" if header.running else "n-grams", header.tokens)
        for source, header in zip(sources, headers, strict=True)
    )


@contextmanager
def _workshop(out: Path, work: Path | None, workers: int, progress: Progress) -> Iterator[Workshop]:
    """A folder that the caller did not name lasts only until a build succeeds."""
    check_destination(out)
    if work and work.resolve().is_relative_to(out.resolve()):
        raise InputError(f"The work folder {work} must be outside the model's folder.")
    folder = work or cache_folder() / "builds" / short_hash(str(out.resolve()))
    # To wait for another build would be to undo it, or to add to the model that it replaces.
    with _alone_in(out), _alone_in(folder):
        yield Workshop(folder, workers, progress)
        if not work:
            shutil.rmtree(folder)


def _alone_in(folder: Path) -> AbstractContextManager[object]:
    try:
        return FileLock(lock_for(folder / "build")).acquire(blocking=False)
    except Timeout as error:
        raise InputError(f"Another build is using {folder}: wait for it to end.") from error
