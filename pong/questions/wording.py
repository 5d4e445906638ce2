"""Putting words into English: articles, number and lists."""

import re
from collections.abc import Sequence

from pong.grammar import Use
from pong.questions.lexicon import Lexicon

GAP = "___"
PLURAL_USES = (Use.PLURAL, Use.POSSESSED_PLURAL)

_VOWEL_SOUND = re.compile(
    r"(?!eu|ewe|onc?e\b|u[bkrstv][aeiou]|uni(?![dmn])|unan)[aeiou]|hour|hon[eo][sru]|heir"
)
_DETERMINERS = {Use.DEFINITE: "the ", Use.POSSESSED: "your ", Use.POSSESSED_PLURAL: "your "}


def with_article(phrase: str) -> str:
    return f"{'an' if _VOWEL_SOUND.match(phrase) else 'a'} {phrase}"


def noun_form(lexicon: Lexicon, noun: int, use: Use) -> str:
    """The noun alone, singular or plural."""
    return lexicon.form(noun, "NNS" if use in PLURAL_USES else "")


def noun_phrase(lexicon: Lexicon, noun: int, use: Use, modifier: str = "") -> str:
    """Such as 'an old dog', 'water' or 'your hands'."""
    phrase = f"{modifier} {noun_form(lexicon, noun, use)}".lstrip()
    return with_article(phrase) if use == Use.INDEFINITE else _DETERMINERS.get(use, "") + phrase


def listing(items: Sequence[str], conjunction: str = "or") -> str:
    """Such as 'a, b or c'."""
    *firsts, last = items
    return f"{', '.join(firsts)} {conjunction} {last}" if firsts else last


def capitalised(sentence: str) -> str:
    """With a capital for its first letter, which may follow a quotation mark."""
    first = len(sentence) - len(sentence.lstrip("“"))
    return sentence[: first + 1].upper() + sentence[first + 1 :]
