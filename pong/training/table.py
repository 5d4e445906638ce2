"""From the counts of each source to the model's vocabulary and its table of pairs."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from pong.corpus.patterns import CERTAIN, DEPENDENT_SHIFT, HEAD_SHIFT, RELATION_SHIFT, WORD_MASK
from pong.errors import InputError
from pong.grammar import NAME_MARK, PAPER_RELATIONS, Pos, Use
from pong.model.pairs import Pairs, PairTable
from pong.model.vocabulary import Vocabulary
from pong.training.counts import Counts, renumbered
from pong.training.summing import Rows, sum_by_key

# A spelling that is a common noun this often is taken as one; its uses as a name count for less.
_NAME_WEIGHT = 0.2
_COMMON_NOUN_SHARE = 0.08
# A part of speech with a smaller share of its spelling's uses is put down to the tagger's errors.
_STRAY_SHARE = 0.01
_NEVER_STRAY = 150
_AMONG_THE_BEST = 0.5
# Weighted counts are added up as whole numbers of this unit.
_UNIT = 1 / CERTAIN


@dataclass(frozen=True)
class TableSettings:
    """What is too rare to keep. The defaults, which suit a small text, keep nearly everything."""

    fewest_uses: float = 1
    fewest_name_uses: float = 1
    fewest_phrasal_uses: float = 1
    least_count: float = 0.02
    least_other_count: float = 0.02
    least_explained_count: float = 0
    most_new_words: int = 200_000


@dataclass(frozen=True)
class Weighted:
    counts: Counts
    weight: float


def choose_vocabulary(
    sources: Sequence[Weighted], settings: TableSettings, base: Vocabulary | None = None
) -> Vocabulary:
    """The words that are common enough, after those of `base`, whose uses are added to."""
    running = [source for source in sources if source.counts.header().running] or sources
    rows: dict[str, int] = {}
    places = [[rows.setdefault(key, len(rows)) for key in s.counts.words()] for s in running]
    uses = np.zeros((len(rows), len(Use)))
    for source, place in zip(running, places, strict=True):
        uses[place] += source.weight * source.counts.uses()
    base = base or Vocabulary.empty()
    new = _new_words(dict(zip(rows, uses[:, Use.TOTAL].tolist(), strict=True)), base, settings)
    words = (
        [lemma for _, _, lemma, _ in new],
        np.array([pos for pos, *_ in new], np.uint8),
        np.array([named for *_, named in new], np.bool_),
    )
    ids, weights = number_words(list(rows), base.extended(*words, np.zeros((len(new), len(Use)))))
    if not (ids >= 0).any():
        raise InputError("The text has no words to learn from: give some running English text.")
    as_name = weights < 1
    uses[as_name] = uses[as_name, :1] * (np.arange(len(Use)) == Use.CAPITALISED)
    added = np.zeros((len(base) + len(new), len(Use)))
    np.add.at(added, ids[ids >= 0], uses[ids >= 0])
    old, fresh = np.split(np.ceil(added), [len(base)])
    return replace(base, uses=base.uses + old).extended(*words, fresh)


def _new_words(
    totals: dict[str, float], base: Vocabulary, settings: TableSettings
) -> list[tuple[Pos, float, str, bool]]:
    """(part of speech, minus count, lemma, is a name), in the order of their ids."""
    spellings: dict[str, dict[str, float]] = {}
    for key, total in totals.items():
        lemma, _, mark = key.partition("\t")
        spellings.setdefault(lemma, {})[mark] = total
    chosen = []
    for lemma, readings in spellings.items():
        as_name = readings.pop(NAME_MARK, 0.0)
        as_noun = readings.setdefault(str(Pos.NOUN.value), 0.0)
        stray = min(_STRAY_SHARE * (sum(readings.values()) + as_name), _NEVER_STRAY)
        for mark, total in readings.items():
            pos = Pos(int(mark))
            named = pos == Pos.NOUN and as_noun < _COMMON_NOUN_SHARE * as_name
            fewest = settings.fewest_phrasal_uses if " " in lemma else settings.fewest_uses
            if named:
                total, fewest = total + as_name, settings.fewest_name_uses
            if total > 0 and total >= max(fewest, stray) and base.find(lemma, pos) is None:
                chosen.append((pos, -total, lemma, named))
    return sorted(sorted(chosen, key=lambda word: word[1:])[: settings.most_new_words])


def number_words(keys: list[str], vocabulary: Vocabulary) -> tuple[np.ndarray, np.ndarray]:
    """The id (or -1) of each word as the counting pass spells it, and how much its uses count."""
    ids, weights = np.full(len(keys), -1, np.int32), np.ones(len(keys))
    for index, key in enumerate(keys):
        lemma, _, mark = key.partition("\t")
        word = vocabulary.find(lemma, Pos.NOUN if mark == NAME_MARK else Pos(int(mark)))
        if word is not None:
            ids[index] = word
            if mark == NAME_MARK and not vocabulary.named[word]:
                weights[index] = _NAME_WEIGHT
    return ids, weights


def add_up(
    sources: Sequence[Weighted],
    vocabulary: Vocabulary,
    settings: TableSettings,
    base: PairTable | None = None,
) -> Iterator[tuple[str, Pairs]]:
    """Each relation's pairs: the weighted sum of the sources, and of `base` if there is one."""
    numbered = [number_words(source.counts.words(), vocabulary) for source in sources]
    for number, relation in enumerate(sources[0].counts.header().relations):
        blocks = [_as_rows(base.pairs(relation))] if base else []
        for source, (ids, word_weights) in zip(sources, numbered, strict=True):
            rows = source.counts.rows(relation=number)
            blocks += renumbered(
                (_weigh(*block, source.weight, word_weights) for block in rows), ids
            )
        none = [(np.empty(0, np.int64), np.empty(0, np.int64))]
        pairs = _lead_spans(*sum_by_key(*map(np.concatenate, zip(*blocks or none, strict=True))))
        least = settings.least_count if relation in PAPER_RELATIONS else settings.least_other_count
        pairs = pairs.where((pairs.counts >= least) & (pairs.counts > 0))
        yield relation, _forget_minor_spans(pairs, settings.least_explained_count)


