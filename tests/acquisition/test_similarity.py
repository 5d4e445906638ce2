import subprocess
import sys

import numpy as np
import pytest

import pong
from pong.acquisition.similarity import DIVERGENCES


@pytest.fixture(scope="module")
def similarity(shipped):
    return pong.Similarity(shipped)


@pytest.mark.parametrize(
    ("word", "alike", "other"),
    [
        ("hot", "warm", "cold"),
        ("buy", "purchase", "sell"),
        ("huge", "enormous", "tiny"),
        ("cup", "mug", "coffee"),
        ("car", "truck", "road"),
        ("quickly", "rapidly", "slowly"),
    ],
)
def test_synonyms_beat_opposites_and_associates(similarity, word, alike, other):
    assert similarity.between(word, alike) > similarity.between(word, other)


def test_the_default_measure_is_symmetric_and_greatest_for_the_word_itself(shipped, similarity):
    words = [shipped.readings(text)[0] for text in ("big", "small", "tiny", "dog", "buy", "sell")]
    scores = np.array([similarity.scores(word, words) for word in words])
    assert scores == pytest.approx(scores.T, abs=1e-5)
    assert scores.diagonal().tolist() == scores.max(1).tolist()
    assert len(similarity.scores(words[0], [])) == 0


def test_neighbours_are_in_order_and_keep_to_a_mask(shipped, similarity):
    word = shipped.readings("reluctant")[0]
    found = similarity.neighbours(word, 8)
    assert "unwilling" in [each.lemma for each in found]
    assert [each.score for each in found] == sorted((each.score for each in found), reverse=True)
    among = np.ones(len(shipped.vocabulary), bool)
    among[found[0].word] = False
    assert found[0] not in similarity.neighbours(word, 8, among)


@pytest.mark.parametrize("measure", [name for name in pong.MEASURES if name != "kl"])
def test_every_measure_puts_a_cat_nearer_to_a_dog_than_a_theorem(shipped, measure):
    similarity, sign = pong.Similarity(shipped, measure), -1 if measure in DIVERGENCES else 1
    assert sign * similarity.between("dog", "cat") > sign * similarity.between("dog", "theorem")


@pytest.mark.parametrize("measure", ["blend", "skew"])
def test_a_small_model_has_neighbours_too(tiny, measure):
    word = int(tiny.counts.totals("dobj_inv").argmax())
    assert len(pong.Similarity(tiny, measure).neighbours(word, 3)) == 3


def test_pairs_come_out_with_a_score_last(run_pong, tmp_path):
    file = tmp_path / "pairs.tsv"
    file.write_text("id\ttarget\trelative\n1\tSofas\tcouch\n2\tsofa\tidea\n3\tsofa\tqqqq\n")
    header, *rows = (
        line.split("\t") for line in run_pong("similar", "--pairs", file).stdout.splitlines()
    )
    assert header == ["id", "target", "relative", "score"]
    assert float(rows[0][3]) > float(rows[1][3])
    assert rows[2] == ["3", "sofa", "qqqq", ""]


def test_the_command_lists_neighbours_or_says_why_not(run_pong):
    assert "\npurchase\t" in run_pong("similar", "bought", "--top", 3).stdout
    assert "receive" in run_pong("similar", "receivv").stderr
    run_pong("similar", status=2)


def test_the_default_measure_needs_no_scipy():
    code = (
        "import sys, pong; model = pong.open_model();"
        "pong.Similarity(model).neighbours(model.readings('dog')[0]);"
        "sys.exit('scipy' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
