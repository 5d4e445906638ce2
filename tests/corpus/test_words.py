"""The shipped tagger and lemmatiser, on facts of English."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pong.corpus.endings import BulkLemmatiser
from pong.corpus.lemmas import WHOLE_WORD, Inflection
from pong.corpus.tagger import FEATURES, LANES, best_tag
from pong.corpus.tags import CUT, TAGS
from pong.corpus.tokeniser import tokenise
from pong.corpus.words import NO_WORD
from pong.training.reader import Reader


@pytest.fixture(scope="module")
def reader(shipped):
    return Reader.of(shipped)


@pytest.fixture(scope="module")
def bulk(shipped):
    return BulkLemmatiser(shipped.lemmatiser)


@pytest.mark.parametrize(
    ("text", "tags"),
    [
        ("We will book a room.", "PRP MD VB DT NN ."),
        ("She read the book slowly.", "PRP VBD DT NN RB ."),
        ("The zorps were glimbing.", "DT NNS VBD VBG ."),
    ],
)
def test_tags_follow_context_and_spelling(reader, text, tags):
    assert " ".join(TAGS[tag] for tag in reader.tagger.tag(tokenise(text))[1:-1]) == tags


def test_the_best_tag_has_the_greatest_sum_of_weights():
    rng = np.random.default_rng(0)
    weights = rng.integers(-127, 128, (FEATURES * 2, LANES), np.int8)
    rows, scores = np.arange(0, FEATURES * 2, 2, np.uint32), np.zeros(LANES, np.int16)
    weights[:, [CUT, LANES - 1]] = 127
    tag, sums = best_tag(weights, rows, scores), weights[rows].sum(0)
    assert scores.tolist() == sums.tolist()
    assert sums[tag] == sums[CUT + 1 : len(TAGS)].max()


def test_words_are_lemmas_with_names_and_phrasal_verbs_apart(reader):
    tokens = tokenise("The children picked it up in Paris, and ate 12 bigger cafe\u0301s.")
    words = reader.words.find(tokens, reader.tagger.tag(tokens))
    found = [words.keys[word] for word in words.ids if word != NO_WORD]
    assert found == ["child\t0", "pick\t1", "paris\tN", "eat\t1", "big\t2", "café\t0"]
    assert [words.keys[word] for word in words.phrasal if word != NO_WORD] == ["pick up\t1"]


def test_compiled_and_plain_lemmas_agree_on_every_rule(shipped, bulk):
    cases = [
        (stem + ending.removeprefix(WHOLE_WORD), kind)
        for kind, rules in shipped.lemmatiser.rules.items()
        for ending in rules
        for stem in ("", "é", "un")
    ]
    forms, kinds = zip(*cases, strict=True)
    lemmas = bulk.lemmas("\n".join(forms) + "\n", np.array(kinds))
    assert lemmas == [shipped.lemmatiser.lemma(*case) for case in cases]


@settings(derandomize=True, deadline=None, database=None, max_examples=200)
@given(form=st.text("aeingdsyé'", max_size=7), kind=st.sampled_from(Inflection))
def test_compiled_and_plain_lemmas_agree_on_any_form(shipped, bulk, form, kind):
    assert bulk.lemmas(f"{form}\n", np.array([kind])) == [shipped.lemmatiser.lemma(form, kind)]
