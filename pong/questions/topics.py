"""The sections of a word sketch: which relations a word can bear, and what to call each."""

import functools
from dataclasses import dataclass

import numpy as np

from pong.acquisition.frames import FrameKind, Frames
from pong.grammar import Pos, Use, is_inverse
from pong.model.model import Model
from pong.questions.lexicon import Lexicon
from pong.questions.lookup import Word
from pong.questions.wording import noun_phrase
from pong.resources import bundled, listed

# These are all set by eye, on the sketches of about 40 words.
# Without frames to go by, a verb is transitive if this share of its uses have an object.
_OBJECT_SHARE = 0.15
# A preposition belongs with a word if it follows this share of its uses, and this many times more
# often than it follows other words of that part of speech.
_MARKER_SHARE, _MARKER_LIFT = 0.07, 2.5
_MOST_MARKERS = 2
# A noun can follow "a" if this share of its uses do.
_COUNTABLE_SHARE = 0.07
_VERB_COMPLEMENT_SHARE = 0.1
_NONE = "-"
_COMPLEMENTS = {FrameKind.INFINITIVE: "to", FrameKind.GERUND: ""}


@dataclass(frozen=True)
class Topic:
    """`pos` is the partners' part of speech, and `tag` the Penn tag of their form, if any."""

    relation: str
    pos: Pos
    title: str
    tag: str = ""


class Topics:
    """`transitive` says, by word id, which verbs take an object."""

    def __init__(self, model: Model, lexicon: Lexicon, people: np.ndarray) -> None:
        self._model, self._lexicon, self._people = model, lexicon, people
        self.frames = Frames(model) if model.has("frames") else None
        self._rows = [line.split("\t") for line in listed(bundled("seeds") / "sketch-topics.tsv")]
        self._prepositions = [
            name for name in model.relations if name.startswith("prep_") and not is_inverse(name)
        ]
        self._usual_share = functools.cache(self._usual_share_of)
        self.transitive = model.counts.totals("dobj") >= _OBJECT_SHARE * model.vocabulary.counts
        if self.frames:
            learned = self.frames.takes(FrameKind.TRANSITIVE)
            self.transitive = np.where(self.frames.uses > 0, learned, self.transitive)

    def of(self, word: Word) -> list[Topic]:
        names = {"word": word.lemma, "phrase": self.phrase(word)}
        return [
            Topic(
                relation,
                Pos[pos.upper()],
                title.format(marker=marker, **names).replace("  ", " "),
                "VBG" if kind == "xcomp" and not marker else "",
            )
            for kind, pos, title, _ in self._rows_for(word)
            if title != _NONE
            for relation, marker in self._borne(word, kind)
        ]

    def shared(self, first: Word, second: Word) -> list[Topic]:
        """The topics on which two words of one part of speech can be compared."""
        return [
            Topic(relation, Pos[pos.upper()], title)
            for relation, pos, _, title in self._rows_for(first, second)
            if title != _NONE
            if self._borne(first, relation) and self._borne(second, relation)
        ]

    def phrase(self, word: Word) -> str:
        """A noun with its article, such as 'a dog' or 'water'."""
        if word.pos != Pos.NOUN:
            return word.lemma
        countable = self._lexicon.use_share(word.id, Use.INDEFINITE) >= _COUNTABLE_SHARE
        use = Use.INDEFINITE if countable else self._lexicon.uses[word.id]
        return noun_phrase(self._lexicon, word.id, use)

    def prepositions(self, word: Word) -> list[tuple[str, float]]:
        """The relations of the prepositions that belong with a word, with their shares."""
        uses = float(self._model.vocabulary.counts[word.id])
        shares = {
            relation: float(self._model.counts.totals(relation)[word.id]) / uses
            for relation in self._prepositions
        }
        own = [
            (relation, min(share, 1.0))
            for relation, share in shares.items()
            if share >= _MARKER_SHARE
            and share >= _MARKER_LIFT * self._usual_share(relation, word.pos)
        ]
        return sorted(own, key=lambda each: -each[1])[:_MOST_MARKERS]

    def _rows_for(self, *words: Word) -> list[list[str]]:
        """The table's first row for each relation and kind of partner."""
        kinds = {str(words[0].pos), *("person" for word in words if self._people[word.id])}
        rows: dict[tuple[str, str], list[str]] = {}
        for kind, relation, pos, *titles in self._rows:
            if kind in kinds:
                rows.setdefault((relation, pos), [relation, pos, *titles])
        return list(rows.values())

    def _usual_share_of(self, relation: str, pos: Pos) -> float:
        words = self._model.vocabulary.of_pos(pos)
        uses = self._model.vocabulary.counts[words].sum()
        return float(self._model.counts.totals(relation)[words].sum() / uses)

    def _borne(self, word: Word, kind: str) -> list[tuple[str, str]]:
        """The relations of one kind that a word can bear, each with the words that lead into it."""
        if kind == "prep":
            return [(name, self._lead_in(word, name)) for name, _ in self.prepositions(word)]
        if kind == "xcomp":
            frames = self.frames.of(word.id) if self.frames else []
            return [
                (kind, _COMPLEMENTS[frame.kind])
                for frame in frames
                if frame.kind in _COMPLEMENTS and frame.share >= _VERB_COMPLEMENT_SHARE
            ][:1]
        lacking = kind not in self._model.relations or (
            kind == "dobj" and not self.transitive[word.id]
        )
        return [] if lacking else [(kind, "")]

    def _lead_in(self, word: Word, relation: str) -> str:
        """'on' for depend, but 'something on' for put."""
        marker = preposition(relation)
        frames = self.frames.of(word.id) if self.frames else []
        kinds = [f.kind for f in frames if f.marker == marker and f.kind != FrameKind.PARTICLE]
        return f"something {marker}" if kinds[:1] == [FrameKind.OBJECT_PREPOSITION] else marker


def preposition(relation: str) -> str:
    return relation.removeprefix("prep_").replace("_", " ")