def _weigh(keys: np.ndarray, counts: np.ndarray, weight: float, words: np.ndarray) -> Rows:
    ends = (words[keys >> shift & WORD_MASK] for shift in (HEAD_SHIFT, DEPENDENT_SHIFT))
    scaled = np.rint(counts * weight * np.minimum(*ends)).astype(np.int64)
    return keys & (1 << RELATION_SHIFT) - 1, scaled


def _forget_minor_spans(pairs: Pairs, least: float) -> Pairs:
    """Spans take much room, so a weak pair keeps its own only if it is among a word's best."""
    kept = pairs.counts >= least
    for words in (pairs.targets, pairs.relatives):
        most = np.zeros(words.max(initial=0) + 1)
        np.maximum.at(most, words, pairs.counts)
        kept |= pairs.counts >= _AMONG_THE_BEST * most[words]
    return replace(pairs, spans=pairs.spans * kept)


def _as_rows(pairs: Pairs) -> Rows:
    keys = pairs.targets << HEAD_SHIFT | pairs.relatives << DEPENDENT_SHIFT | pairs.spans
    return keys, np.rint(pairs.counts.astype(float) / _UNIT).astype(np.int64)


def _lead_spans(keys: np.ndarray, weights: np.ndarray) -> Pairs:
    """Sum each pair's rows, which differ in their span, and note the heaviest span."""
    firsts = np.flatnonzero(np.diff(keys >> DEPENDENT_SHIFT, prepend=-1))
    numbered = keys & 0xFF  # Span 0 stands for all the rare ones together, so it never leads.
    spans = np.maximum.reduceat(weights * (numbered > 0) << 8 | numbered, firsts) & 0xFF
    heads, dependents = keys[firsts] >> HEAD_SHIFT, keys[firsts] >> DEPENDENT_SHIFT & WORD_MASK
    return Pairs(heads, dependents, np.add.reduceat(weights, firsts) * _UNIT, spans)
