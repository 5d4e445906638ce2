"""Making the most of slow queries to a neural model: batch them, and never repeat one."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import numpy as np

_BATCH = 96


def batches_of_one_length(encoded: Sequence[Sequence[int]]) -> Iterator[np.ndarray]:
    """Group the rows of tokenised texts so that no work is spent on padding."""
    lengths = np.array([len(tokens) for tokens in encoded])
    for length in np.unique(lengths):
        rows = np.flatnonzero(lengths == length)
        yield from np.array_split(rows, -(-len(rows) // _BATCH))


def remembered(
    path: Path, lemmas: Sequence[str], ask: Callable[[list[str]], np.ndarray]
) -> np.ndarray:
    """A row for each lemma: from the file if it is there, else from `ask`, and then kept."""
    known: dict[str, np.ndarray] = {}
    if path.exists():
        with np.load(path) as file:
            known = dict(zip(file["lemmas"].tolist(), file["answers"], strict=True))
    if missing := [lemma for lemma in dict.fromkeys(lemmas) if lemma not in known]:
        known |= dict(zip(missing, ask(missing), strict=True))
        path.parent.mkdir(parents=True, exist_ok=True)
        partial = path.with_suffix(".partial.npz")
        np.savez(partial, lemmas=np.array(list(known)), answers=np.array(list(known.values())))
        partial.replace(path)
    return np.array([known[lemma] for lemma in lemmas])
