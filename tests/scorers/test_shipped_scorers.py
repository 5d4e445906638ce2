"""Facts of English, and properties of the blend, on the shipped model."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import pong
from pong.grammar import Pos, inverse, signatures

ORDERINGS = [
    ("dobj", "celebrate", "birthday", "pencil"),
    ("dobj", "drink", "water", "theory"),
    ("dobj_inv", "book", "read", "melt"),
    ("nsubj", "bark", "dog", "table"),
    ("amod", "tea", "hot", "jealous"),
    ("amod_inv", "fragile", "glass", "thunder"),
    ("advmod", "whisper", "softly", "geographically"),
    ("nn", "bottle", "water", "justice"),
    ("prep_of", "flock", "bird", "pencil"),
    ("conj_and", "salt", "pepper", "grammar"),
    ("xcomp", "learn", "swim", "rain"),
    ("prep_with", "cut", "knife", "pillow"),
    ("dobj", "give up", "hope", "ceiling"),
    ("dobj", "run out of", "money", "elbow"),
]


@pytest.fixture(scope="module")
def blend(shipped):
    return pong.make_scorer(shipped)


@pytest.mark.parametrize("name", ["pong", "blend"])
@pytest.mark.parametrize(("relation", "target", "good", "bad"), ORDERINGS)
def test_the_typical_relative_wins(shipped, name, relation, target, good, bad):
    triples = [(relation, target, good), (relation, target, bad)]
    better, worse = pong.score(shipped, pong.make_scorer(shipped, name), triples)
    assert better > np.nan_to_num(worse, nan=-np.inf)


@pytest.mark.parametrize("name", ["dep", "epp", "resnik", "pmi"])
def test_baselines_know_what_can_be_drunk(shipped, name):
    triples = [("dobj", "drink", "wine"), ("dobj", "drink", "theory")]
    wine, theory = pong.score(shipped, pong.make_scorer(shipped, name), triples)
    assert wine > np.nan_to_num(theory, nan=-np.inf)


def test_the_vocabulary_is_large(shipped):
    assert pong.summarise(shipped).lemmas >= 25_000


def test_inflected_and_untidy_words_score_as_their_lemmas(shipped, blend):
    typed = [("dobj", "give", "gift"), ("dobj", " Gave", "GIFTS "), ("dobj", "give", "zzxqy")]
    plain, untidy, unknown = pong.score(shipped, blend, typed)
    assert plain == untidy
    assert np.isnan(unknown)


def test_a_participle_that_is_no_adjective_still_gets_a_score(shipped, blend):
    triples = [("amod", "leaf", "rustling"), ("amod", "leaf", "negotiating")]
    rustling, negotiating = pong.score(shipped, blend, triples)
    assert rustling > negotiating


def test_the_blend_is_comparable_between_targets(shipped, blend):
    triples = [("dobj", "whittle", "stick"), ("dobj", "eat", "democracy")]
    rare_but_right, common_but_wrong = pong.score(shipped, blend, triples)
    assert rare_but_right > common_but_wrong


def test_ranking_finds_what_is_celebrated(shipped, blend):
    target = shipped.vocabulary.find("celebrate", Pos.VERB)
    best = [each.lemma for each in pong.rank(shipped, blend, "dobj", target)]
    assert {"birthday", "anniversary"} <= set(best)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.sampled_from([*pong.TEST_RELATIONS, "prep_in", "prep_with_inv"]), st.integers(0, 2**32))
def test_the_blend_scores_any_pair_alike_from_both_ends(shipped, blend, relation, seed):
    rng = np.random.default_rng(seed)
    target, relative = (rng.choice(shipped.vocabulary.attested(p)) for p in signatures(relation)[0])
    score = blend.score(relation, target, np.array([relative]))[0]
    mirrored = blend.score(inverse(relation), relative, np.array([target]))[0]
    shares = blend.shares(relation, target, np.array([relative]))
    assert mirrored == pytest.approx(score, abs=1e-3)
    assert sum(shares.values())[0] == pytest.approx(score, abs=1e-3)


def test_scoring_many_relatives_agrees_with_scoring_a_few(shipped, blend):
    target, nouns = shipped.vocabulary.find("peel", Pos.VERB), shipped.vocabulary.attested(Pos.NOUN)
    few = blend.score("dobj", target, nouns[::1000])
    assert blend.score("dobj", target, nouns)[::1000] == pytest.approx(few, abs=1e-3)
