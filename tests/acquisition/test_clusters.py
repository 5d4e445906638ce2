import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import pdist, squareform

import pong
from pong.acquisition.clusters import average_link
from pong.resources import listed


@pytest.fixture(scope="module")
def group(shipped):
    clusters, vocabulary = pong.Clusters(shipped), shipped.vocabulary

    def group(text, weights=None):
        words = [vocabulary.find(lemma, pong.Pos.NOUN) for lemma in text.split()]
        found = clusters.group(words, weights)
        return {each.label: [vocabulary.lemmas[word] for word in each.words] for each in found}

    return group


def test_what_is_celebrated_falls_into_days_and_successes(group):
    assert group("birthday victory anniversary success") == {
        "special days": ["birthday", "anniversary"],
        "success": ["victory", "success"],
    }


def test_the_two_banks_part(group):
    assert list(group("river loan stream money").values()) == [
        ["river", "stream"],
        ["loan", "money"],
    ]


def test_the_heaviest_comes_first_and_a_lone_word_names_itself(group):
    found = group("sparrow eagle theorem", [1, 2, 9])
    assert list(found.items()) == [("theorem", ["theorem"]), ("birds", ["eagle", "sparrow"])]
    assert group("") == {}


def test_every_class_in_the_labels_is_in_the_shipped_wordnet(shipped):
    wordnet = shipped.wordnet
    categories = set(map(wordnet.category, range(len(wordnet))))
    for line in listed(pong.bundled("seeds") / "group-labels.tsv"):
        for name in set(line.split("\t")[1].split()) - categories:
            lemma, kind, number = name.split(".")
            word = shipped.vocabulary.find(lemma, pong.Pos("nvar".index(kind)))
            assert len(wordnet.senses(word)) >= int(number), name


@settings(derandomize=True, max_examples=40, deadline=None, database=None)
@given(st.integers(0, 2**32), st.integers(2, 12), st.floats(0.1, 0.9))
def test_average_link_agrees_with_scipy(seed, size, reach):
    distances = pdist(np.random.default_rng(seed).random((size, 2)))
    flat = fcluster(linkage(distances, "average"), reach, "distance")
    expected = sorted(np.flatnonzero(flat == each).tolist() for each in set(flat))
    assert sorted(average_link(-squareform(distances), -reach)) == expected


def test_the_command_groups_relatives_or_neighbours(run_pong):
    rows = run_pong("clusters", "celebrate", "dobj").stdout.splitlines()
    assert [("birthday" in row, "victory" in row) for row in rows[1:]].count((True, False)) == 1
    assert "puppy" in run_pong("clusters", "dog").stdout
    assert run_pong("clusters", "qqqq").stdout == "label\tshare\twords\n"
