"""The suitability screen's word lists, and the search for their entries in a text.

A file holds lists, each under a heading such as `[violent]`. Entries are parted by spaces:

    beat        a word, in any part of speech
    beat/v      in one only (n, v, j or r); a heading such as `[violent/v]` sets the default
    beat_up     a phrase (in a vocabulary, a verb stands for its phrasal verbs too)
    @pet        all of another list
    *root*      any word that contains the root (in a text only)
"""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

from pong.grammar import Pos

_POS = dict(zip("nvjr", Pos, strict=True))
_HEADING = re.compile(r"^\[(.+)\]$", re.MULTILINE)
_COMMENT = re.compile(r"#.*")
_TOKEN = re.compile(r"[^\W_]+")
_ONE_SHORT_SYLLABLE = re.compile(r"[^aeiou]*[aeiou][^aeiouwxy]")
_DIGITS_FOR_LETTERS = str.maketrans("013457@$!", "oieastasi")
_DISGUISED = re.compile(r"[\w@$]+(?:![\w@$]+)*")
_SPELT_OUT = re.compile(r"\b[a-z](?:[ ._-][a-z]\b){2,}")
_STRETCHED = re.compile(r"([a-z])\1{2,}")
_STARRED = re.compile(r"(?<=[a-z])\*(?=[a-z])")


@dataclass(frozen=True)
class Entry:
    text: str
    pos: Pos | None


def read_entries(text: str, default: str = "") -> list[Entry]:
    fields = (field.partition("/") for field in text.split())
    return [Entry(word.replace("_", " "), _POS.get(pos or default)) for word, _, pos in fields]


def read_lists(text: str) -> dict[str, list[Entry]]:
    """Each list by its name. A heading that comes twice adds to its list."""
    _, *pieces = _HEADING.split(_COMMENT.sub("", text))
    lists: dict[str, list[Entry]] = {}
    for heading, body in zip(pieces[::2], pieces[1::2], strict=True):
        name, _, default = heading.partition("/")
        lists.setdefault(name, []).extend(read_entries(body, default))
    return lists


def tokens(text: str) -> list[str]:
    """A text's words in lower case, without accents or invisible marks."""
    if not text.isascii():
        letters = unicodedata.normalize("NFKD", text)
        text = "".join(c for c in letters if unicodedata.category(c) not in ("Mn", "Cf"))
    return _TOKEN.findall(text.casefold())


def spellings(text: str) -> set[str]:
    """A text, and what it may stand for if it is disguised: "sh1t", "s h i t", "shiiit", "sh*t"."""
    text = text.casefold()
    plain = _DISGUISED.sub(_as_letters, text)
    plain = _SPELT_OUT.sub(lambda letters: letters.group()[::2], plain)
    found = {text, _STRETCHED.sub(r"\1", plain), _STRETCHED.sub(r"\1\1", plain)}
    return found | {_STARRED.sub(vowel, plain) for vowel in "aeiou"}


def _as_letters(match: re.Match[str]) -> str:
    """Digits read as letters, unless they are most of the word, as in a number or a code."""
    word = match.group()
    return (
        word if 2 * sum(map(str.isdigit, word)) > len(word) else word.translate(_DIGITS_FOR_LETTERS)
    )


def inflections(word: str) -> list[str]:
    """A word and its regular forms.

    They are spelt out rather than stripped from the text, since stripping finds listed words
    where there are none: "spiced", "butter", "heroines".
    """
    if word.endswith("y") and word[-2:-1] not in "aeiou":
        return [word, word + "ing", *(word[:-1] + end for end in ("ies", "ied", "ier", "iest"))]
    stem = word + word[-1] if _ONE_SHORT_SYLLABLE.fullmatch(word) else word.removesuffix("e")
    plural = word + "es" if word.endswith(("s", "x", "z", "ch", "sh")) else word + "s"
    return [word, plural, stem + "ed", stem + "ing"]


class Finder:
    """Finds listed words and phrases, whole or inflected, and gives the grade of each."""

    def __init__(self, graded: Mapping[int, Iterable[Entry]]) -> None:
        """Grade 0 is for exceptions, which mask whatever they contain."""
        self._grades: dict[str, int] = {}
        self._roots: dict[str, int] = {}
        exact: dict[str, int] = {}
        for grade in sorted(graded, key=lambda grade: (grade == 0, grade)):
            for entry in graded[grade]:
                if entry.text.startswith("*"):
                    self._roots[entry.text.strip("*")] = grade
                else:
                    words = tokens(entry.text)
                    exact[" ".join(words)] = grade
                    self._grades |= dict.fromkeys(_phrase_forms(words), grade)
        self._grades |= exact
        self._longest = max((form.count(" ") + 1 for form in exact), default=1)
        self._root = re.compile("|".join(map(re.escape, self._roots)) or "(?!)")

    def grades(self, words: list[str]) -> Iterator[int]:
        """The grade of each entry found, taking the longest at each place."""
        start = 0
        while start < len(words):
            for length in range(min(self._longest, len(words) - start), 0, -1):
                grade = self._grades.get(" ".join(words[start : start + length]))
                if grade is not None:
                    yield grade
                    break
            else:
                if root := self._root.search(words[start]):
                    yield self._roots[root.group()]
            # Only an exception masks its words: a graver entry may overlap a milder phrase.
            start += length if grade == 0 else 1


def _phrase_forms(words: list[str]) -> Iterator[str]:
    for place in {0, len(words) - 1}:
        for form in inflections(words[place]):
            yield " ".join([*words[:place], form, *words[place + 1 :]])
