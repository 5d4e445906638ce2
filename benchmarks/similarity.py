"""Spearman's correlation of each similarity measure with people's ratings.

Each file has the columns target, relative and rating, from 0 to 10. Its pairs are halved by a hash
of their spelling. `--tune` fits the default measure's weights on one half; without it, the figures
are for the other half.
"""

import argparse
import zlib
from pathlib import Path

import numpy as np

import pong
from pong.acquisition.similarity import DEFAULT_MEASURE, DIVERGENCES, MEASURES, WEIGHTS, Similarity
from pong.evaluation.ratings import spearman
from pong.evaluation.tables import read_table

Rated = tuple[str, str, float]


def read_half(path: Path, tuning: bool) -> list[Rated]:
    rows = (row.values for row in read_table(path, ("target", "relative", "rating")).rows)
    return [
        (first, second, float(rating))
        for first, second, rating in rows
        if zlib.crc32(" ".join(sorted((first, second))).encode()) % 2 == tuning
    ]


def tune(similarity: Similarity, sets: list[list[Rated]]) -> dict[str, float]:
    """Least squares, in which each set counts equally."""
    rows, ratings, weights = [], [], []
    for rated in sets:
        for first, second, rating in rated:
            if pair := similarity.resolve(first, second):
                features = similarity.features(pair[0], np.array([pair[1]]))
                rows.append([features[name][0] for name in WEIGHTS])
                ratings.append(rating / 10)
                weights.append(len(rated) ** -0.5)
    scale = np.array(weights)
    fitted = np.linalg.lstsq(np.array(rows) * scale[:, None], np.array(ratings) * scale)[0]
    return dict(zip(WEIGHTS, fitted.round(2).tolist(), strict=True))


def correlation(similarity: Similarity, rated: list[Rated]) -> str:
    scores = np.array([similarity.between(first, second) for first, second, _ in rated])
    sign = -1 if similarity.measure in DIVERGENCES else 1
    found = spearman(sign * scores, np.array([rating for _, _, rating in rated]))
    if found.spearman is None or found.interval is None:
        return "undefined"
    return "{:.2f} ({:.2f} to {:.2f})".format(found.spearman, *found.interval)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--model", type=Path)
    parser.add_argument("--tune", action="store_true")
    parser.add_argument("--all", action="store_true", help="Measure the classic nine too.")
    arguments = parser.parse_args()
    model = pong.open_model(arguments.model)
    sets = [read_half(path, arguments.tune) for path in arguments.files]
    if arguments.tune:
        print(tune(Similarity(model), sets))
        return
    names = (f"{path.stem} ({len(each)})" for path, each in zip(arguments.files, sets, strict=True))
    print("measure", *names, sep="\t")
    for measure in MEASURES if arguments.all else (DEFAULT_MEASURE,):
        similarity = Similarity(model, measure)
        print(measure, *(correlation(similarity, rated) for rated in sets), sep="\t")


if __name__ == "__main__":
    main()
