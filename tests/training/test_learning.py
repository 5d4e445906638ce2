"""The stages that learn from labelled text, the split, and the recipe."""

import pytest

import pong
from pong.corpus.conllu import read_conllu
from pong.corpus.lemmas import Inflection
from pong.training.labelled import load_labelled, save_labelled
from pong.training.lemmas import learn_lemmatiser
from pong.training.reader import Reader
from pong.training.recipe import read_recipe
from pong.training.split import PARTS, split
from pong.training.tagger import accuracy


def test_the_tagger_learns_its_treebank(tiny, tiny_data, tmp_path):
    save_labelled(read_conllu(tiny_data / "treebank.conllu"), tmp_path / "labelled.npz")
    assert accuracy(Reader.of(tiny).tagger, load_labelled([tmp_path / "labelled.npz"])) > 0.99


def test_shared_endings_spread_to_new_words_and_irregular_ones_do_not():
    known = "cats:cat dogs:dog hens:hen pigs:pig cows:cow flies:fly spies:spy cities:city men:man"
    pairs = (each.split(":") for each in known.split())
    lemmatiser = learn_lemmatiser({(Inflection.PLURAL, form): lemma for form, lemma in pairs})
    lemmas = [
        lemmatiser.lemma(form, Inflection.PLURAL) for form in ("men", "omen", "ponies", "rats")
    ]
    assert lemmas == ["man", "omen", "pony", "rat"]


def test_each_document_and_its_copies_go_to_one_part(tmp_path):
    documents = [f"Document {number}.\nIt ends at {number}." for number in range(500)]
    (tmp_path / "all").write_text("\n\n".join(documents * 2))
    split([tmp_path / "all"], tmp_path, dev=0.1, test=0.2, sample=0.5)
    train, dev, test, sample = (
        set((tmp_path / f"{part}.txt").read_text().strip().split("\n\n")) for part in PARTS
    )
    assert sorted([*train, *dev, *test]) == sorted(documents)
    assert [len(dev), len(test), len(sample)] == pytest.approx([50, 100, 350], rel=0.25)
    assert sample <= {line for document in train for line in document.split("\n")}


def test_the_shipped_model_has_the_recipes_sources_and_pattern_settings(shipped):
    recipe = read_recipe(pong.bundled("seeds") / "recipe.toml")
    assert {text.name for text in recipe.text} <= {each.name for each in shipped.manifest.sources}
    assert vars(recipe.patterns) == shipped.manifest.settings["patterns"]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('name = "Tiny"', "name = ", "not valid TOML"),
        ('name = "Tiny"', "", "name: field required"),
        ("epochs", "epocs", "tagger.epocs"),
        ("feature_bits = 12", "feature_bits = 40", "feature_bits runs from"),
        ("fewest_for_relation = 10", "reach = 9", "reach runs from"),
        ("fewest_for_relation = 10", "smoothing = -1", "smoothing starts at 0"),
        ("credit =", "weight = 0\ncredit =", "weight: input should be greater than 0"),
        ("[tagger]", "[shares]\ndev = 0.5\ntest = 0.5\n[tagger]", "no text to learn from"),
    ],
)
def test_a_bad_recipe_is_explained(tiny_data, tmp_path, old, new, message):
    (tmp_path / "r.toml").write_text((tiny_data / "recipe.toml").read_text().replace(old, new))
    with pytest.raises(pong.InputError, match=message):
        read_recipe(tmp_path / "r.toml")
