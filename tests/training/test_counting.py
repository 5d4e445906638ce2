import gzip
from collections import Counter

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pong.training import count as counting
from pong.training import counts as folders
from pong.training.counts import FILES, merge
from pong.training.parallel import run_shards
from pong.training.reader import Reader
from pong.training.summing import merge_sorted, sum_by_key

quick = settings(derandomize=True, deadline=None, database=None)


def contents(counts):
    return {name: (counts.folder / name).read_bytes() for name in FILES}


@pytest.fixture
def count(tiny, tmp_path):
    reader = Reader.of(tiny)
    return lambda paths, out, **options: counting.count(paths, tmp_path / out, reader, **options)


@pytest.fixture
def halves(tiny_data, tmp_path):
    documents = (tiny_data / "text.txt").read_text().split("\n\n")
    (tmp_path / "a.txt").write_text("\n\n".join(documents[:70]))
    (tmp_path / "b.gz").write_bytes(gzip.compress("\n\n".join(documents[70:]).encode()))
    return [tmp_path / "a.txt", tmp_path / "b.gz"]


def test_counts_are_the_same_whatever_the_workers_shards_and_files(count, tiny_data, halves):
    text = [tiny_data / "text.txt"]
    whole = contents(count(text, "whole"))
    assert contents(count(halves, "halves")) == whole
    for workers in (1, 3):
        assert contents(count(text, "out", workers=workers, shard_size=500)) == whole


def test_a_text_of_one_shard_is_shared_between_two_workers(count, tiny_data, monkeypatch):
    text, sizes, count_shard = tiny_data / "text.txt", [], counting.count_shard
    monkeypatch.setattr(
        counting, "count_shard", lambda *job: sizes.append(len(job[0])) or count_shard(*job)
    )
    count([text], "out", shard_size=text.stat().st_size)
    assert sizes == pytest.approx([text.stat().st_size / 2] * 2, rel=0.05)


@pytest.mark.parametrize("room", [0, 10**6], ids=["words streamed", "words in memory"])
def test_merging_equals_counting_together(count, halves, tmp_path, monkeypatch, room):
    together = contents(count(halves, "both"))
    monkeypatch.setattr(folders, "_WORD_BYTES_IN_MEMORY", room)
    monkeypatch.setattr(folders, "_ROWS_IN_MEMORY", 20)
    apart = [count([path], f"{path.stem}-counts") for path in halves]
    assert contents(merge(apart, tmp_path / "merged")) == together


def test_merging_drops_the_rarest_words_beyond_a_limit(count, tiny_data, tmp_path):
    counts = count([tiny_data / "text.txt"], "all")
    merged = merge([counts], tmp_path / "merged", most_words=10)
    assert sorted(merged.uses()[:, 0]) == sorted(counts.uses()[:, 0])[-10:]
    assert "want\t1" in merged.words()


def test_an_ngram_counts_as_often_as_it_occurred(shipped, counted_pairs, tmp_path):
    (tmp_path / "once").write_text("celebrated the birthday\t1\n")
    (tmp_path / "often").write_text("celebrated the birthday\t1999,400,2\t2000,600,3\n")
    once, often = (counted_pairs(tmp_path / name, model=shipped) for name in ("once", "often"))
    assert 0.5 < once["dobj", "celebrate", "birthday"] <= 1
    assert often == pytest.approx({pair: 1000 * count for pair, count in once.items()})


def test_the_shipped_patterns_find_relations_and_stop_at_a_sentence(
    shipped, counted_pairs, tmp_path
):
    (tmp_path / "a").write_text("The hungry girl ate a slice of cake. Doors were opened quietly.")
    counts = counted_pairs(tmp_path / "a", model=shipped)
    assert {pair for pair, count in counts.items() if count > 0.5} == {
        ("amod", "girl", "hungry"),
        ("nsubj", "eat", "girl"),
        ("dobj", "eat", "slice"),
        ("prep_of", "slice", "cake"),
        ("dobj", "open", "door"),
        ("advmod", "open", "quietly"),
    }
    assert not any({"cake", "door"} <= set(pair) for pair in counts)


keys = st.one_of(st.integers(0, 9), st.integers(0, 2**62))
rows = st.lists(st.tuples(keys, st.one_of(st.integers(0, 9), st.integers(0, 2**50))))


def summed(pairs):
    return sum_by_key(*np.array(pairs, np.int64).reshape(-1, 2).T.copy())


@quick
@given(st.lists(rows, max_size=4))
def test_summing_in_blocks_and_merging_equals_summing_in_python(groups):
    expected = Counter()
    for key, weight in (row for group in groups for row in group):
        expected[key] += weight
    streams = [
        iter([(keys[at : at + 2], weights[at : at + 2]) for at in range(0, len(keys), 2)])
        for keys, weights in map(summed, groups)
    ]
    merged = [row for block in merge_sorted(streams) for row in zip(*block, strict=True)]
    assert merged == sorted(expected.items())


def test_workers_keep_order_and_read_little_ahead():
    jobs = iter(range(100))
    results = run_shards(str, jobs, workers=2)
    assert [next(results), next(results)] == ["0", "1"]
    assert next(jobs) == 4
    results.close()
