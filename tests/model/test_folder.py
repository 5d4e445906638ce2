import json
import shutil

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import pong
from pong.model.arrays import dequantise, quantise
from pong.model.cache import cached
from pong.model.manifest import FORMAT
from pong.model.pairs import Pairs, PairTable, pack_pairs, unpack_pairs


@pytest.fixture
def folder(tiny, tmp_path):
    return shutil.copytree(tiny.folder, tmp_path / "model")


def edit_manifest(folder, change):
    fields = json.loads((folder / "manifest.json").read_bytes())
    change(fields)
    (folder / "manifest.json").write_text(json.dumps(fields))


def counts_file(folder):
    return next(folder.glob("counts-*"))


HARMS = {
    "There is no model in": shutil.rmtree,
    "is missing": lambda folder: counts_file(folder).unlink(),
    "has changed": lambda folder: counts_file(folder).write_bytes(b"cut short"),
    "manifest.json cannot be read": lambda folder: (folder / "manifest.json").write_text("{"),
    "upgrade WordPong": lambda folder: edit_manifest(folder, lambda m: m.update(format=FORMAT + 1)),
    "it has no words": lambda folder: edit_manifest(folder, lambda m: m["parts"].pop("words")),
    "is damaged": lambda folder: edit_manifest(
        folder, lambda m: m["parts"]["words"].update(file="../words.npz")
    ),
}


@pytest.mark.parametrize("message", HARMS)
def test_a_missing_damaged_or_newer_model_gets_one_sentence(folder, run_pong, message):
    HARMS[message](folder)
    result = run_pong("rank", "eat", "dobj", "--model", folder, status=1)
    (line,) = result.output.splitlines()
    assert message in line
    assert str(folder) in line


def test_a_damaged_cache_is_made_again(tmp_path, monkeypatch):
    monkeypatch.setenv("PONG_CACHE", str(tmp_path))
    assert cached("t", ["a"], lambda: {"x": np.arange(99)})["x"][-1] == 98
    assert cached("t", ["a"], pytest.fail)["x"][-1] == 98
    next(tmp_path.rglob("x.npy")).write_bytes(b"")
    assert cached("t", ["a"], lambda: {"x": np.arange(5)})["x"][-1] == 4


def test_a_cache_that_cannot_be_written_names_the_remedy(tiny, tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("PONG_CACHE", str(tmp_path / "file"))
    with pytest.raises(pong.ModelError, match="set PONG_CACHE"):
        pong.open_model(tiny.folder)


def test_quantised_values_are_within_half_a_step():
    matrix = np.random.default_rng(0).uniform(-1, 1, (5, 3))
    assert dequantise(quantise("m", matrix, 0.02), "m") == pytest.approx(matrix, abs=0.0101)


words = st.sampled_from([0, 1, 2, 255, 256, 65_536, 69_999])


@settings(derandomize=True, deadline=None, database=None, max_examples=50)
@given(st.dictionaries(st.tuples(words, words), st.floats(1, 8e6)))
def test_stored_pairs_come_back_in_both_directions(counts):
    cells = sorted(counts)
    targets, relatives = np.array(cells, int).reshape(-1, 2).T
    pairs = Pairs(targets, relatives, np.array([counts[c] for c in cells]), np.arange(len(cells)))
    table = PairTable(unpack_pairs(pack_pairs([("amod", pairs), ("dobj", pairs)], 70_000)), 70_000)
    assert table.pair_count("dobj") == table.pair_count("dobj_inv") == len(cells)
    for span, (head, dependent) in enumerate(cells):
        count = pytest.approx([counts[head, dependent]], rel=0.04)
        assert table.counts("dobj", head, np.array([dependent])) == count
        assert table.counts("dobj_inv", dependent, np.array([head])) == count
        assert table.span("dobj_inv", dependent, head) == span
