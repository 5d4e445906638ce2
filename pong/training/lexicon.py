"""Making the part that `pong.questions.lexicon` reads: levels, frequencies and inflections."""

import csv
from collections import Counter
from collections.abc import Sequence
from os.path import commonprefix
from pathlib import Path

import numpy as np
from sklearn.ensemble import HistGradientBoostingRegressor
from sklearn.linear_model import Ridge
from sklearn.model_selection import cross_val_predict

from pong.corpus.text import open_text
from pong.errors import InputError, MissingExtraError
from pong.grammar import Pos, Use
from pong.model.arrays import Arrays, pack_lines
from pong.model.model import Model
from pong.questions.lexicon import HARDEST, INFLECTED_TAGS, use_shares
from pong.training.masked import inflect
from pong.training.table import Weighted, number_words

_CEFR = {name: level for level, name in enumerate(("A1", "A2", "B1", "B2", "C1", "C2"), 1)}
_FEWEST_GRADED = 100
# Graded lists stop short of the rarest words, so some of those join them as the hardest.
_RARE_RANK, _RARE_EXAMPLES = 25_000, 500


def pack_lexicon(model: Model, sources: Sequence[Weighted], graded: Sequence[Path]) -> Arrays:
    vocabulary = model.vocabulary
    spelt: Counter[str] = Counter()
    for lemma, count in zip(vocabulary.lemmas, vocabulary.counts.tolist(), strict=True):
        spelt[lemma] += count
    pos_shares = vocabulary.counts / [spelt[lemma] or 1 for lemma in vocabulary.lemmas]
    levels = estimate_levels(model, sources, read_levels(model, graded), pos_shares)
    return {
        "levels": np.rint(levels * 10).astype(np.uint8),
        "log_counts": np.rint(np.log1p(vocabulary.counts) * 10).astype(np.uint8),
        "pos_shares": np.rint(pos_shares * 100).astype(np.uint8),
        "use_shares": np.rint(use_shares(vocabulary.uses).T * 100).astype(np.uint8, order="C"),
        **{tag: pack_lines(_endings(model, tag)) for tag in INFLECTED_TAGS},
    }


def _endings(model: Model, tag: str) -> list[str]:
    vocabulary = model.vocabulary
    endings = [""] * len(vocabulary)
    for word in vocabulary.of_pos(Pos.NOUN if tag == "NNS" else Pos.VERB):
        if not vocabulary.named[word]:
            lemma = vocabulary.lemmas[word].split()[0]
            form = inflect(lemma, tag)
            shared = len(commonprefix([lemma, form]))  # noqa: RUF071
            endings[word] = "-" * (len(lemma) - shared) + form[shared:]
    return endings


def read_levels(model: Model, files: Sequence[Path]) -> dict[int, int]:
    """Each listed word's lowest level, from TSV files with the columns headword, pos and cefr."""
    levels: dict[int, int] = {}
    kinds = {str(pos): pos for pos in Pos}
    for path in files:
        with open_text(path) as file:
            for row in csv.DictReader(file, delimiter="\t"):
                if row.get("pos") in kinds and row.get("cefr") in _CEFR:
                    for spelling in row.get("headword", "").split("/"):
                        word = model.vocabulary.find(spelling, kinds[row["pos"]])
                        if word is not None:
                            levels[word] = min(_CEFR[row["cefr"]], levels.get(word, len(_CEFR)))
    if len(levels) < _FEWEST_GRADED:
        raise InputError(f"The graded word lists share under {_FEWEST_GRADED} words with the text.")
    return levels


def estimate_levels(
    model: Model, sources: Sequence[Weighted], graded: dict[int, int], pos_shares: np.ndarray
) -> np.ndarray:
    """Regress level on a word's frequency, the kinds of text that use it, and its meaning."""
    try:
        from wordfreq import zipf_frequency
    except ImportError as error:
        raise MissingExtraError("Estimating word levels") from error
    vocabulary = model.vocabulary
    rng = np.random.default_rng(0)
    by_frequency = np.argsort(-vocabulary.counts.astype(int), kind="stable")
    rare = rng.permutation(by_frequency[_RARE_RANK:])[:_RARE_EXAMPLES]
    examples = dict.fromkeys(rare.tolist(), HARDEST) | graded
    words, levels = np.array(list(examples)), np.array(list(examples.values()))
    zipf = np.array([zipf_frequency(lemma, "en") for lemma in vocabulary.lemmas])
    # wordfreq cannot tell a phrasal verb from its words, nor one part of speech from another.
    zipf = np.where([" " in lemma for lemma in vocabulary.lemmas], np.nan, zipf)
    own_zipf = zipf + np.log10(pos_shares.clip(min=0.01))
    log_counts = np.log1p(vocabulary.counts)
    plain = np.column_stack([model.vectors, log_counts])
    by_meaning = Ridge().fit(plain[words], levels).predict(plain)
    by_meaning[words] = cross_val_predict(Ridge(), plain[words], levels)
    columns = [log_counts, zipf, own_zipf, by_meaning, vocabulary.pos]
    columns.append(np.array([len(lemma) for lemma in vocabulary.lemmas]))
    for source in sources:
        ids, weights = number_words(source.counts.words(), vocabulary)
        counted = (ids >= 0) & (weights == 1)
        totals = source.counts.uses()[counted, Use.TOTAL]
        columns.append(np.bincount(ids[counted], totals, len(vocabulary)))
    features = np.column_stack(columns)
    directions = [-1, -1, -1, 1] + [0] * (features.shape[1] - 4)
    regressor = HistGradientBoostingRegressor(monotonic_cst=directions, random_state=0)
    estimates = regressor.fit(features[words], levels).predict(features)
    return np.where(np.isnan(zipf), np.interp(log_counts, [3, 10], [6, 2]), estimates).clip(
        1, HARDEST
    )
