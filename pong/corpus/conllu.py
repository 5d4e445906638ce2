"""Reading labelled sentences from CoNLL-U files."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from pong.corpus.text import open_text
from pong.errors import InputError

ROOT = -1


@dataclass(frozen=True)
class Sentence:
    """A parsed sentence, a list for each column. Heads count from zero; the root's is `ROOT`."""

    forms: list[str] = field(default_factory=list)
    lemmas: list[str] = field(default_factory=list)
    tags: list[str] = field(default_factory=list)
    heads: list[int] = field(default_factory=list)
    labels: list[str] = field(default_factory=list)


def read_conllu(path: Path) -> Iterator[Sentence]:
    """Yield a file's sentences. It needs Penn tags in XPOS, and heads."""
    sentence, number = Sentence(), 0
    with open_text(path) as lines:
        for number, line in enumerate(lines, 1):
            if line.isspace():
                if sentence.forms:
                    yield _checked(sentence, path, number)
                sentence = Sentence()
            elif not line.startswith("#"):
                try:
                    _add_token(sentence, line)
                except ValueError as error:
                    raise InputError(
                        f"{path}, line {number}: expected the ten tab-separated columns of "
                        "CoNLL-U, numbered in order, with a Penn tag in XPOS and a number in HEAD."
                    ) from error
    if sentence.forms:
        yield _checked(sentence, path, number)


def _add_token(sentence: Sentence, line: str) -> None:
    index, form, lemma, _, tag, _, head, label, _, _ = line.rstrip().split("\t")
    if "-" in index or "." in index:
        return  # A multiword token or an empty node: the words follow on their own lines.
    if int(index) != len(sentence.forms) + 1 or tag == "_" or not form:
        raise ValueError(line)
    sentence.forms.append(form.replace(" ", "_"))
    sentence.lemmas.append(lemma)
    sentence.tags.append(tag)
    sentence.heads.append(int(head) - 1)
    sentence.labels.append(label)


def _checked(sentence: Sentence, path: Path, line: int) -> Sentence:
    if min(sentence.heads) < ROOT or max(sentence.heads) >= len(sentence.heads):
        raise InputError(f"{path}, line {line}: a HEAD points outside the sentence that ends here.")
    return sentence
