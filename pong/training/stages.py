"""The stages that lead from a recipe's text and treebank to PONG's counts."""

import functools
import gzip
import itertools
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from pong.corpus.conllu import read_conllu
from pong.corpus.lemmas import Lemmatiser
from pong.corpus.ngrams import holds_ngrams
from pong.corpus.tagger import Tagger
from pong.corpus.text import find_files, read_blocks
from pong.errors import InputError
from pong.model.arrays import Arrays, unpack_lines
from pong.model.cache import short_hash
from pong.model.pairs import PairTable, pack_pairs
from pong.model.parts import read_part, write_part
from pong.model.vocabulary import Vocabulary
from pong.training.count import count
from pong.training.counts import Counts
from pong.training.label import SHARD_CHARACTERS, label_shard
from pong.training.labelled import load_labelled, save_labelled
from pong.training.lemmas import dictionary_examples, learn_lemmatiser, treebank_examples
from pong.training.parallel import run_shards
from pong.training.patterns import learn_patterns
from pong.training.prepositional import VERB_LIST, add_prepositional_verbs
from pong.training.reader import (
    Reader,
    pack_lemmatiser,
    pack_patterns,
    pack_tagger,
    unpack_patterns,
)
from pong.training.recipe import Recipe, Source
from pong.training.split import split
from pong.training.table import TableSettings, Weighted, add_up, choose_vocabulary
from pong.training.tagger import train_tagger
from pong.training.workshop import Workshop

Parts = dict[str, Path]
READER_PARTS = ("tagger", "lemmas", "patterns")


@dataclass(frozen=True)
class Text:
    """A source's files to count, and the folder of its held-out and sampled text, if any."""

    source: Source
    files: list[Path]
    aside: Path | None = None


def set_aside(shop: Workshop, recipe: Recipe, data: Path) -> list[Text]:
    """Split each source's running text by document. Counted n-grams have no documents."""
    texts, shares = [], recipe.shares
    for source in recipe.text:
        files = find_files(source.find(data), shop.progress.note)
        running = [file for file in files if not holds_ngrams(file)]
        if not (running and (shares.dev or shares.test or shares.parsed)):
            texts.append(Text(source, files))
            continue
        make = functools.partial(
            split, running, dev=shares.dev, test=shares.test, sample=shares.parsed
        )
        folder = shop.stage("split", [running, shares], make)
        counted = [file for file in files if file not in running]
        texts.append(Text(source, [folder / "train.txt", *counted], folder))
    return texts


def parse(shop: Workshop, recipe: Recipe, data: Path, texts: list[Text], part: str) -> list[Path]:
    """Parse one part of each split, a shard at a time. The result is for `load_labelled`."""
    if not recipe.parser:
        return []
    (folder := shop.folder / "parsed").mkdir(parents=True, exist_ok=True)
    shards = (
        (shard, folder / f"{short_hash(recipe.parser.name, shard)}.npz")
        for text in texts
        if text.aside
        for shard in read_blocks(text.aside / f"{part}.txt", SHARD_CHARACTERS)
    )
    work = functools.partial(_parse_shard, recipe.parser.locate(data))
    done = run_shards(work, shards, shop.workers, ProcessPoolExecutor)
    return list(shop.progress.track(done, f"Parsing the {part} text"))


def _parse_shard(pipeline: str, job: tuple[str, Path]) -> Path:
    shard, arrays = job
    conllu, partial = arrays.with_suffix(".conllu.gz"), arrays.with_suffix(".partial.npz")
    if not conllu.exists():
        partial.write_bytes(gzip.compress(label_shard(shard, pipeline).encode(), 1))
        partial.replace(conllu)
    if not arrays.exists():
        save_labelled(read_conllu(conllu), partial)
        partial.replace(arrays)
    return arrays


def read_treebank(shop: Workshop, files: list[Path]) -> Path:
    def make(out: Path) -> None:
        save_labelled(itertools.chain(*map(read_conllu, files)), out / "labelled.npz")
        if not len(load_labelled([out / "labelled.npz"]).edges):
            raise InputError("The treebank has no parsed sentences to learn from.")

    return shop.stage("treebank", [files], make) / "labelled.npz"


def learn_reader(shop: Workshop, recipe: Recipe, treebank: list[Path], parsed: list[Path]) -> Parts:
    """Train the tagger, the lemmatiser and the pattern table."""
    files = [read_treebank(shop, treebank), *parsed]
    text = functools.cache(lambda: load_labelled(files))

    def tagger() -> Arrays:
        gold_tokens = len(load_labelled(files[:1]).tags)
        return pack_tagger(train_tagger(text(), gold_tokens, recipe.tagger))

    def lemmas() -> Arrays:
        examples = treebank_examples(itertools.chain(*map(read_conllu, treebank)))
        examples |= dictionary_examples(text()) if recipe.dictionary else {}
        return pack_lemmatiser(learn_lemmatiser(examples))

    def patterns() -> Arrays:
        tags = Tagger(**read_part(parts["tagger"])).tag(text().tokens)
        return pack_patterns(learn_patterns(text(), tags, load_lemmatiser(parts), recipe.patterns))

    parts = {
        "tagger": shop.part("tagger", [files, recipe.tagger], tagger),
        "lemmas": shop.part("lemmas", [files, treebank, bool(recipe.dictionary)], lemmas),
    }
    inputs = [files, list(parts.values()), recipe.patterns]
    return parts | {"patterns": shop.part("patterns", inputs, patterns)}


def load_lemmatiser(parts: Parts) -> Lemmatiser:
    return Lemmatiser.from_lines(unpack_lines(read_part(parts["lemmas"])["rules"]))


def count_texts(shop: Workshop, texts: list[Text], parts: Parts) -> list[Weighted]:
    @functools.cache
    def reader() -> Reader:
        patterns = unpack_patterns(read_part(parts["patterns"]))
        return Reader(Tagger(**read_part(parts["tagger"])), load_lemmatiser(parts), patterns)

    def counted(text: Text) -> Weighted:
        folder = shop.stage(
            "count",
            [text.files, [parts[name] for name in READER_PARTS]],
            lambda out: count(text.files, out, reader(), shop.workers, shop.progress),
        )
        return Weighted(Counts(folder), text.source.weight)

    return [counted(text) for text in texts]


def tabulate(
    shop: Workshop,
    sources: list[Weighted],
    settings: TableSettings,
    base: Vocabulary | None = None,
    base_counts: PairTable | None = None,
    base_parts: tuple[Path, ...] = (),
) -> Parts:
    """Make the vocabulary and the table of counts, on top of those of a base model if given."""

    def make(out: Path) -> None:
        vocabulary = choose_vocabulary(sources, settings, base)
        relations = add_up(sources, vocabulary, settings, base_counts)
        total = len(sources[0].counts.header().relations)
        shown = shop.progress.track(relations, "Adding up relations", total)
        pairs = dict(shown)
        if base is None:
            vocabulary, pairs = add_prepositional_verbs(vocabulary, pairs)
        write_part(out / "words.npz", vocabulary.to_arrays())
        write_part(out / "counts.npz", pack_pairs(pairs.items(), len(vocabulary)))

    weighed = [(source.counts.folder, source.weight) for source in sources]
    folder = shop.stage(
        "table", [weighed, settings, base_parts or VERB_LIST, base_counts is None], make
    )
    return {name: folder / f"{name}.npz" for name in ("words", "counts")}
