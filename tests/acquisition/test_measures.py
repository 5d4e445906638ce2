import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.spatial.distance import jensenshannon

from pong.acquisition import measures

X, Y = np.array([1, 1, 1, 1, 0, 0], bool), np.array([0, 0, 1, 1, 1, 0], bool)
P, Q = np.array([0.5, 0.5, 0.0]), np.array([0.25, 0.25, 0.5])

distributions = (
    st.lists(st.integers(0, 50), min_size=6, max_size=6)
    .filter(any)
    .map(lambda counts: np.array(counts) / sum(counts))
)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("matching", 2),
        ("dice", 4 / 7),
        ("jaccard", 2 / 5),
        ("overlap", 2 / 3),
        ("cosine", 2 / 12**0.5),
    ],
)
def test_binary_measures_follow_their_definitions(name, value):
    assert getattr(measures, name)(X, Y) == pytest.approx(value)


def test_divergences_follow_their_definitions():
    assert measures.kl(P, Q) == pytest.approx(1)
    assert measures.kl(Q, P) == math.inf
    assert measures.skew(Q, P) == pytest.approx(math.log2(0.25 / 0.4975) / 2 + math.log2(100) / 2)
    assert measures.jensen_shannon(P, Q) == pytest.approx(jensenshannon(P, Q, base=2) ** 2)
    assert measures.l1(P, Q) == pytest.approx(1)


@settings(derandomize=True, max_examples=60, deadline=None, database=None)
@given(distributions, distributions)
def test_the_measures_keep_their_known_order(p, q):
    x, y, slack = p > 0, q > 0, 1e-9
    rising = [f(x, y) for f in (measures.jaccard, measures.dice, measures.cosine, measures.overlap)]
    assert np.diff([0, *rising, 1]).min() >= -slack
    assert -slack <= measures.skew(p, q) <= measures.kl(p, q) + slack
    assert -slack <= measures.jensen_shannon(p, q) <= measures.l1(p, q) / 2 + slack
    assert measures.jensen_shannon(p, q) == pytest.approx(measures.jensen_shannon(q, p))
