"""How the strongest pairs are really worded, and how widely they are spread over the text.

The result is a table of pairs. Its count is the weighted number of stretches of text that have
the pair, and its span byte holds the natural `Use` of the head and of the dependent.
"""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from pong.acquisition.association import pmi
from pong.corpus.patterns import CERTAIN, DEPENDENT_SHIFT, HEAD_SHIFT, RELATION_SHIFT, WORD_MASK
from pong.corpus.tokeniser import tokenise
from pong.corpus.words import NO_WORD, Words, noun_uses
from pong.grammar import Use, inverse
from pong.model.arrays import Arrays
from pong.model.model import Model
from pong.model.pairs import Pairs, pack_pairs
from pong.progress import Progress
from pong.questions.lexicon import NOUN_USES, natural_use, use_shares
from pong.training.count import read_shards
from pong.training.parallel import run_shards
from pong.training.reader import Reader
from pong.training.summing import Rows, sum_by_key
from pong.training.table import number_words

_RELATIONS = 22
_LEAST_COUNT, _LEAST_PMI = 1.5, 0.7
_STRETCH_CHARACTERS = 2_000_000
# A pair's own uses are smoothed with this many of the noun's.
_PRIOR = 1.5
_USES = len(Use)


def pack_phrases(
    model: Model, texts: Sequence[tuple[list[Path], float]], workers: int, progress: Progress
) -> Arrays:
    """`texts` has the files of running text, with the weight of their source."""
    relations = model.relations[::2][:_RELATIONS]
    keys = np.concatenate([_strong_pairs(model, *each) for each in enumerate(relations)])
    spread = np.zeros(len(keys), np.float32)
    uses = np.zeros((2, len(keys) * _USES), np.float32)
    reader = Reader.of(model)
    for files, weight in texts if len(keys) else ():
        shards = (
            s for s in read_shards(files, _STRETCH_CHARACTERS, progress) if isinstance(s, str)
        )
        found = run_shards(lambda shard: _count_by_use(model, reader, shard), shards, workers)
        for used, counts in progress.track(found, "Reading phrases"):
            heads, dependents = (
                used >> shift & WORD_MASK for shift in (HEAD_SHIFT, DEPENDENT_SHIFT)
            )
            plain = _key(used >> RELATION_SHIFT, heads // _USES, dependents // _USES)
            pair = np.searchsorted(keys, plain).clip(max=len(keys) - 1)
            counts = counts / CERTAIN * (keys[pair] == plain)
            spread += weight * np.bincount(pair, counts, len(keys)).clip(max=1)
            for end, words in enumerate((heads, dependents)):
                np.add.at(uses[end], pair * _USES + words % _USES, np.float32(weight * counts))
    tables = _tables(model, relations, keys, spread, uses.reshape(2, -1, _USES))
    return pack_pairs(tables, len(model.vocabulary))


def _key(relation: np.ndarray | int, heads: np.ndarray, dependents: np.ndarray) -> np.ndarray:
    return relation << RELATION_SHIFT | heads << HEAD_SHIFT | dependents << DEPENDENT_SHIFT


def _strong_pairs(model: Model, number: int, relation: str) -> np.ndarray:
    table, named = model.counts, model.vocabulary.named
    pairs = table.pairs(relation)
    pairs = pairs.where(
        (pairs.counts >= _LEAST_COUNT) & ~named[pairs.targets] & ~named[pairs.relatives]
    )
    totals = table.totals(relation)
    margins = totals[pairs.targets], table.totals(inverse(relation))[pairs.relatives]
    pairs = pairs.where(pmi(pairs.counts, *margins, float(totals.sum()), prior=0.5) >= _LEAST_PMI)
    return _key(number, pairs.targets, pairs.relatives)


def _count_by_use(model: Model, reader: Reader, text: str) -> Rows:
    """PONG's counts, with each use of a noun taken for a word of its own."""
    tokens = tokenise(text)
    tags = reader.tagger.tag(tokens)
    words = reader.words.find(tokens, tags)
    ids, weights = number_words(words.keys, model.vocabulary)
    ids = np.append(np.where(weights < 1, NO_WORD, ids), NO_WORD).astype(np.int32)
    plain, phrasal = ids[words.ids], ids[words.phrasal]
    by_use = Words(
        [],
        np.where(plain < 0, plain, plain * _USES + noun_uses(tokens, tags)),
        np.where(phrasal < 0, phrasal, phrasal * _USES),
    )
    keys, counts = reader.patterns.find_pairs(tokens, tags, by_use, np.empty(0, np.int64))
    return sum_by_key(keys & ~0xFF, counts)


def _tables(
    model: Model, relations: Sequence[str], keys: np.ndarray, spread: np.ndarray, uses: np.ndarray
) -> Iterator[tuple[str, Pairs]]:
    usual = use_shares(model.vocabulary.uses)
    ends = [keys >> shift & WORD_MASK for shift in (HEAD_SHIFT, DEPENDENT_SHIFT)]
    head, dependent = (
        natural_use(counts[:, NOUN_USES[0] :] + _PRIOR * usual[words])
        for counts, words in zip(uses, ends, strict=True)
    )
    pairs = Pairs(ends[0], ends[1], spread, head << 4 | dependent)
    for number, relation in enumerate(relations):
        yield relation, pairs.where((keys >> RELATION_SHIFT == number) & (spread > 0.5))
