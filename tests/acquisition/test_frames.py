from dataclasses import replace

import numpy as np
import pytest
from click.testing import CliRunner
from scipy.stats import binom

import pong
from pong.acquisition.frames import FrameKind as Kind
from pong.acquisition.frames import Frames, binomial_tail
from pong.cli import main
from pong.model.manifest import Part
from pong.model.parts import sha256, write_part
from pong.training.acquire import acquire


@pytest.fixture(scope="module")
def model():
    return pong.open_model()


@pytest.fixture(scope="module")
def shipped(model):
    return Frames(model)


@pytest.fixture
def learn(model, tmp_path):
    def learn(text, words=None):
        (tmp_path / "text.txt").write_text(text)
        arrays = acquire(model, [tmp_path / "text.txt"])["frames"]
        write_part(file := tmp_path / "frames.npz", arrays | {"uses": arrays["uses"][:words]})
        parts = {**model.manifest.parts, "frames": Part(str(file), sha256(file), 0)}
        return Frames(pong.Model(model.folder, replace(model.manifest, parts=parts)))

    return learn


def verb(model, lemma):
    return model.vocabulary.find(lemma, pong.Pos.VERB)


def patterns(frames, model, lemma):
    return {frame.pattern for frame in frames.of(verb(model, lemma))}


@pytest.mark.parametrize("error", [0.005, 0.1, 0.5])
@pytest.mark.parametrize("uses", [0, 1, 7, 300, 2_000_000])
def test_the_binomial_tail_is_scipys(uses, error):
    cues = np.unique(np.r_[np.linspace(0, uses, 9), uses * error + np.arange(3)].astype(int))
    expected = binom.sf(cues - 1, uses, error)
    assert binomial_tail(cues, uses, error) == pytest.approx(expected, rel=1e-5, abs=1e-12)


@pytest.mark.parametrize(
    ("sentence", "lemma", "expected"),
    [
        ("The woman walked.", "walk", {"walk"}),
        ("She greeted me.", "greet", {"greet something"}),
        ("The house was destroyed by fire.", "destroy", {"destroy something"}),
        ("She gave him a flower.", "give", {"give something", "give someone something"}),
        ("It depends on the weather.", "depend", {"depend on something"}),
        ("He jumped out of the boat.", "jump", {"jump out of something"}),
        ("She put it on the table.", "put", {"put something", "put something on something"}),
        ("She hopes to attend.", "hope", {"hope to do something"}),
        ("They enjoy playing with us.", "enjoy", {"enjoy doing something"}),
        ("She hopes he will attend.", "hope", {"hope that something is so"}),
        ("She told him to attend.", "tell", {"tell something", "tell someone to do something"}),
        (
            "She told me that Gary is coming.",
            "tell",
            {"tell something", "tell someone that something is so"},
        ),
        ("They gave up hope.", "give", {"give up"}),
        ("They gave up hope.", "give up", {"give up something"}),
        ("They picked the box up.", "pick up", {"pick up something"}),
        ("She arrived the next day.", "arrive", set()),
        ("This is the book that she bought.", "buy", set()),
        ('"No," replied the king.', "reply", set()),
        ("It is a broken cup.", "break", set()),
    ],
)
def test_cues(learn, model, sentence, lemma, expected):
    assert patterns(learn(f"{sentence}\n" * 5), model, lemma) == expected


def test_a_rare_cue_is_put_down_to_error(learn, model):
    frames = learn("The woman walked.\n" * 99 + "She walked the dog.\n")
    walk = verb(model, "walk")
    assert frames.share(Kind.TRANSITIVE)[walk] == pytest.approx(0.01)
    assert not frames.takes(Kind.TRANSITIVE)[walk]
    assert [(f.kind, f.count, f.share) for f in frames.of(walk)] == [(Kind.INTRANSITIVE, 99, 0.99)]


def test_text_without_verbs_gives_no_frames(learn):
    assert not learn("Hello!").takes(Kind.TRANSITIVE).any()


def test_a_word_added_later_has_no_frames(learn, model):
    size = len(model.vocabulary)
    frames = learn("She greeted me.\n" * 5, words=size - 1)
    assert frames.of(size - 1) == []
    assert len(frames.share(Kind.TRANSITIVE)) == len(frames.takes(Kind.TRANSITIVE)) == size


@pytest.mark.parametrize("lemma", ["differ", "arrive", "disappear", "consist", "happen", "exist"])
def test_verbs_that_take_no_object(shipped, model, lemma):
    assert not shipped.takes(Kind.TRANSITIVE)[verb(model, lemma)]


@pytest.mark.parametrize(
    ("lemma", "has", "lacks"),
    [
        ("want", "want to do something", "want that something is so"),
        ("find", "find something", "find to do something"),
        ("enjoy", "enjoy doing something", "enjoy to do something"),
        ("give", "give someone something", "give doing something"),
        ("donate", "donate something to something", "donate someone something"),
        ("differ", "differ from something", "differ something"),
    ],
)
def test_facts_of_english(shipped, model, lemma, has, lacks):
    assert patterns(shipped, model, lemma) & {has, lacks} == {has}


@pytest.mark.parametrize(("word", "shown"), [("depends", "depend on something"), ("xqzt", "know")])
def test_the_command(word, shown):
    result = CliRunner().invoke(main, ["frames", word])
    assert result.exit_code == 0
    assert shown in result.output
