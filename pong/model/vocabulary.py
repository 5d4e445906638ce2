"""The model's words. A word is a lemma with a part of speech, and its id is its row here."""

import functools
import unicodedata
from dataclasses import dataclass

import numpy as np

from pong.grammar import Pos, Use
from pong.model.arrays import Arrays, pack_lines, unpack_lines


def normalise(text: str) -> str:
    """A typed word as the vocabulary spells it."""
    return " ".join(unicodedata.normalize("NFKC", text).lower().replace("’", "'").split())


@dataclass(frozen=True, eq=False)
class Vocabulary:
    """Ids never change when text is added, so tables made earlier just have fewer rows.

    `named` marks proper names, and `often_capitalised` those and words such as French. `uses` has
    a column for each `Use`. A word with no uses comes from the model that this one was built on:
    its own text does not have it.
    """

    lemmas: list[str]
    pos: np.ndarray
    named: np.ndarray
    often_capitalised: np.ndarray
    uses: np.ndarray

    def __len__(self) -> int:
        return len(self.lemmas)

    @functools.cached_property
    def counts(self) -> np.ndarray:
        return np.array(self.uses[:, Use.TOTAL])

    @functools.cached_property
    def _ids(self) -> list[dict[str, int]]:
        ids = (np.flatnonzero(self.pos == pos).tolist() for pos in Pos)
        return [{self.lemmas[word]: word for word in words} for words in ids]

    def find(self, lemma: str, pos: Pos) -> int | None:
        """A word's id, whether or not this model's text has it."""
        return self._ids[pos].get(lemma)

    def readings(self, lemma: str) -> list[int]:
        """The words of this model's text that are spelt `lemma`, the commonest first."""
        words = [ids[lemma] for ids in self._ids if lemma in ids and self.counts[ids[lemma]]]
        return sorted(words, key=lambda word: -int(self.counts[word]))

    def pos_of(self, word: int) -> Pos:
        return Pos(int(self.pos[word]))

    def of_pos(self, pos: Pos) -> np.ndarray:
        """The ids of all the words of one part of speech, in order."""
        return self._by_pos[pos]

    def attested(self, pos: Pos) -> np.ndarray:
        """Those of them that this model's text has."""
        return self._attested[pos]

    @functools.cached_property
    def _attested(self) -> list[np.ndarray]:
        return [words[self.counts[words] > 0] for words in self._by_pos]

    @functools.cached_property
    def _by_pos(self) -> list[np.ndarray]:
        return [np.flatnonzero(self.pos == pos) for pos in Pos]

    def extended(
        self, lemmas: list[str], pos: np.ndarray, named: np.ndarray, uses: np.ndarray
    ) -> "Vocabulary":
        """This vocabulary with some new words at the end."""
        # A common noun's uses as a name count as capitalised, and may outnumber its own.
        limit = np.where(pos == Pos.NOUN, 4, np.where(pos == Pos.ADJECTIVE, 0.4, np.inf))
        capitalised = named | (uses[:, Use.CAPITALISED] / limit > uses[:, Use.TOTAL])
        return Vocabulary(
            self.lemmas + lemmas,
            np.concatenate([self.pos, pos]).astype(np.uint8),
            np.concatenate([self.named, named]),
            np.concatenate([self.often_capitalised, capitalised]),
            np.concatenate([self.uses, uses]),
        )

    @classmethod
    def empty(cls) -> "Vocabulary":
        no_flags = np.empty(0, np.bool_)
        return cls([], np.empty(0, np.uint8), no_flags, no_flags, np.empty((0, len(Use))))

    def to_arrays(self) -> Arrays:
        return {
            "lemmas": pack_lines(self.lemmas),
            "pos": self.pos.astype(np.uint8),
            "named": self.named,
            "often_capitalised": self.often_capitalised,
            "uses": np.ascontiguousarray(self.uses.clip(max=2**32 - 1).astype(np.uint32).T),
        }

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> "Vocabulary":
        flags = arrays["named"], arrays["often_capitalised"]
        return cls(unpack_lines(arrays["lemmas"]), arrays["pos"], *flags, arrays["uses"].T)
