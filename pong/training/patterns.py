"""Learning Pr(R | p, i, j) from labelled text: section 3.2 of Jang and Mostow (2012)."""

from collections import Counter
from dataclasses import dataclass
from typing import Literal

import numpy as np
from scipy import sparse

from pong.corpus.compiling import compiled
from pong.corpus.lemmas import INFLECTION_OF_TAG, Lemmatiser
from pong.corpus.patterns import (
    CERTAIN,
    LINKING_TAGS,
    MOST_SYMBOLS,
    OUTCOME,
    SYMBOL_BITS,
    VERB_TAGS,
    Alphabet,
    PatternTable,
    is_ngram,
    pattern_key,
)
from pong.corpus.tags import CUT, NO_POS, POS_OF_TAG, TAG_SETS, TAGS
from pong.errors import InputError
from pong.grammar import PAPER_RELATIONS, is_relation, signatures
from pong.training.labelled import Labelled

_AUXILIARIES = ("be", "have")
_MOST_RELATIONS = 127
_MOST_SPANS = 255
_UNRELATED, _UNMODELLED, _FIRST_OUTCOME = 0, 1, 2


@dataclass(frozen=True)
class PatternSettings:
    """How patterns are written and weighed. The defaults were tuned on development documents."""

    tag_set: Literal["penn", "coarse", "universal"] = "penn"
    function_words: int = 60
    reach: int = 6
    contexts: Literal["back off", "every n-gram", "none"] = "back off"
    denominator: Literal["all pairs", "related pairs"] = "all pairs"
    implied: bool = True
    smoothing: float = 2.0
    least_probability: float = 0.03
    fewest_examples: int = 2
    least_difference: float = 0.6
    fewest_for_relation: int = 1000

    def __post_init__(self) -> None:
        if not (1 <= self.reach <= MOST_SYMBOLS - 3 and 0 <= self.function_words <= 70):
            raise InputError("In [patterns], reach runs from 1 to 6 and function_words to 70.")
        if self.smoothing < 0 or not 0 <= self.least_probability <= 1:
            raise InputError(
                "In [patterns], smoothing starts at 0, and least_probability ends at 1."
            )

    def widths(self) -> list[list[int]]:
        """The (left, right) contexts, from the least specific to the most."""
        if self.contexts == "every n-gram":
            return [
                [left, right] for left in range(self.reach) for right in range(self.reach - left)
            ]
        return [[0, 0], [0, 1], [1, 1]] if self.contexts == "back off" else [[0, 0]]


PAPER_SETTINGS = PatternSettings(
    tag_set="coarse",
    function_words=0,
    reach=4,
    contexts="every n-gram",
    denominator="related pairs",
    implied=False,
    smoothing=0,
    least_probability=0,
    fewest_examples=1,
    least_difference=0,
)


def learn_patterns(
    text: Labelled, tags: np.ndarray, lemmatiser: Lemmatiser, settings: PatternSettings
) -> PatternTable:
    """Learn the table from a text's edges. `tags` come from the tagger that will count."""
    alphabet = _choose_alphabet(text, tags, lemmatiser, settings)
    symbols = alphabet.write(text.tokens, tags)
    relations, outcome_at = _mark_outcomes(text, tags, settings)
    back_off = settings.contexts != "every n-gram"
    levels: list[_Level] = []
    for left, right in settings.widths():
        keys, spans, outcomes = _list_pairs(
            symbols, tags, outcome_at, left, right, back_off, settings.denominator == "all pairs"
        )
        level = _Level.count(keys, spans, outcomes, 2 * len(relations), settings)
        if back_off and levels:
            level = level.refining(levels, settings)
        levels.append(level)
    return _tabulate(levels, alphabet, relations, settings)


def _choose_alphabet(
    text: Labelled, tags: np.ndarray, lemmatiser: Lemmatiser, settings: PatternSettings
) -> Alphabet:
    tag_names = TAG_SETS[settings.tag_set]
    links: dict[str, str] = {}
    verbs: dict[str, str] = {}
    if settings.function_words:
        linking: Counter[str] = Counter()
        for form, _, count in _forms_tagged(text, tags, LINKING_TAGS):
            linking[form] += count
        links = {form: form for form, _ in linking.most_common(settings.function_words)}
        for form, tag, _ in _forms_tagged(text, tags, VERB_TAGS):
            if (lemma := lemmatiser.lemma(form, INFLECTION_OF_TAG[tag])) in _AUXILIARIES:
                verbs[form] = lemma
    names = list(dict.fromkeys([*tag_names, *links.values(), *verbs.values()]))
    number = {name: index for index, name in enumerate(names, 1)}
    return Alphabet(
        names,
        [number[name] for name in tag_names],
        {form: number[name] for form, name in links.items()},
        {form: number[name] for form, name in verbs.items()},
    )


