"""Choosing among safe wrong answers so that the options alone do not point to the key."""

import numpy as np

from pong.questions.knowledge import Knowledge

_SETS_TRIED = 64
# How often the key is meant to come last, and first, in each respect. The place is not always
# within reach, so these lean against the usual miss; tuned so that the bots score near chance.
_BOTTOM = np.array([0.55, 0.4, 0.22, 0.14])
_TOP = np.array([0.2, 0.14, 0.33, 0.3])
# Two wrong answers this alike would rule each other out.
_TOO_ALIKE = 0.45


def choose(
    knowledge: Knowledge,
    key: int,
    words: np.ndarray,
    costs: np.ndarray,
    count: int,
    rng: np.random.Generator,
) -> np.ndarray:
    """The positions in `words` of `count` wrong answers, favouring those of low cost.

    A place among the options is drawn for the key in each respect that a guesser could go by:
    how common it is, how often it is a key, how long it is, and how like the others.
    The set of wrong answers that comes nearest to giving it those places is chosen.
    """
    picks = np.argpartition(rng.random((_SETS_TRIED, len(words))), count - 1)[:, :count]
    everyone = np.append(words, key)
    options = np.column_stack([picks, np.full(_SETS_TRIED, len(words))])
    vectors = knowledge.vectors[everyone]
    alike = (vectors @ vectors.T)[options[:, :, None], options[:, None, :]] * ~np.eye(
        count + 1, dtype=bool
    )
    lengths = knowledge.traits["letters"][everyone] + rng.random(len(everyone))
    respects = np.stack(
        [
            knowledge.lexicon.log_counts[everyone][options],
            knowledge.keyness[everyone][options],
            lengths[options],
            alike.sum(2),
        ]
    )
    places = (respects[:, :, :-1] < respects[:, :, -1:]).sum(2)
    wanted = np.select(
        [(draws := rng.random(len(_BOTTOM))) < _BOTTOM, draws > 1 - _TOP], [0, count], 1
    )[:, None]
    at_an_end = ((places == 0) != (wanted == 0)).astype(int) + (
        (places == count) != (wanted == count)
    )
    penalty = at_an_end.sum(0) + 3 * (alike.max((1, 2)) > _TOO_ALIKE) + costs[picks].sum(1)
    return picks[penalty.argmin()]
