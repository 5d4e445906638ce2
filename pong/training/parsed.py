"""Counting the triples of parsed text: DEP's training counts, and the held-out test triples."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from pong.corpus.lemmas import Lemmatiser
from pong.corpus.patterns import DEPENDENT_SHIFT, HEAD_SHIFT, RELATION_SHIFT, WORD_MASK
from pong.corpus.words import WordFinder
from pong.evaluation.triples import Triples
from pong.grammar import NAME_MARK, Pos
from pong.model.pairs import Pairs
from pong.model.vocabulary import Vocabulary
from pong.training.labelled import in_batches
from pong.training.patterns import fits_signature
from pong.training.summing import sum_by_key
from pong.training.table import number_words


def count_triples(
    files: list[Path], lemmatiser: Lemmatiser, relations: Sequence[str], implied: bool
) -> Triples:
    """Count some relations in labelled text, going by the parser's own tags."""
    finder = WordFinder(lemmatiser)
    number: dict[str, int] = {}
    frequency: Counter[int] = Counter()
    blocks = [np.empty(0, np.int64)]
    for text in in_batches(files):
        words = finder.find(text.tokens, text.tags)
        shared = np.array([*(number.setdefault(key, len(number)) for key in words.keys), -1])
        ids = shared[words.ids]
        frequency.update(dict(zip(*np.unique(ids[ids >= 0], return_counts=True), strict=True)))
        wanted = np.array([relations.index(n) if n in relations else -1 for n in text.relations])
        edges = text.edges[fits_signature(text, text.tags) & (implied | ~text.edges["implied"])]
        ends = np.stack([wanted[edges["relation"]], ids[edges["head"]], ids[edges["dependent"]]])
        relation, head, dependent = ends[:, (ends >= 0).all(0)].astype(np.int64)
        blocks.append(
            relation << RELATION_SHIFT | head << HEAD_SHIFT | dependent << DEPENDENT_SHIFT
        )
    keys, counts = np.unique(np.concatenate(blocks), return_counts=True)
    lemmas, marks = ([key.split("\t")[column] for key in number] for column in (0, 1))
    return Triples(
        list(relations),
        lemmas,
        np.array([Pos.NOUN if mark == NAME_MARK else int(mark) for mark in marks], np.uint8),
        np.array([mark == NAME_MARK for mark in marks], np.bool_),
        np.array([frequency[word] for word in range(len(number))], int),
        keys >> RELATION_SHIFT,
        keys >> HEAD_SHIFT & WORD_MASK,
        keys >> DEPENDENT_SHIFT & WORD_MASK,
        counts,
    )


def in_vocabulary(triples: Triples, vocabulary: Vocabulary) -> Iterator[tuple[str, Pairs]]:
    """Each relation's triples as pairs of a model's words."""
    marks = np.where(triples.named, NAME_MARK, triples.pos.astype(str))
    ids, _ = number_words(list(map("{}\t{}".format, triples.lemmas, marks)), vocabulary)
    for relation in triples.relations:
        heads, dependents, counts = triples.of(relation)
        heads, dependents = ids[heads].astype(np.int64), ids[dependents].astype(np.int64)
        known = (heads >= 0) & (dependents >= 0)
        keys = heads[known] << HEAD_SHIFT | dependents[known] << DEPENDENT_SHIFT
        keys, sums = sum_by_key(keys, counts[known])
        yield (
            relation,
            Pairs(keys >> HEAD_SHIFT, keys >> DEPENDENT_SHIFT & WORD_MASK, sums, 0 * sums),
        )
