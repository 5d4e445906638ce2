"""Definitions: from a teacher, or from a WordNet that is installed. The model has no glosses."""

import functools
import os
import re
import zipfile
from pathlib import Path

from pong.grammar import Pos
from pong.questions.wording import GAP

LONGEST_CLUE = 200
_FILES = {Pos.NOUN: "noun", Pos.VERB: "verb", Pos.ADJECTIVE: "adj", Pos.ADVERB: "adv"}


def as_clue(definition: str, lemma: str) -> str:
    """A definition with the word itself blanked out, or "" if it is too long for a question."""
    clue = " ".join(definition.split()).rstrip(".")
    root = lemma[:-1] if len(lemma) > 4 and lemma[-1] in "ey" else lemma
    ending = r"\w*" if len(root) > 3 else r"(?:e?s|\w?ed|\w?ing)?\b"
    clue = re.sub(rf"\b{re.escape(root)}{ending}", GAP, clue, flags=re.IGNORECASE)
    return clue if len(clue) <= LONGEST_CLUE and re.search(r"[^\W_]", clue) else ""


class Glossary:
    """Reads WordNet's index and data files, from a folder or from NLTK's zip file."""

    def __init__(self, folder: Path | zipfile.Path) -> None:
        self._read = functools.cache(lambda name: (folder / name).read_bytes())

    @classmethod
    def installed(cls) -> "Glossary | None":
        """The WordNet in `WNSEARCHDIR`, or where Debian or NLTK's downloader puts it."""
        nltk = [*os.environ.get("NLTK_DATA", "").split(os.pathsep), Path.home() / "nltk_data"]
        places = [os.environ.get("WNSEARCHDIR"), "/usr/share/wordnet"]
        places += [f"{folder}/corpora/wordnet" for folder in nltk if folder]
        for place in map(Path, filter(None, places)):
            if (place / "index.noun").is_file():
                return cls(place)
            if zipfile.is_zipfile(archive := place.with_suffix(".zip")):
                return cls(zipfile.Path(archive, "wordnet/"))
        return None

    def definitions(self, lemma: str, pos: Pos) -> list[str]:
        """A word's glosses, the commonest sense first, without their examples."""
        index, data = (self._read(f"{kind}.{_FILES[pos]}") for kind in ("index", "data"))
        start = index.find(b"\n%s " % lemma.replace(" ", "_").encode())
        if start < 0:
            return []
        fields = index[start : index.index(b"\n", start + 1)].split()
        offsets = map(int, fields[-int(fields[2]) :])
        lines = (data[offset : data.index(b"\n", offset)].decode() for offset in offsets)
        return [line.partition("| ")[2].split(";")[0].strip() for line in lines]
