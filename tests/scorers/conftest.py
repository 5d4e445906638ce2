from dataclasses import replace

import numpy as np
import pytest

import pong
from pong.grammar import PAPER_RELATIONS, Pos, Use
from pong.model.arrays import pack_lines
from pong.model.pairs import Pairs, pack_pairs
from pong.model.parts import write_part
from pong.model.publish import publish
from pong.model.vocabulary import Vocabulary

NOUNS = ["apple", "pear", "book", "letter", "plum"]
VERBS = ["eat", "read", "peel"]
# Powers of two, which the table stores exactly.
OBJECTS = {
    ("eat", "apple"): 4,
    ("eat", "pear"): 4,
    ("read", "book"): 4,
    ("read", "letter"): 2,
    ("peel", "apple"): 1,
    ("peel", "plum"): 1,
}
SUBJECTS = {("read", "apple"): 2}


def _pairs(counts):
    words = NOUNS + VERBS
    rows = sorted((words.index(v), words.index(n), count) for (v, n), count in counts.items())
    targets, relatives, values = np.array(rows, int).reshape(-1, 3).T
    return Pairs(targets, relatives, values, 0 * values)


def _wordnet():
    """Each noun has one sense, under fruit (5) or under writing (6)."""
    links = {
        "senses": [[0], [1], [2], [3], [4], [], [], []],
        "parents": [[5], [5], [6], [6], [5], [], []],
        "similar": [[]] * 7,
    }
    arrays = {"category_names": pack_lines(["noun"]), "categories": np.zeros(7, np.uint8)}
    for name, rows in links.items():
        arrays[f"{name}_starts"] = np.cumsum([0, *map(len, rows)])
        arrays[name] = np.array([cell for row in rows for cell in row], np.int32)
    return arrays


@pytest.fixture(scope="session")
def worked(tiny, tmp_path_factory):
    """A model whose counts are the few above, so that every score can be worked out by hand."""
    folder = tmp_path_factory.mktemp("worked")
    pos = np.array([Pos.NOUN] * len(NOUNS) + [Pos.VERB] * len(VERBS))
    uses = np.zeros((len(pos), len(Use)))
    uses[:, Use.TOTAL] = 10
    words = Vocabulary.empty().extended(NOUNS + VERBS, pos, np.zeros(len(pos), bool), uses)
    given = {"dobj": OBJECTS, "nsubj": SUBJECTS}
    table = pack_pairs([(r, _pairs(given.get(r, {}))) for r in PAPER_RELATIONS], len(pos))
    parts = {"words": words.to_arrays(), "counts": table, "parsed": table, "wordnet": _wordnet()}
    kept = ("tagger", "lemmas", "patterns")
    files = {name: tiny.folder / tiny.manifest.parts[name].file for name in kept}
    for name, arrays in parts.items():
        files[name] = folder / f"{name}.npz"
        write_part(files[name], arrays)
    publish(folder / "model", replace(tiny.manifest, settings={"spill": 0.5}), files)
    return pong.open_model(folder / "model")


@pytest.fixture
def scores(worked):
    def scores(name, relation, target, relatives):
        triples = [(relation, target, relative) for relative in relatives.split()]
        return pong.score(worked, pong.make_scorer(worked, name), triples).tolist()

    return scores
