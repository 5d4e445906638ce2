"""The paper's own settings, built by `pong build`, against an example worked out here.

Each sentence of the treebank is there ten times, so that the tagger learns its words.

    dogs eat meat      NOUN VERB NOUN   nsubj(eat, dogs)    dobj(eat, meat)
    cats ate fish      NOUN VERB NOUN   nsubj(ate, cats)    dobj(ate, fish)
    dogs eat meat      the same again
    meat eat cats      NOUN VERB NOUN   dobj(eat, meat)     nsubj(eat, cats)
    eat fish           VERB NOUN        dobj(eat, fish)
    eat fish pie       VERB NOUN NOUN   dobj(eat, pie)      nn(pie, fish)
    cats eat the big meat pie           nsubj, dobj(eat, pie), amod(pie, big), nn(pie, meat)
    eat the big big meat pie            dobj(eat, pie), too far apart for a 5-gram

Section 3.2 divides by the n-grams in which the two words have some relation. So VERB NOUN is
dobj in 4 cases of 5: 'eat fish pie' does not count against it, as eat and fish are unrelated.
"""

import numpy as np
import pytest

import pong
from pong.corpus.patterns import CERTAIN
from pong.training.reader import Reader

TAGS = {"eat": "VBP", "ate": "VBD", "dogs": "NNS", "cats": "NNS", "the": "DT", "big": "JJ"}
LEMMAS = {"ate": "eat", "dogs": "dog", "cats": "cat"}
TREEBANK = [
    "dogs:2:nsubj eat:0:root meat:2:obj",
    "cats:2:nsubj ate:0:root fish:2:obj",
    "dogs:2:nsubj eat:0:root meat:2:obj",
    "meat:2:obj eat:0:root cats:2:nsubj",
    "eat:0:root fish:1:obj",
    "eat:0:root fish:3:compound pie:1:obj",
    "cats:2:nsubj eat:0:root the:6:det big:6:amod meat:6:compound pie:2:obj",
    "eat:0:root the:6:det big:6:amod big:6:amod meat:6:compound pie:1:obj",
]
TEXT = "dogs eat meat\n" * 2 + "ate fish\n" * 3 + "eat the big meat pie\n"
# The same text as Web 1T would list it, less the n-grams that have no 'eat'.
NGRAMS = """dogs eat\t2
eat meat\t2
dogs eat meat\t2
ate fish\t3
eat the\t1
eat the big\t1
eat the big meat\t1
eat the big meat pie\t1
"""
RECIPE = """name = "Paper"
patterns = "paper"
tagger = {feature_bits = 12}
treebank = {name = "treebank", paths = ["treebank.conllu"]}
text = [{name = "text", paths = ["text"]}]
"""


def conllu(sentence):
    rows = []
    for number, token in enumerate(sentence.split(), 1):
        form, head, label = token.split(":")
        lemma, tag = LEMMAS.get(form, form), TAGS.get(form, "NN")
        rows.append(f"{number}\t{form}\t{lemma}\t_\t{tag}\t_\t{head}\t{label}\t_\t_\n")
    return "".join(rows)


@pytest.fixture(scope="module", params=[TEXT, NGRAMS], ids=["running text", "counted n-grams"])
def model(request, tmp_path_factory, run_pong):
    folder = tmp_path_factory.mktemp("paper")
    (folder / "treebank.conllu").write_text("\n".join(map(conllu, TREEBANK * 10)))
    (folder / "text").write_text(request.param)
    (folder / "recipe.toml").write_text(RECIPE)
    run_pong("build", "--recipe", folder / "recipe.toml", "--out", folder / "model")
    return pong.open_model(folder / "model")


@pytest.fixture(scope="module")
def table(model):
    """Pr(R | p, i, j) by (p, i, j) and R, where i is the head's place and j the dependent's."""
    patterns, found = Reader.of(model).patterns, {}
    for context, key, row in zip(patterns.context, patterns.keys, patterns.outcomes, strict=True):
        symbols, (left, right) = patterns.alphabet.read(int(key)), patterns.contexts[context]
        ends = (left + 1, len(symbols) - right)[:: 1 if row["head_first"] else -1]
        cell = found.setdefault((" ".join(symbols), *ends), {})
        cell[patterns.relations[row["relation"]]] = row["weight"] / CERTAIN
    return found


def test_the_probability_of_a_relation_given_a_pattern(table):
    assert table["VERB NOUN", 1, 2] == {"dobj": 4 / 5, "nsubj": 1 / 5}
    assert table["NOUN VERB", 2, 1] == {"nsubj": 4 / 5, "dobj": 1 / 5}
    assert table["NOUN VERB NOUN", 2, 3] == {"dobj": 3 / 4, "nsubj": 1 / 4}
    assert table["NOUN VERB NOUN", 2, 1] == {"nsubj": 3 / 4, "dobj": 1 / 4}
    assert table["VERB NOUN NOUN", 1, 3] == {"dobj": 1}
    assert table["VERB DT ADJ NOUN NOUN", 1, 5] == {"dobj": 1}
    assert ("VERB NOUN NOUN", 1, 2) not in table


def test_ngrams_have_two_to_five_words(table):
    assert {len(pattern.split()) for pattern, _, _ in table} == {2, 3, 4, 5}


def test_the_probability_of_a_relative_given_a_target(model):
    # For each relative: freq(t, r), and for each (p, i, j) its frequency and Pr(dobj | p, i, j).
    # 'meat' is also in two n-grams of 'eat the big meat pie', whose patterns signal no relation.
    ngrams = {
        "dog": (4, [(2, 1 / 5), (2, 1 / 4)]),
        "meat": (6, [(2, 4 / 5), (2, 3 / 4), (1, 0), (1, 0)]),
        "fish": (3, [(3, 4 / 5)]),
        "pie": (1, [(1, 1)]),
    }
    with_eat = 13
    # Section 3.1: Pr(r | t, R) is proportional to Pr(R | t, r) Pr(r | t).
    worked = np.array(
        [
            sum(chance * times / together for times, chance in patterns) * together / with_eat
            for together, patterns in ngrams.values()
        ]
    )
    triples = [("dobj", "eat", relative) for relative in ngrams]
    scores = pong.score(model, pong.make_scorer(model, "pong"), triples)
    # A model stores a count in one byte: to within 4% above 1, and 12% below.
    assert scores == pytest.approx(worked / worked.sum(), rel=0.12)
    assert scores[1:] == pytest.approx(worked[1:] / worked.sum(), rel=0.05)


def test_the_counts_are_exact_before_they_are_stored(model, counted_pairs):
    counts = counted_pairs(model.folder.parent / "text", model=model)
    objects = {pair[2]: count for pair, count in counts.items() if pair[:2] == ("dobj", "eat")}
    assert objects == {"dog": 0.9, "meat": 3.1, "fish": 2.4, "pie": 1}


def test_an_inverse_swaps_target_and_relative_and_an_unseen_pair_has_no_score(model):
    triples = [("dobj_inv", "fish", "eat"), ("amod", "fish", "big")]
    inverse, unseen = pong.score(model, pong.make_scorer(model, "pong"), triples)
    assert inverse == pytest.approx(1)
    assert np.isnan(unseen)