def _forms_tagged(text: Labelled, tags: np.ndarray, mask: np.ndarray) -> list[tuple[str, str, int]]:
    chosen = mask[tags]
    cells = text.tokens.types[chosen].astype(np.int64) * len(TAGS) + tags[chosen]
    cells, counts = np.unique(cells, return_counts=True)
    forms = text.tokens.spellings(cells // len(TAGS))
    return [
        (form.lower(), TAGS[cell % len(TAGS)], count)
        for form, cell, count in zip(forms, cells.tolist(), counts.tolist(), strict=True)
    ]


def fits_signature(text: Labelled, tags: np.ndarray) -> np.ndarray:
    """For each edge, whether it is a relation that joins words of those parts of speech."""
    allowed = np.zeros((len(text.relations), 5, 5), np.bool_)
    for index, name in enumerate(text.relations):
        for head, dependent in signatures(name) if is_relation(name) else ():
            allowed[index, head, dependent] = True
    edges = text.edges
    return allowed[
        edges["relation"], POS_OF_TAG[tags[edges["head"]]], POS_OF_TAG[tags[edges["dependent"]]]
    ]


def _mark_outcomes(
    text: Labelled, tags: np.ndarray, settings: PatternSettings
) -> tuple[list[str], np.ndarray]:
    """The relations with enough data, and the outcome of each token with each of the next few."""
    distance = np.abs(text.edges["head"] - text.edges["dependent"])
    near = distance <= settings.reach
    fits = fits_signature(text, tags) & (settings.implied | ~text.edges["implied"])
    edges, fits, distance = text.edges[near], fits[near], distance[near]
    seen = np.bincount(edges["relation"][fits], minlength=len(text.relations))
    common = [
        text.relations[index]
        for index in np.argsort(-seen, kind="stable")
        if seen[index] >= settings.fewest_for_relation
    ]
    relations = list(dict.fromkeys([*PAPER_RELATIONS, *common]))[:_MOST_RELATIONS]
    number = np.array([relations.index(n) if n in relations else -1 for n in text.relations], int)
    relation = number[edges["relation"]]
    outcome = _FIRST_OUTCOME + 2 * relation + (edges["head"] < edges["dependent"])
    outcome_at = np.full((len(tags), settings.reach), _UNRELATED, np.uint8)
    first = np.minimum(edges["head"], edges["dependent"])
    outcome_at[first, distance - 1] = np.where(fits & (relation >= 0), outcome, _UNMODELLED)
    return relations, outcome_at


@compiled
def _list_pairs(
    symbols: np.ndarray,
    tags: np.ndarray,
    outcome_at: np.ndarray,
    left: int,
    right: int,
    back_off: bool,
    unrelated_too: bool,
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The pattern, the span and the outcome of every nearby pair of content words."""
    reach = outcome_at.shape[1]
    keys, spans = np.empty(outcome_at.size, np.int64), np.empty(outcome_at.size, np.int64)
    outcomes = np.empty(outcome_at.size, np.uint8)
    count = 0
    for first in range(len(tags)):
        if POS_OF_TAG[tags[first]] == NO_POS:
            continue
        span = np.int64(symbols[first])
        for last in range(first + 1, first + reach + 1):
            if tags[last] <= CUT:
                break
            span = span << SYMBOL_BITS | symbols[last]
            outcome = outcome_at[first, last - first - 1]
            if POS_OF_TAG[tags[last]] != NO_POS and (unrelated_too or outcome != _UNRELATED):
                key = pattern_key(symbols, tags, span, first, last, left, right)
                if key and (back_off or is_ngram(tags, first - left, last + right, reach + 1)):
                    keys[count], spans[count], outcomes[count] = key, span, outcome
                    count += 1
    return keys[:count], spans[:count], outcomes[:count]


@dataclass(frozen=True)
class _Level:
    """The patterns of one context. `probability` has a column for each relation and direction."""

    keys: np.ndarray
    spans: np.ndarray
    totals: np.ndarray
    probability: sparse.csr_array
    stored: np.ndarray

    @classmethod
    def count(
        cls,
        keys: np.ndarray,
        spans: np.ndarray,
        outcomes: np.ndarray,
        columns: int,
        settings: PatternSettings,
    ) -> "_Level":
        """Pr(R | p, i, j) = freq(p with R between i and j) / (freq(p) + smoothing)."""
        distinct, first, row, totals = np.unique(keys, True, True, True)
        related = outcomes >= _FIRST_OUTCOME
        cells = (row[related], outcomes[related] - _FIRST_OUTCOME)
        counts = sparse.csr_array((np.ones(related.sum()), cells), (len(distinct), columns))
        probability = sparse.csr_array(counts * (1 / (totals + settings.smoothing))[:, None])
        stored = (counts.sum(1) >= settings.fewest_examples) & (
            _row_maxima(probability) >= settings.least_probability
        )
        return cls(distinct, spans[first], totals, probability, stored)

    def refining(self, levels: list["_Level"], settings: PatternSettings) -> "_Level":
        """Smooth towards the level before, and store only the patterns that disagree with it."""
        base, before = levels[0], levels[-1]
        # Each context adds one symbol: on the right first, then on the left.
        bits = np.frexp(self.keys.astype(float))[1]
        highest = (bits - 1) // SYMBOL_BITS * SYMBOL_BITS
        parents = self.spans if before is base else self.keys & ((1 << highest.astype(int)) - 1)
        prior = before.probability[np.searchsorted(before.keys, parents)]
        trust = settings.smoothing / (self.totals + settings.smoothing)
        probability = self.probability + sparse.csr_array(prior * trust[:, None])
        surprise = _row_maxima(abs(probability - prior)) * np.sqrt(self.totals)
        stored = base.stored[np.searchsorted(base.keys, self.spans)] & (
            surprise >= settings.least_difference
        )
        kept = sparse.csr_array(probability * stored[:, None] + prior * ~stored[:, None])
        return _Level(self.keys, self.spans, self.totals, kept, stored)


def _row_maxima(matrix: sparse.csr_array) -> np.ndarray:
    return matrix.max(axis=1).toarray().ravel() if matrix.shape[0] else np.empty(0)


def _tabulate(
    levels: list[_Level], alphabet: Alphabet, relations: list[str], settings: PatternSettings
) -> PatternTable:
    parts = []
    for context, level in enumerate(levels):
        stored = np.flatnonzero(level.stored)
        cells = level.probability[stored].tocoo()
        likely = cells.data >= max(settings.least_probability, 0.5 / CERTAIN)
        # A pattern with no likely relation keeps a row of weight 0, to overrule the level before.
        silent = np.setdiff1d(np.arange(len(stored)), cells.row[likely])
        row = stored[np.concatenate([cells.row[likely], silent])]
        column = np.pad(cells.col[likely], (0, len(silent)))
        weight = np.pad(np.rint(cells.data[likely] * CERTAIN), (0, len(silent))).astype(int)
        columns = [row * 0 + context, level.keys[row], level.spans[row], column, weight]
        parts.append(np.stack([*columns, weight * level.totals[row]])[:, np.lexsort((column, row))])
    contexts, keys, spans, column, weight, mass = np.concatenate(parts, axis=1)
    outcomes = np.zeros(len(keys), OUTCOME)
    outcomes["relation"], outcomes["head_first"] = np.divmod(column, 2)
    outcomes["weight"] = weight
    names = []
    for relation in range(len(relations)):
        rows = np.flatnonzero((outcomes["relation"] == relation) & (weight > 0))
        directed = spans[rows] * 2 + outcomes["head_first"][rows]
        outcomes["span"][rows], leading = _number_spans(directed, mass[rows])
        names.append(["", *(_span_name(alphabet, span) for span in leading)])
    return PatternTable(
        alphabet, relations, names, settings.widths(), settings.contexts != "every n-gram",
        settings.reach, settings.reach + 1, contexts.astype(np.uint8), keys, outcomes,
    )  # fmt: skip


def _number_spans(spans: np.ndarray, mass: np.ndarray) -> tuple[np.ndarray, list[int]]:
    """Number the heaviest spans from 1, and give the rest 0."""
    distinct, index = np.unique(spans, return_inverse=True)
    leading = np.argsort(-np.bincount(index, mass), kind="stable")[:_MOST_SPANS]
    numbers = np.zeros(len(distinct), np.uint8)
    numbers[leading] = np.arange(1, len(leading) + 1)
    return numbers[index], distinct[leading].tolist()


def _span_name(alphabet: Alphabet, directed: int) -> str:
    """Such as 'VB:{head} DT NN:{dependent}'."""
    span, head_first = divmod(directed, 2)
    names = alphabet.read(span)
    names[0] += ":{head}" if head_first else ":{dependent}"
    names[-1] += ":{dependent}" if head_first else ":{head}"
    return " ".join(names)
