import numpy as np
import pytest

import pong
from pong.acquisition.association import preference_strength, selectional_association

# The slides' classes are people, furniture, food and action.
PRIOR = np.full(4, 0.25)
EAT, SEE, FIND = np.array([[0.01, 0.01, 0.97, 0.01], PRIOR, [0.33, 0.33, 0.33, 0.01]])


def test_the_slides_table():
    strengths = [preference_strength(given, PRIOR) for given in (EAT, SEE, FIND)]
    assert strengths == pytest.approx([1.76, 0.00, 0.35], abs=0.015)
    assert selectional_association(EAT, PRIOR)[2] == pytest.approx(1.08, abs=0.005)
    assert selectional_association(FIND, PRIOR)[3] == pytest.approx(-0.13, abs=0.01)
    assert not selectional_association(SEE, PRIOR).any()


def test_eat_is_choosier_than_see(shipped):
    preferences = pong.ClassPreferences(shipped, shipped.counts)
    eat, see = (shipped.vocabulary.find(verb, pong.Pos.VERB) for verb in ("eat", "see"))
    assert preferences.strength("dobj", eat) > 2 * preferences.strength("dobj", see)


def test_the_command_gives_strength_and_then_associations(run_pong):
    result = run_pong("strength", "eat", "dobj", "apples", "idea", "qqqq")
    rows = [line.split("\t") for line in result.stdout.splitlines()[1:]]
    assert [row[:2] for row in rows] == [
        ["strength", "eat"],
        ["association", "apple"],
        ["association", "idea"],
    ]
    assert float(rows[1][2]) > float(rows[2][2])
    assert "qqqq" in result.stderr


def test_an_unknown_word_is_no_failure(run_pong):
    assert run_pong("strength", "qqqq").stdout == "measure\tword\tvalue\n"
