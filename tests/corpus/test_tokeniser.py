import itertools

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pong.corpus.numbering import number_lines
from pong.corpus.tags import BOUNDARY, CUT
from pong.corpus.tokeniser import SURE_BREAK, pretokenised, tokenise

quick = settings(derandomize=True, deadline=None, database=None, max_examples=200)
PIECES = ["Mr", "again", "I", "n't", "9", "é", "x" * 45, "…", "😀", "\n\n", ".\nSo", *" .,'\"-!\n"]
prose = st.lists(st.sampled_from(PIECES), max_size=30).map("".join)


def sentences(tokens):
    pairs = zip(tokens.types.tolist(), tokens.spellings(tokens.types), strict=True)
    runs = itertools.groupby(pairs, lambda pair: pair[0] > CUT)
    return [" ".join(form for _, form in run) for is_word, run in runs if is_word]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("", []),
        ("It's Pat's, isn't it?", ["It 's Pat 's , is n't it ?"]),
        ("We cannot go. They can’t.", ["We can not go .", "They ca n't ."]),
        ("Dr. J. Lee left the U.S. on Friday.", ["Dr. J. Lee left the U.S. on Friday ."]),
        ("It cost 1,200.50 at 5%.", ["It cost 1,200.50 at 5 % ."]),
        ("“Stop!” She ran—fast…", ['" Stop ! "', "She ran -- fast ..."]),
        ('"Why?" he asked.', ['" Why ? " he asked .']),
        ("A well-known café", ["A well - known café"]),
        ("The ﬁrst cele\u00adbration\u00a0ended", ["The first celebration ended"]),
        ("Chapter One\nThe dog barked.", ["Chapter One", "The dog barked ."]),
        ("We cele-\nbrated.", ["We celebrated ."]),
    ],
)
def test_sentences_and_tokens(text, expected):
    assert sentences(tokenise(text)) == expected


def test_a_wrapped_line_continues_but_a_blank_line_ends_the_sentence():
    line = "Every year the whole village came out to celebrate"
    assert sentences(tokenise(f"{line}\nEaster")) == [f"{line} Easter"]
    assert sentences(tokenise(f"{line}\n\nEaster")) == [line, "Easter"]


def test_given_tokens_are_kept_whole():
    tokens = pretokenised(["well-known U.S. ,", "a \u00ad b"], CUT)
    assert sentences(tokens) == ["well-known U.S. ,", "a \u00ad b"]
    assert tokens.types[0] == tokens.types[-1] == CUT


def test_forms_find_their_types():
    tokens = tokenise("the café of the town")
    assert tokens.types_of(["café", "absent", "the"]).tolist() == [3, BOUNDARY, 2]


def test_more_types_than_the_first_table_holds():
    forms = [f"w{number}" for number in range(140_000)]
    assert sentences(tokenise(" ".join(forms))) == [" ".join(forms)]


@quick
@given(st.text())
def test_any_text_gives_tokens_without_spaces_between_two_edges(text):
    tokens = tokenise(text)
    assert tokens.types[0] == tokens.types[-1] == BOUNDARY
    assert not any(" " in form for form in tokens.spellings(tokens.types))


@quick
@given(st.text("abZ09.,'\"!?-( é"))
def test_no_character_is_lost(text):
    assert "".join(sentences(tokenise(text))).replace(" ", "") == text.replace(" ", "")


@quick
@given(prose)
def test_cutting_at_a_sure_break_changes_nothing(text):
    cuts = [0, *(found.end() for found in SURE_BREAK.finditer(text)), None]
    pieces = [tokenise(text[start:end]) for start, end in itertools.pairwise(cuts)]
    assert [each for piece in pieces for each in sentences(piece)] == sentences(tokenise(text))


@quick
@given(st.lists(st.text("ab \té語", max_size=12).map(lambda s: s.replace("a", "a" * 7))))
def test_lines_are_numbered_as_python_sorts_them(lines):
    distinct, places = number_lines("".join(f"{line}\n" for line in lines).encode())
    assert distinct == sorted(set(lines) - {""})
    assert [[*distinct, ""][place] for place in places] == lines
