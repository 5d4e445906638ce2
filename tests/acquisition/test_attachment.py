from dataclasses import replace

import numpy as np
import pytest
from click.testing import CliRunner

import pong
from pong import Pos
from pong.acquisition.attachment import (
    Attachment,
    NounClass,
    lead,
    log_likelihood_ratio,
)
from pong.cli import main
from pong.model.arrays import unpack_json
from pong.model.manifest import Part
from pong.model.parts import sha256, write_part
from pong.training.acquire import acquire


@pytest.fixture(scope="module")
def model():
    return pong.open_model()


@pytest.fixture(scope="module")
def shipped(model):
    return Attachment(model, pong.make_scorer(model))


@pytest.fixture
def learn(model, tmp_path):
    def learn(text, heads=None):
        (tmp_path / "text.txt").write_text(text)
        arrays = acquire(model, [tmp_path / "text.txt"])["attachment"]
        arrays["totals"] = arrays["totals"][:heads]
        write_part(file := tmp_path / "attachment.npz", arrays)
        parts = {**model.manifest.parts, "attachment": Part(str(file), sha256(file), 0)}
        return pong.Model(model.folder, replace(model.manifest, parts=parts))

    return learn


def count(model, word, pos, preposition):
    part = model.part("attachment")
    column = unpack_json(part["header"])["prepositions"].index(preposition)
    rows = (part["heads"] == Attachment(model).head(word, pos)) & (part["prepositions"] == column)
    return part["halves"][rows].sum() / 2


def test_moscow_sent_soldiers_into_afghanistan():
    assert log_likelihood_ratio(86 / 1742.5, 1 / 1478) == pytest.approx(6.19, abs=0.005)


def test_unambiguous_cases_are_counted(learn):
    model = learn("The road to London is long. She sent him to the nursery. It was sent by Tom.")
    assert count(model, "road", Pos.NOUN, "to") == 1
    assert count(model, "send", Pos.VERB, "to") == 1
    assert count(model, "send", Pos.VERB, "by") == 0


@pytest.mark.parametrize(
    ("evidence", "verb", "noun"),
    [
        ("She sent him to school. The letter is long.\n", 101, 0),
        ("She sent him. The letter to Tom is long.\n", 0, 101),
        ("She sent him. The letter is long.\n", 0.5, 0.5),
    ],
)
def test_an_ambiguous_case_follows_the_evidence_or_is_split(learn, evidence, verb, noun):
    model = learn(evidence * 100 + "She sent a letter to the king.")
    assert count(model, "send", Pos.VERB, "to") == verb
    assert count(model, "letter", Pos.NOUN, "to") == noun


def test_words_without_counts_are_average(learn):
    attachment = Attachment(learn("She sent him to school.", heads=len(NounClass)))
    assert attachment.decide("send", "letter", "to") == attachment.decide("xqzt", "xqzt", "to")


def test_text_without_words_still_gives_a_ratio(learn):
    assert np.isfinite(Attachment(learn("!")).decide("eat", "cake", "with").score)


def test_a_lead_does_not_depend_on_the_scorers_scale():
    scores = np.array([[9.0, np.nan, 2.0], [3.0, 1.0, 4.0]])
    assert lead(scores) > 0
    assert lead(scores) == pytest.approx(lead(100 * scores + 5)) == -lead(scores[::-1])
    assert lead(np.full((2, 3), np.nan)) == lead(np.ones((2, 3))) == 0


@pytest.mark.parametrize(
    ("phrase", "site"),
    [
        ("send soldiers into", Pos.VERB),
        ("put book on", Pos.VERB),
        ("eat it with", Pos.VERB),
        ("eat piece of", Pos.NOUN),
        ("have access to", Pos.NOUN),
        ("eat cake with spoon", Pos.VERB),
        ("eat cake with frosting", Pos.NOUN),
    ],
)
def test_facts_of_english(shipped, phrase, site):
    assert shipped.decide(*phrase.split()).site == site


@pytest.mark.parametrize(
    ("text", "head"),
    [("3.5", NounClass.NUMBER), ("million", NounClass.NUMBER), ("London", NounClass.NAME)],
)
def test_numbers_and_names_are_classes(shipped, text, head):
    assert shipped.head(text, Pos.NOUN) == head


@pytest.mark.parametrize(
    ("phrase", "status", "shown"),
    [
        ("send soldiers into", 0, "verb\tsend"),
        ("eat xqzt with spoon", 0, "does not know 'xqzt'"),
        ("eat cake quickly", 1, "not a preposition"),
    ],
)
def test_the_command(phrase, status, shown):
    result = CliRunner().invoke(main, ["attach", *phrase.split()])
    assert result.exit_code == status
    assert shown in result.output
