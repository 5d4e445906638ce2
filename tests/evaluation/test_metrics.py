from math import nan

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

import pong
from pong.evaluation.disambiguation import paired_tests, tally
from pong.evaluation.metrics import Outcome, outcomes
from pong.evaluation.ratings import spearman


def result(scores_by_relation):
    rows = [(r, *pair) for r, pairs in scores_by_relation.items() for pair in pairs]
    tuples = [pong.Tuple(row[0], f"t{at}", "r", "d") for at, row in enumerate(rows)]
    return tally(tuples, *np.array([row[1:] for row in rows], float).T)


def test_the_tie_rule():
    found = outcomes(np.array([2, 1, 1, nan, 1, nan]), np.array([1, nan, 2, 1, 1, nan]))
    assert found.tolist() == [
        Outcome.RIGHT,
        Outcome.RIGHT,
        Outcome.DISTRACTER_PREFERRED,
        Outcome.ONLY_DISTRACTER_SCORED,
        Outcome.TIE,
        Outcome.NEITHER_SCORED,
    ]


def test_the_four_metrics_and_the_errors():
    found = result({"dobj": [(2, 1), (1, nan), (3, 1), (1, 2), (nan, nan)]})
    metrics = found.relations["dobj"]
    assert (metrics.precision, metrics.coverage, metrics.recall) == pytest.approx((0.75, 0.8, 0.6))
    assert metrics.f_score == pytest.approx(2 * 0.75 * 0.6 / 1.35)
    assert found.errors["neither scored"] == found.errors["distracter preferred"] == 1


def test_the_average_is_over_covered_relations_not_tuples():
    found = result({"dobj": [(2, 1)] * 9, "nn": [(1, 2)], "amod": [(nan, nan)]})
    assert found.average.precision == 0.5
    assert found.average.coverage == 1


def test_the_interval_is_about_that_of_a_proportion():
    low, high = result({"dobj": [(2, 1)] * 320 + [(1, 2)] * 80}).average.intervals["recall"]
    assert (low, high) == pytest.approx((0.8 - 0.039, 0.8 + 0.039), abs=0.008)


def test_the_t_test_pairs_relations():
    right = {"first": [9, 7, 8], "second": [6, 6, 3]}
    results = {
        name: result(
            {r: [(2, 1)] * n + [(1, 2)] * (10 - n) for r, n in zip("abc", each, strict=True)}
        )
        for name, each in right.items()
    }
    tests = {test.metric: test for test in paired_tests(results)}
    assert tests["recall"].p == pytest.approx(stats.ttest_rel(*right.values()).pvalue)
    assert tests["coverage"].p is None


def test_unscored_pairs_come_last_in_a_correlation():
    found = spearman(np.array([nan, -5, 2, 3]), np.array([1, 2, 3, 4]))
    assert (found.spearman, found.coverage) == pytest.approx((1, 0.75))
    assert spearman(np.full(5, nan), np.arange(5)).spearman is None


def test_the_papers_table_is_whole():
    figures = pong.paper_figures()
    assert set(figures["pong"]) == {*pong.TEST_RELATIONS, "average"}
    mean = np.mean([figures["pong"][relation]["f_score"] for relation in pong.TEST_RELATIONS])
    assert mean == pytest.approx(figures["pong"]["average"]["f_score"], abs=0.001)


SCORE = st.sampled_from([nan, 0.0, 1.0, 2.0])


@settings(derandomize=True, max_examples=50, deadline=None)
@given(st.lists(st.tuples(SCORE, SCORE), min_size=1, max_size=20))
def test_swapping_the_words_keeps_coverage_and_flips_precision(pairs):
    straight, swapped = (result({"dobj": p}).average for p in (pairs, [x[::-1] for x in pairs]))
    assert straight.coverage == swapped.coverage == pytest.approx(straight.recall + swapped.recall)
