"""Each scorer on the counts in conftest.py."""

from math import exp, log, log2, nan, sqrt

import numpy as np
import pytest
from scipy import sparse

from pong.acquisition.contexts import log_likelihood_ratios
from pong.scorers.epp import discrimination, ngcm
from pong.scorers.latent import em_step, fit_clusters, fit_topics


def about(expected, tolerance=1e-4):
    return pytest.approx(expected, abs=tolerance, nan_ok=True)


def test_dep_is_the_share_of_the_targets_triples(scores):
    assert scores("dep", "dobj", "read", "book letter apple") == about([4 / 6, 2 / 6, nan])
    assert scores("dep", "dobj_inv", "apple", "eat peel read") == about([4 / 5, 1 / 5, nan])


def test_pong_spills_a_share_of_each_count_into_other_relations(scores):
    # read has 6 objects, and 8 nouns in any relation. Half of each of those spills.
    whole = 6 + 8 / 2
    expected = [(4 + 2) / whole, (2 + 1) / whole, 1 / whole, nan]
    assert scores("pong", "dobj", "read", "book letter apple pear") == about(expected)


def test_frequency_ignores_the_target(scores):
    assert scores("frequency", "dobj", "read", "apple book plum") == about([5, 4, 1])


def test_pmi_ignores_the_relation(scores):
    # Of 36 pairs counted both ways, read is in 8, apple in 7 and book in 4.
    expected = [log2(2 * 36 / (8 * 7)), log2(4 * 36 / (8 * 4)), nan]
    assert scores("pmi", "dobj", "read", "apple book pear") == about(expected)
    assert scores("pmi", "nsubj", "read", "apple book pear") == about(expected)


def test_resnik_gives_an_unseen_noun_the_association_of_its_class(scores):
    # A noun's count is shared by its two classes. Of 16 objects, 10 are fruit, 5 apples, 4 pears.
    fruit = 0.5 * log2(0.5 / (5 / 16))
    strength = fruit + 0.25 * log2(0.25 / (2.5 / 16)) + 0.25 * log2(0.25 / (2 / 16))
    assert scores("resnik", "dobj", "eat", "plum book") == about([fruit / strength, 0])


def test_ngcm_falls_with_the_distance_between_unit_vectors():
    assert ngcm(np.array([1.0, 0.0, -1.0])).tolist() == about([1, exp(-sqrt(2)), exp(-2)])


def test_a_relative_in_many_contexts_weighs_little():
    assert discrimination(np.array([1, 10]), 10).tolist() == about([log(10), 0])


def test_log_likelihood_ratio_of_a_two_by_two_table():
    ratios = log_likelihood_ratios(sparse.csr_array([[3.0, 1.0], [1.0, 3.0]])).toarray()
    g_squared = 2 * (2 * 3 * log(3 / 2) + 2 * 1 * log(1 / 2))
    assert ratios.ravel().tolist() == about([g_squared, 0, 0, g_squared])


def test_epp_is_the_weighted_mean_similarity_to_the_seen_relatives(scores):
    # book and letter occur only with read, so they share one vector, at right angles to pear's.
    assert scores("epp", "dobj", "read", "book letter pear") == about([1, 1, exp(-sqrt(2))], 0.01)
    plum, book = scores("epp", "dobj", "eat", "plum book")
    assert plum > book


def test_one_step_of_em():
    counts = sparse.csr_array([[3.0, 1.0]])
    heads, dependents = em_step(counts, np.array([[0.5, 0.5]]), np.array([[0.8, 0.2], [0.2, 0.8]]))
    # The first class explains 0.8 of the 3, and 0.2 of the 1.
    assert heads.ravel().tolist() == about([2.6 / 4, 1.4 / 4])
    assert dependents.ravel().tolist() == about([2.4 / 2.6, 0.6 / 1.4, 0.2 / 2.6, 0.8 / 1.4])


@pytest.mark.parametrize("fit", [fit_clusters, fit_topics])
def test_hidden_classes_fill_in_an_unseen_pair(fit):
    counts = np.kron(np.eye(2), np.full((4, 4), 20.0))
    counts[0, 1] = 0
    heads, dependents = fit(sparse.csr_array(counts), 2)
    joint = heads @ dependents.T
    assert joint.sum() == about(1)
    assert joint[0, 1] > 5 * joint[0, 5]


@pytest.mark.parametrize("name", ["rooth", "lda"])
def test_hidden_classes_give_probabilities_in_both_directions(scores, name):
    assert np.nansum(scores(name, "dobj", "eat", "apple pear book letter plum")) == about(1)
    assert np.nansum(scores(name, "dobj_inv", "apple", "eat read peel")) == about(1)
    assert scores(name, "xcomp", "eat", "read") == about([nan])
