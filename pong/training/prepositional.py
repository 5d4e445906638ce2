"""Making verbs such as 'look after' and 'run out of' targets with objects of their own.

The counting pass sees 'look after the baby' as prep_after(look, baby). Here that row is copied
to dobj(look after, baby). Verbs with a particle, such as 'give up', are words from the start.
"""

import numpy as np

from pong.grammar import Pos, Use
from pong.model.pairs import Pairs
from pong.model.vocabulary import Vocabulary
from pong.resources import bundled, listed

VERB_LIST = bundled("seeds") / "prepositional-verbs.txt"
_FEWEST_OBJECTS = 10


def add_prepositional_verbs(
    vocabulary: Vocabulary, pairs: dict[str, Pairs]
) -> tuple[Vocabulary, dict[str, Pairs]]:
    lemmas: list[str] = []
    totals, rows = [], [pairs["dobj"]]
    for phrase in listed(VERB_LIST):
        objects = _objects(phrase.split(), vocabulary, pairs)
        total = sum(each.counts.sum() for each in objects)
        if total < _FEWEST_OBJECTS:
            continue
        word = vocabulary.find(phrase, Pos.VERB)
        if word is None:
            word = len(vocabulary) + len(lemmas)
            lemmas.append(phrase)
            totals.append(total)
        rows += [Pairs(0 * o.targets + word, o.relatives, o.counts, 0 * o.spans) for o in objects]
    uses = np.zeros((len(lemmas), len(Use)))
    uses[:, Use.TOTAL] = np.ceil(totals)
    kinds, named = np.full(len(lemmas), Pos.VERB), np.zeros(len(lemmas), np.bool_)
    extended = vocabulary.extended(lemmas, kinds, named, uses)
    return extended, pairs | {"dobj": _joined(rows)}


def _objects(words: list[str], vocabulary: Vocabulary, pairs: dict[str, Pairs]) -> list[Pairs]:
    """'run out of' is found both as prep_out_of of 'run' and as prep_of of 'run out'."""
    found = []
    for cut in range(1, len(words)):
        verb = vocabulary.find(" ".join(words[:cut]), Pos.VERB)
        table = pairs.get("_".join(["prep", *words[cut:]]))
        if verb is not None and table is not None:
            found.append(table.where(table.targets == verb))
    return found


def _joined(rows: list[Pairs]) -> Pairs:
    targets, relatives, counts, spans = map(
        np.concatenate, zip(*(vars(r).values() for r in rows), strict=True)
    )
    _, first, cell = np.unique(targets << 32 | relatives, return_index=True, return_inverse=True)
    return Pairs(targets[first], relatives[first], np.bincount(cell, counts), spans[first])
