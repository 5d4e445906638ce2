import json
import shutil
import subprocess
import sys

import pytest

import pong
from pong.training import stages

SCIENCE = (
    "The worker calibrated the spectrometer. The teacher calibrated the spectrometer.\n" * 6
    + "The worker calibrated the thermometer. The girl ate the mango.\n" * 2
)
NEW_WORDS = "We zorbled the quibbet. " * 3 + "They ate the snarfle. " * 8
# Says when it is about to replace the manifest, with the new parts in place, and waits there.
STALLED_BUILD = """
import os, sys, pong.cli
def stall(event, arguments):
    if event == "os.rename" and os.fspath(arguments[1]).endswith("manifest.json"):
        print("stalled", flush=True)
        sys.stdin.read()
sys.addaudithook(stall)
pong.cli.main()
"""


def objects(folder, verb, scorer=None, top=2):
    model = pong.open_model(folder)
    target = model.resolve_target("dobj", verb)
    if target is None:
        return None
    ranked = pong.rank(model, pong.make_scorer(model, scorer), "dobj", target, top)
    return [each.lemma for each in ranked]


def count_of(folder, verb, noun):
    model = pong.open_model(folder)
    target, relative = model.resolve("dobj", verb, noun)
    relatives, counts = model.counts.row("dobj", target)
    return counts[relatives == relative].sum()


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


@pytest.fixture
def text(tmp_path):
    (tmp_path / "science").mkdir()
    (tmp_path / "science" / "book.txt").write_text(SCIENCE)
    return tmp_path / "science"


@pytest.fixture
def mine(tiny, tmp_path):
    return shutil.copytree(tiny.folder, tmp_path / "mine")


@pytest.fixture(scope="module")
def own(shipped, tmp_path_factory, run_pong):
    """A model of one's own text, on the shipped tagger and patterns."""
    folder = tmp_path_factory.mktemp("own")
    (folder / "book.txt").write_text(SCIENCE + NEW_WORDS)
    run_pong("build", folder / "book.txt", "--out", folder / "model")
    return folder / "model"


def test_a_recipe_gives_a_model_that_knows_its_text_and_names_its_sources(tiny, run_pong):
    assert objects(tiny.folder, "celebrate", top=3) == ["birthday", "wedding", "holiday"]
    assert {"prep_in", "prep_in_inv"} < set(tiny.relations)
    sources = [(each.name, each.role, each.licence) for each in tiny.manifest.sources]
    assert sources == [("Tiny text", "text", "MIT"), ("Tiny treebank", "treebank", "MIT")]
    assert tiny.manifest.settings["tagger"]["epochs"] == 6
    explained = run_pong("rank", "celebrate", "dobj", "--explain", "--model", tiny.folder)
    assert "VBD:celebrate DT NN:birthday" in explained.stdout


