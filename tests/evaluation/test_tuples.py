from collections import Counter

import numpy as np
import pytest

import pong
from pong.evaluation.triples import Triples
from pong.grammar import Pos


@pytest.fixture(scope="module")
def held_out(shipped):
    """How often each object goes with each verb, and each noun occurs, in the test documents."""
    triples = Triples.from_arrays(shipped.part("heldout"))
    lemmas, common = triples.lemmas, (triples.pos == Pos.NOUN) & ~triples.named
    rows = zip(*triples.of("dobj"), strict=True)
    objects = {(lemmas[v], lemmas[n]): count for v, n, count in rows if common[n]}
    return objects, {lemmas[n]: triples.frequency[n] for n in np.flatnonzero(common)}


def test_the_papers_rules_hold(shipped, held_out):
    objects, frequency = held_out
    tuples = pong.draw_tuples(shipped, ["dobj"], seed=3)
    assert all((t.target, t.relative) in objects for t in tuples)
    assert not any((t.target, t.distracter) in objects for t in tuples)
    assert all(15 <= frequency[t.distracter] <= 1500 for t in tuples)
    bands = Counter(band for _, band in {(t.target, t.band) for t in tuples})
    assert bands == dict.fromkeys(pong.BANDS[1:], 20)


def test_a_seed_fixes_the_draw(shipped):
    first, again, other = (pong.draw_tuples(shipped, ["amod_inv"], 20, seed) for seed in (1, 1, 2))
    assert first == again != other


def test_matched_distracters_defeat_the_frequency_baseline(shipped):
    def recall(protocol):
        tuples = pong.draw_tuples(shipped, ["dobj", "amod", "nn", "dobj_inv"], 200, 5, protocol)
        results = pong.evaluate(shipped, tuples, ["frequency", "blend"]).results
        return results["frequency"].average.recall, results["blend"].average.recall

    (paper, _), (matched, blend) = recall("paper"), recall("matched")
    assert paper > 0.6 > matched
    assert blend > 0.75


def test_a_relation_with_no_triples_is_named(shipped):
    with pytest.raises(pong.InputError, match="prep_under"):
        pong.draw_tuples(shipped, ["prep_under"])
