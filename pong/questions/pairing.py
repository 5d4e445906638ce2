"""What is known of a word paired with each of some others: the input of both trained checks."""

import numpy as np

from pong.grammar import Pos, inverse, is_inverse
from pong.questions.knowledge import Knowledge
from pong.scorers.evidence import FEATURES

_NAMES = [name for name in FEATURES if name != "constant"]
_SWAPPED = {"head": "dependent", "dependent": "head"}
_ROWS = list(FEATURES)
# The blend's features go by head and dependent. These orders put the given word's first.
_ORDER = {
    False: [_ROWS.index(name) for name in _NAMES],
    True: [
        _ROWS.index(f"{_SWAPPED.get(first, first)}{space}{rest}")
        for first, space, rest in (name.partition(" ") for name in _NAMES)
    ],
}
SCORE, LOG_COUNT = 0, 1 + _NAMES.index("log count")


def pair_features(
    knowledge: Knowledge, relation: str, word: int, others: np.ndarray, pos: Pos
) -> np.ndarray:
    """A column for each of `others`. Row `SCORE` is the blend's score."""
    evidence, traits, own_pos = (
        knowledge.blend.evidence,
        knowledge.traits,
        knowledge.vocabulary.pos_of(word),
    )
    scores, features = knowledge.blend.weigh(relation, word, others, pos)
    out, back = knowledge.category_shares(relation), knowledge.category_shares(inverse(relation))
    extra = (
        evidence.focus(relation, np.array([word]), own_pos, pos),
        evidence.focus(inverse(relation), others, pos, own_pos),
        out["lift"][out["rows"][word]][traits["category"][others]],
        back["lift"][back["rows"][others], traits["category"][word]],
        traits["physical"][word],
        traits["physical"][others],
        traits["senses"][word],
        traits["senses"][others],
        knowledge.screen.people[word],
        knowledge.screen.people[others],
        knowledge.lexicon.pos_shares[word],
        knowledge.lexicon.pos_shares[others],
    )
    rows = np.empty((1 + len(_NAMES) + len(extra), len(others)), np.float32)
    rows[SCORE] = scores
    rows[1 : 1 + len(_NAMES)] = features[_ORDER[is_inverse(relation)]]
    for row, values in enumerate(extra, 1 + len(_NAMES)):
        rows[row] = values
    return rows