def test_a_build_resumes_and_gives_the_same_bytes(tiny, tiny_data, tmp_path, run_pong, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    command = ["build", "--recipe", tiny_data / "recipe.toml", "--out", tmp_path, "--workers", 2]
    with monkeypatch.context() as patch:
        patch.setattr(stages, "choose_vocabulary", interrupt)
        assert "Stage: count" in run_pong(*command, status=1).stderr
    assert run_pong(*command).stderr.startswith("Stage: table")
    assert contents(tmp_path) == contents(tiny.folder)


def test_a_work_folder_repeats_only_the_stages_whose_inputs_changed(mine, text, tmp_path, run_pong):
    def stages_run(*more):
        where = ["--out", tmp_path / "out", "--work", tmp_path, "--model", mine]
        lines = run_pong("build", text, *where, *more).stderr.splitlines()
        return [line.removeprefix("Stage: ") for line in lines[:-1]]

    assert stages_run() == ["count", "table"]
    assert stages_run() == []
    assert stages_run("--weight", 2) == ["table"]
    (text / "book.txt").write_text(SCIENCE * 2)
    assert stages_run() == ["count", "table"]


@pytest.mark.parametrize("scorer", [None, "pong"])
def test_a_model_of_ones_own_text_knows_that_text_alone(own, scorer):
    assert objects(own, "calibrate", scorer) == ["spectrometer", "thermometer"]
    assert objects(own, "zorble", scorer, top=1) == ["quibbet"]
    assert set(objects(own, "eat", scorer)) == {"snarfle", "mango"}
    assert objects(own, "celebrate", scorer) is None


def test_the_commands_work_on_ones_own_text(own, run_pong, tmp_path):
    (tmp_path / "rows.tsv").write_text(
        "relation\ttarget\trelative\ndobj\tzorble\tquibbet\ndobj\tzorble\tmango\ndobj\teat\tpie\n"
    )
    rows = run_pong("score", tmp_path / "rows.tsv", "--model", own).stdout.splitlines()
    seen, unseen, unknown = (row.split("\t")[-1] for row in rows[1:])
    assert float(seen) > float(unseen)
    assert unknown == ""
    assert "plausible\tquibbet" in run_pong("rank", "zorble", "dobj", "--model", own).stdout
    asked = run_pong("questions", "calibrate", "zorble", "celebrate", "--json", "--model", own)
    answers = [json.loads(line) for line in asked.stdout.splitlines()]
    assert [bool(each["questions"] or each["reason"]) for each in answers] == [True] * 3


def test_adding_in_place_keeps_the_old_words_and_ranks_the_new(tiny, mine, text, run_pong):
    in_use = pong.open_model(mine)
    run_pong("build", text, "--add", "--model", mine, "--out", mine)
    model = pong.open_model(mine)
    assert model.vocabulary.lemmas[: len(tiny.vocabulary)] == tiny.vocabulary.lemmas
    assert count_of(mine, "eat", "cake") == count_of(tiny.folder, "eat", "cake")
    assert objects(mine, "eat", top=4) == ["cake", "banana", "carrot", "mango"]
    assert [each.name for each in model.manifest.sources][:2] == ["science", "Tiny text"]
    assert len(contents(mine)) == len(contents(tiny.folder))
    assert in_use.counts.totals("dobj").sum() == tiny.counts.totals("dobj").sum()


@pytest.mark.parametrize("scorer", [None, "pong"])
def test_adding_to_a_model_of_ones_own_text(own, tmp_path, run_pong, scorer):
    (tmp_path / "more").write_text("We zorbled the quibbet. " + "We zorbled the frindle. " * 9)
    out = tmp_path / "out"
    run_pong("build", tmp_path / "more", "--add", "--weight", 3, "--model", own, "--out", out)
    twice = 2 * count_of(own, "zorble", "quibbet")
    assert count_of(out, "zorble", "quibbet") == pytest.approx(twice, rel=0.08)
    assert objects(out, "zorble", scorer) == ["frindle", "quibbet"]
    assert objects(out, "celebrate", scorer) is None


def test_a_model_inside_the_text_folder_is_not_taken_for_text(tiny, text, run_pong):
    command = ["build", text, "--out", text / "model", "--model", tiny.folder]
    run_pong(*command)
    first = contents(text / "model")
    run_pong(*command)
    assert contents(text / "model") == first


def test_a_killed_build_leaves_the_model_whole_and_shuts_others_out(tiny, mine, text, run_pong):
    command = ["build", text, "--add", "--model", mine, "--out", mine]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", STALLED_BUILD, *command], **pipes) as build:
        try:
            assert build.stdout.readline().strip() == b"stalled"
            assert "Another build is using" in run_pong(*command, status=1).stderr
        finally:
            build.kill()
    assert pong.open_model(mine).manifest == tiny.manifest
    assert not pong.open_model(mine).readings("mango")
    assert "Stage" not in run_pong(*command).stderr
    assert count_of(mine, "eat", "mango") == pytest.approx(2, rel=0.1)
    assert len(contents(mine)) == len(contents(tiny.folder))


@pytest.mark.parametrize(
    ("content", "more", "message"),
    [
        ("", [], "no text to count"),
        ("1 2 3 . ! ?", ["--add"], "no words to learn from"),
        (SCIENCE, ["--weight", "nan"], "weight must be"),
    ],
    ids=["empty", "no words", "bad weight"],
)
def test_bad_input_leaves_the_model_alone(tiny, mine, text, run_pong, content, more, message):
    (text / "book.txt").write_text(content)
    result = run_pong("build", text, *more, "--model", mine, "--out", mine, status=1)
    assert message in result.stderr
    assert contents(mine) == contents(tiny.folder)


def test_a_folder_of_other_things_is_not_built_in(tiny, text, run_pong):
    result = run_pong("build", text, "--out", text, "--model", tiny.folder, status=1)
    assert "holds other things than a model" in result.stderr
    assert list(contents(text)) == ["book.txt"]


def test_a_recipe_names_the_file_that_it_lacks(tiny_data, tmp_path, run_pong):
    recipe = shutil.copy(tiny_data / "recipe.toml", tmp_path)
    result = run_pong("build", "--recipe", recipe, "--out", tmp_path / "out", status=1)
    assert "treebank.conllu, which is missing" in result.stderr


def test_a_treebank_of_one_sentence_is_enough_to_build(tiny_data, tmp_path, run_pong):
    data = shutil.copytree(tiny_data, tmp_path / "data")
    treebank = data / "treebank.conllu"
    treebank.write_text(treebank.read_text().split("\n\n")[0])
    run_pong("build", "--recipe", data / "recipe.toml", "--out", tmp_path / "out")
    assert pong.open_model(tmp_path / "out").readings("friend")


@pytest.mark.parametrize("arguments", [[], ["--add"], ["text", "--recipe", "recipe.toml"]])
def test_a_build_needs_either_text_or_a_recipe(run_pong, arguments):
    assert "Give either some TEXT" in run_pong("build", *arguments, status=2).stderr
