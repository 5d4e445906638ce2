import pytest

import pong
from pong.questions.suitability import Screen, Suitability

STARTERS = pong.starter_lists()


def test_there_are_twelve_lists():
    assert len(STARTERS) >= 12


@pytest.mark.parametrize("starter", STARTERS, ids=lambda starter: starter.name)
def test_every_word_has_a_definition_and_three_well_formed_questions(shipped, starter):
    screen = Screen(shipped)
    assert 15 <= len(starter.words) <= 25
    for word in starter.words:
        assert word.definition
        assert sum(question.word == word.text for question in starter.questions) >= 3
    for question in starter.questions:
        assert question.key in question.options
        assert len(set(question.options)) == len(question.options) >= 3
        text = " . ".join([question.stem, *question.options, question.feedback])
        assert screen.judge(text) == Suitability.FINE


def test_the_command_shows_a_list(run_pong):
    assert STARTERS[0].title in run_pong("lists").stdout
    assert STARTERS[0].questions[0].stem in run_pong("lists", STARTERS[0].name).stdout
