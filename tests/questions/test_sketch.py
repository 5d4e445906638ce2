import dataclasses
import json

import numpy as np
import pytest

import pong
from pong.questions.lookup import WITH_A_TEACHER, Word
from pong.questions.suitability import Screen


@pytest.fixture(scope="module")
def explorer(shipped):
    return pong.Explorer(shipped)


def groups(sketch, relation):
    sections = [section for section in sketch.sections if section.relation == relation]
    return [{p.word.lemma for p in group.partners} for s in sections for group in s.groups]


def partners(sketch, relation):
    return set().union(*groups(sketch, relation))


def words_in(value):
    if isinstance(value, Word):
        yield value
    elif isinstance(value, tuple) or dataclasses.is_dataclass(value):
        for each in value if isinstance(value, tuple) else vars(value).values():
            yield from words_in(each)


def test_partners_are_typical_and_grouped_by_meaning(explorer):
    found = groups(explorer.sketch("celebrate"), "dobj")
    assert any({"birthday", "anniversary"} <= each and "victory" not in each for each in found)
    assert any("victory" in each for each in found)
    dog = explorer.sketch("dog")
    assert "bark" in partners(dog, "nsubj_inv") - partners(dog, "dobj_inv")
    assert not {"be", "have", "get"} & (partners(dog, "nsubj_inv") | partners(dog, "dobj_inv"))


def test_a_word_has_only_the_relations_that_it_can_bear(explorer):
    depend = explorer.sketch("depend")
    assert not groups(depend, "dobj")
    assert groups(depend, "prep_on")
    assert depend.patterns[0].text == "depend on something"


def test_choosiness_and_similar_words(explorer):
    assert explorer.sketch("drink", pong.Pos.VERB).choosiness.grade > 3
    assert explorer.sketch("see").choosiness.grade < 3
    strong = explorer.sketch("strong")
    assert "powerful" in [each.lemma for each in strong.similar]
    assert "weak" in [each.lemma for each in strong.opposites]


@pytest.mark.parametrize(
    ("typed", "lemma"),
    [
        (" Dogs ", "dog"),
        ("mice", "mouse"),
        ("gave up", "give up"),
        ("a cake?", "cake"),
        ("happier", "happy"),
    ],
)
def test_an_inflected_form_finds_its_word(explorer, typed, lemma):
    assert explorer.sketch(typed).word.lemma == lemma


def test_other_readings_and_spellings_are_offered(explorer):
    assert "leaf" in [each.lemma for each in words_in(explorer.sketch("leaves"))]
    assert explorer.sketch("recieve").suggestions[0] == "receive"


@pytest.mark.parametrize("typed", ["", " ", "🏓", "\x00", "123", "x" * 5000, "London", "{word}"])
def test_odd_input_gets_a_reason(explorer, typed):
    assert explorer.sketch(typed).reason


def test_every_word_and_pair_of_a_sketch_is_screened_and_links_on(shipped, explorer):
    screen, vocabulary = Screen(shipped), shipped.vocabulary
    common = np.flatnonzero((vocabulary.counts > 2000) & screen.showable & ~vocabulary.named)
    drawn = [vocabulary.lemmas[w] for w in np.random.default_rng(0).choice(common, 15)]
    for text in ["girl", "beat", "kill", "body", "drink", "hot", *drawn]:
        sketch = explorer.sketch(text)
        for word in words_in(sketch):
            assert screen.showable[word.id], (text, word)
            assert not vocabulary.named[word.id], (text, word)
        for section in getattr(sketch, "sections", ()):
            shown = list(words_in(section))
            assert screen.allows(section.relation, sketch.word.id, [w.id for w in shown]).all()
            assert explorer.sketch(shown[0].lemma, shown[0].pos).word == shown[0]


def test_unsuitable_words_are_refused_and_never_suggested(shipped, explorer):
    assert explorer.sketch("Whores") == pong.Refusal(WITH_A_TEACHER)
    assert "whore" not in explorer.sketch("whorre").suggestions


def test_harmful_pairs_are_refused_with_nothing_to_echo(explorer):
    refusal = pong.Refusal(WITH_A_TEACHER)
    assert explorer.can_you("beat", "wife") == refusal
    assert explorer.attach("beat", "wife", "with", "qqqq") == refusal
    assert explorer.attach("throw", "stone", "at", "wife") == refusal
    assert explorer.compare("teacher", "pig") == explorer.compare("pig", "teacher") == refusal


def test_two_words_are_told_apart_by_their_partners(explorer):
    def sides(first, second):
        contrast = explorer.compare(first, second).contrasts[0]
        return [{p.text for p in side} for side in (contrast.first, contrast.second)]

    strong, powerful = sides("strong", "powerful")
    assert "wind" in strong
    assert {"engine", "tool"} & powerful
    make, do = sides("make", "do")
    assert {"mistake", "decision"} & make
    assert {"job", "homework"} & do
    assert explorer.compare("hot", "cold").likeness == "opposites"
    assert "same kind" in explorer.compare("dog", "quickly").reason
    assert "same word" in explorer.compare("dog", "dogs").reason


def test_can_you_is_graded(explorer):
    yes, no = explorer.can_you("reading", "books"), explorer.can_you("drink", "piano")
    assert (yes.question, yes.grade) == ("Can you read a book?", 5)
    assert yes.count > 100
    assert no.grade <= 2
    assert no.grade < explorer.can_you("wash", "elephant").grade < yes.grade
    assert explorer.can_you("arrive", "station").grade <= 2
    assert explorer.can_you("eat", "bananna").kept == ("eat",)


def test_a_phrase_goes_with_the_verb_or_the_noun(explorer):
    assert explorer.attach("eat", "cake", "with", "spoon").owner.lemma == "eat"
    assert explorer.attach("eat", "cake", "with", "frosting").owner.lemma == "cake"
    assert explorer.attach("eat", "pizza", "with", "friends").second.lemma == "friend"
    assert "list" in explorer.attach("eat", "cake", "qqqq", "spoon").reason


def test_the_command_prints_a_sketch_a_comparison_or_json(run_pong):
    assert "What you can celebrate" in run_pong("sketch", "celebrated").stdout
    assert "mostly powerful: " in run_pong("sketch", "strong", "powerful").stdout
    assert "Did you mean receive" in run_pong("sketch", "recieve").stderr
    found = json.loads(run_pong("sketch", "bark", "--pos", "verb", "--json").stdout)
    assert found["word"] == {"lemma": "bark", "pos": "verb"}
