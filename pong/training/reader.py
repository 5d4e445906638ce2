"""The three things that turn text into counts, and their stored form in a model."""

import functools
from dataclasses import asdict, dataclass, fields

import numpy as np

from pong.corpus.lemmas import Lemmatiser
from pong.corpus.patterns import OUTCOME, Alphabet, PatternTable
from pong.corpus.tagger import Tagger
from pong.corpus.words import WordFinder
from pong.model.arrays import Arrays, pack_json, pack_lines, unpack_json
from pong.model.model import Model

_OUTCOME_COLUMNS = OUTCOME.names or ()


@dataclass(frozen=True)
class Reader:
    tagger: Tagger
    lemmatiser: Lemmatiser
    patterns: PatternTable

    @functools.cached_property
    def words(self) -> WordFinder:
        return WordFinder(self.lemmatiser)

    @classmethod
    def of(cls, model: Model) -> "Reader":
        patterns = unpack_patterns(model.part("patterns"))
        return cls(Tagger(**model.part("tagger")), model.lemmatiser, patterns)


def pack_tagger(tagger: Tagger) -> Arrays:
    return asdict(tagger)


def pack_lemmatiser(lemmatiser: Lemmatiser) -> Arrays:
    return {"rules": pack_lines(lemmatiser.to_lines())}


def pack_patterns(table: PatternTable) -> Arrays:
    values = {field.name: getattr(table, field.name) for field in fields(table)}
    header = {name: value for name, value in values.items() if not isinstance(value, np.ndarray)}
    return {
        "header": pack_json(header | {"alphabet": asdict(table.alphabet)}),
        "context": table.context,
        "key_steps": np.diff(table.keys, prepend=0),
        **{column: np.ascontiguousarray(table.outcomes[column]) for column in _OUTCOME_COLUMNS},
    }


def unpack_patterns(arrays: Arrays) -> PatternTable:
    header = unpack_json(arrays["header"])
    header["alphabet"] = Alphabet(**header["alphabet"])
    outcomes = np.rec.fromarrays([arrays[column] for column in _OUTCOME_COLUMNS], OUTCOME)
    keys = np.cumsum(arrays["key_steps"])
    return PatternTable(**header, context=arrays["context"], keys=keys, outcomes=outcomes)
