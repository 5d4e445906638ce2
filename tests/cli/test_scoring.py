import csv
import io
import json

import pytest

import pong


def rows(result):
    return list(csv.DictReader(io.StringIO(result.stdout), delimiter="\t"))


@pytest.mark.parametrize("scorer", ["blend", "pong"])
def test_rank_lists_relatives_and_distracters_with_their_patterns(run_pong, scorer):
    table = rows(run_pong("rank", "celebrate", "dobj", "--explain", "--scorer", scorer))
    by_word = {row["relative"]: row for row in table}
    assert by_word["birthday"]["kind"] == "plausible"
    assert by_word["birthday"]["pattern"].endswith("NN:birthday")
    assert [row["count"] for row in table if row["kind"] == "distracter"] == ["0"] * 10


def test_an_unknown_word_is_a_note_and_an_unknown_relation_an_error(run_pong):
    result = run_pong("rank", "recieve", "dobj")
    assert rows(result) == []
    assert "receive" in result.stderr
    failed = run_pong("rank", "eat", "object", status=1)
    assert "not a relation" in failed.stderr


def test_score_keeps_the_rows_and_adds_a_column(run_pong, tmp_path):
    (path := tmp_path / "pairs.tsv").write_text(
        'id\trelation\ttarget\trelative\n007\tdobj\teat\tcake\n"a\tb"\tdobj\teat\tzzxqy\n9\tdobj\n'
    )
    result = run_pong("score", path)
    first, second = rows(result)
    assert list(first) == ["id", "relation", "target", "relative", "score"]
    assert (first["id"], second["id"], second["score"]) == ("007", "a\tb", "")
    assert float(first["score"]) > 5
    assert "Line 4" in result.stderr


def test_evaluate_reports_four_scorers_as_json(run_pong, tmp_path):
    (path := tmp_path / "tuples.tsv").write_text(
        "relation\ttarget\trelative\tdistracter\n"
        "dobj\tdrink\twater\ttheory\ndobj\tzzxqy\twater\ttheory\namod\tday\tsunny\twooden\n"
    )
    report = json.loads(run_pong("evaluate", "--tuples", path, "--json").stdout)
    assert list(report) == list(pong.DEFAULT_SCORERS)
    assert list(report["blend"]) == ["amod", "dobj", "average"]
    assert [report["blend"]["average"][name] for name in pong.METRICS[:3]] == [1, 0.75, 0.75]


def test_evaluate_correlates_with_ratings(run_pong, tmp_path):
    (path := tmp_path / "ratings.tsv").write_text(
        "relation\ttarget\trelative\trating\n"
        "dobj\teat\tbread\t9\ndobj\teat\tgrass\t6\ndobj\teat\tgrammar\t1\n"
    )
    report = json.loads(
        run_pong("evaluate", "--ratings", path, "--scorer", "blend", "--json").stdout
    )
    assert report["blend"]["dobj"]["spearman"] == pytest.approx(1)
