from collections import Counter

import pytest

from pong.corpus.patterns import CERTAIN, DEPENDENT_SHIFT, HEAD_SHIFT, RELATION_SHIFT, WORD_MASK
from pong.training.count import count
from pong.training.reader import Reader


@pytest.fixture
def counted_pairs(tmp_path):
    """Count some files, and give the expected count of each (relation, head, dependent)."""

    def counted(*paths, model, **options):
        counts = count(paths, tmp_path / "counted", Reader.of(model), **options)
        relations, lemmas = counts.header().relations, [w.split("\t")[0] for w in counts.words()]
        sums = Counter()
        for keys, weights in counts.rows():
            for key, weight in zip(keys.tolist(), weights.tolist(), strict=True):
                ends = (lemmas[key >> shift & WORD_MASK] for shift in (HEAD_SHIFT, DEPENDENT_SHIFT))
                sums[relations[key >> RELATION_SHIFT], *ends] += weight
        return {pair: weight / CERTAIN for pair, weight in sums.items()}

    return counted
