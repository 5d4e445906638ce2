"""The stages after PONG's counts: what the other scorers and the questions need."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from pong.evaluation.files import Rating, read_ratings
from pong.grammar import PAPER_RELATIONS
from pong.model.arrays import Arrays, pack_json
from pong.model.manifest import Credit, Manifest, Part
from pong.model.model import Model
from pong.model.pairs import pack_pairs
from pong.model.parts import sha256
from pong.questions.knowledge import PARTS as QUESTION_PARTS
from pong.resources import bundled
from pong.training import blend, stages, vectors
from pong.training.acquire import acquisition_stage
from pong.training.distil import distil
from pong.training.examples import SENTENCE_FILE, pack_examples
from pong.training.labelled import token_count
from pong.training.lexicon import pack_lexicon
from pong.training.masked import MaskedModel, read_frames
from pong.training.parsed import count_triples, in_vocabulary
from pong.training.phrases import pack_phrases
from pong.training.recipe import Recipe, Source
from pong.training.table import Weighted
from pong.training.vetting import LABEL_FILES, pack_vetting, with_labelled_words
from pong.training.wordnet import open_wordnet, pack_wordnet
from pong.training.workshop import Workshop

# Relations come in order of frequency, and parsed counts are kept for this many.
_PARSED_RELATIONS = 20


class Enricher:
    """Adds to `parts` whichever parts the recipe has the sources for, and notes their credits."""

    def __init__(
        self, shop: Workshop, recipe: Recipe, data: Path, manifest: Manifest, parts: stages.Parts
    ) -> None:
        self._shop, self._recipe, self._data, self._manifest = shop, recipe, data, manifest
        self.parts = dict(parts)
        self.credits: list[Credit] = []

    def run(
        self, texts: list[stages.Text], counted: list[Weighted], treebank: Path, sample: list[Path]
    ) -> None:
        recipe = self._recipe
        self._credit(recipe.treebank, "treebank", token_count([treebank]))
        self._credit(recipe.parser, "parser", token_count(sample))
        self._credit(recipe.dictionary, "lemmas")
        dev, test = (
            stages.parse(self._shop, recipe, self._data, texts, p) for p in ("dev", "test")
        )
        self._parsed([treebank, *sample], test)
        self.parts |= acquisition_stage(self._shop, self.model(), self.parts, texts)
        self._vectors()
        if recipe.wordnet:
            self._wordnet(recipe.wordnet)
        if recipe.masked_model:
            self._factors(recipe.masked_model)
        if recipe.ratings:
            self._blend(recipe.ratings, dev)
        if recipe.levels:
            self._lexicon(recipe.levels, texts, counted)
        if set(QUESTION_PARTS) <= set(self.parts):
            self._review()

    def model(self) -> Model:
        """The model as far as it has been built."""
        parts = {
            name: Part(str(path.resolve()), sha256(path), 0) for name, path in self.parts.items()
        }
        return Model(self._shop.folder, replace(self._manifest, parts=parts))

    def _add(
        self, name: str, needs: str, inputs: Sequence[object], make: Callable[[Model], Arrays]
    ) -> None:
        """Make a part from the model so far. `needs` names the parts that it reads."""
        used = [self.parts.get(part) for part in needs.split()]
        self.parts[name] = self._shop.part(name, [used, list(inputs)], lambda: make(self.model()))

    def _credit(self, source: Source | None, role: str, tokens: int = 0) -> None:
        if source:
            self.credits.append(source.credited(role, tokens))

    def _parsed(self, labelled: list[Path], test: list[Path]) -> None:
        def parsed(model: Model) -> Arrays:
            relations = model.relations[::2][:_PARSED_RELATIONS]
            triples = count_triples(labelled, model.lemmatiser, relations, implied=True)
            return pack_pairs(in_vocabulary(triples, model.vocabulary), len(model.vocabulary))

        def held_out(model: Model) -> Arrays:
            return count_triples(test, model.lemmatiser, PAPER_RELATIONS, implied=False).to_arrays()

        self._add("parsed", "words lemmas patterns", [labelled], parsed)
        if test:
            self._add("heldout", "lemmas", [test], held_out)

    def _vectors(self) -> None:
        table, encoder = self._recipe.word_vectors, self._recipe.encoder

        def make(model: Model) -> Arrays:
            views = [vectors.context_view(model)]
            if table:
                views.append(vectors.spacy_view(model.vocabulary, table.locate(self._data)))
            if encoder:
                name, folder = encoder.locate(self._data), self._shop.folder / "encoded"
                views.append(vectors.encoder_view(model.vocabulary, name, folder))
            return vectors.combine(model.vocabulary, views)

        self._add("vectors", "words counts", [table and table.name, encoder and encoder.name], make)
        self._credit(table, "word vectors")
        self._credit(encoder, "word vectors")

    def _wordnet(self, source: Source) -> None:
        folder = next(iter(source.find(self._data)), None)
        self._add(
            "wordnet",
            "words",
            [],
            lambda model: pack_wordnet(open_wordnet(folder), model.vocabulary),
        )
        self._credit(source, "word classes")

    def _factors(self, source: Source) -> None:
        frames = bundled("seeds") / "masked-frames.tsv"

        def make(model: Model) -> Arrays:
            masked = MaskedModel(source.locate(self._data), self._shop.folder / "masked")
            return distil(model, masked, read_frames(frames), self._shop.progress)

        self._add("factors", "words vectors", [source.name, frames], make)
        self._credit(source, "masked language model")

    def _lexicon(self, source: Source, texts: list[stages.Text], counted: list[Weighted]) -> None:
        graded, shop = source.find(self._data), self._shop
        inputs = [graded, [each.counts.folder for each in counted]]
        self._add("lexicon", "words vectors", inputs, lambda m: pack_lexicon(m, counted, graded))
        self._credit(source, "word levels")
        running = [
            (text.files, each.weight)
            for text, each in zip(texts, counted, strict=True)
            if each.counts.header().running
        ]

        def phrases(model: Model) -> Arrays:
            return pack_phrases(model, running, shop.workers, shop.progress)

        self._add("phrases", "words counts", [], phrases)

    def _review(self) -> None:
        """Bring in the verdicts, facts and sentences of seeds/labels."""
        seeds = bundled("seeds")
        labels = [LABEL_FILES, seeds / "question-frames.tsv"]
        self._add("words", "words", labels, lambda m: with_labelled_words(m.vocabulary).to_arrays())
        needs = " ".join(self.parts)
        self._add("vetting", needs, labels, pack_vetting)
        lists = sorted((seeds / "suitability").iterdir())
        self._add("examples", needs, [SENTENCE_FILE, lists], pack_examples)

    def _blend(self, source: Source, dev: list[Path]) -> None:
        files = source.find(self._data)

        def make(model: Model) -> Arrays:
            ratings = [rating for file in files for rating in read_ratings(file)]
            return {"weights": pack_json(blend.fit(gather_examples(model, dev, ratings)))}

        self._add("blend", "words counts vectors factors", [files, dev], make)
        self._credit(source, "ratings")


def gather_examples(
    model: Model, dev: list[Path], ratings: list[Rating]
) -> dict[str, blend.Examples]:
    """What the blend is fitted to: the ratings, and tuples from the parsed development text."""
    relations = model.relations[::2][:_PARSED_RELATIONS]
    return blend.gather(model, count_triples(dev, model.lemmatiser, relations, False), ratings)
