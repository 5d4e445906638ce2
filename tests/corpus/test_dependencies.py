"""Each sentence is parsed twice: as Universal Dependencies does it, and as spaCy does."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pong.corpus.conllu import Sentence
from pong.corpus.dependencies import OTHER, collapse

CASES = [
    (
        "Pat/NNP opened/VBD the/DT heavy/JJ garden/NN door/NN slowly/RB",
        "2:nsubj 0:root 6:det 6:amod 6:compound 2:obj 2:advmod",
        "2:nsubj 0:root 6:det 6:amod 6:compound 2:dobj 2:advmod",
        "nsubj opened Pat, dobj opened door, amod door heavy, nn door garden, advmod opened slowly",
    ),
    (
        "Planes/NNS fly/VBP over/IN parts/NNS of/IN Spain/NNP",
        "2:nsubj 0:root 4:case 2:obl 6:case 4:nmod",
        "2:nsubj 0:root 2:prep 3:pobj 4:prep 5:pobj",
        "nsubj fly Planes, prep_over fly parts, prep_of parts Spain",
    ),
    (
        "Run/VB out/IN of/IN milk/NN",
        "0:root 4:case 4:case 1:obl",
        "0:root 1:prep 2:prep 3:pobj",
        "prep_out_of Run milk",
    ),
    (
        "Doors/NNS were/VBD opened/VBN by/IN Pat/NNP",
        "3:nsubj:pass 3:aux:pass 0:root 5:case 3:obl:agent",
        "3:nsubjpass 3:auxpass 0:root 3:agent 4:pobj",
        "dobj opened Doors implied, nsubj opened Pat implied",
    ),
    (
        "Glass/NN is/VBZ fragile/JJ",
        "3:nsubj 3:cop 0:root",
        "2:nsubj 0:root 2:acomp",
        "nsubj fragile Glass, nsubj is Glass",
    ),
    (
        "Dogs/NNS want/VBP to/TO play/VB",
        "2:nsubj 0:root 4:mark 2:xcomp",
        "2:nsubj 0:root 4:aux 2:xcomp",
        "nsubj want Dogs, xcomp want play, nsubj play Dogs implied",
    ),
    (
        "Eat/VB cake/NN ,/, pie/NN or/CC jam/NN",
        "0:root 1:obj 4:punct 2:conj 6:cc 2:conj",
        "0:root 1:dobj 2:punct 2:conj 4:cc 4:conj",
        "dobj Eat cake, dobj Eat pie implied, dobj Eat jam implied, "
        "conj_or cake pie, conj_or cake jam, conj_or pie jam implied",
    ),
    (
        "Planes/NNS fly/VBP and/CC land/VBP",
        "2:nsubj 0:root 4:cc 2:conj",
        "2:nsubj 0:root 2:cc 2:conj",
        "nsubj fly Planes, conj_and fly land, nsubj land Planes implied",
    ),
    (
        "Ada/NNP Lovelace/NNP wrote/VBD",
        "3:nsubj 1:flat 0:root",
        "2:compound 3:nsubj 0:root",
        "nn Lovelace Ada, nsubj wrote Lovelace",
    ),
    (
        "eggs/NNS that/WDT we/PRP boiled/VBD",
        "0:root 4:obj 4:nsubj 1:acl:relcl",
        "0:root 4:dobj 4:nsubj 1:relcl",
        "dobj boiled eggs implied",
    ),
    ("Never/RB go/VB", "2:advmod 0:root", "2:neg 0:root", ""),
]


def edges(words, parse):
    forms, tags = zip(*(word.split("/") for word in words.split()), strict=True)
    heads, labels = zip(*(link.split(":", 1) for link in parse.split()), strict=True)
    sentence = Sentence([*forms], [*forms], [*tags], [int(head) - 1 for head in heads], [*labels])
    return {
        f"{relation} {forms[head]} {forms[dependent]}" + " implied" * implied
        for relation, head, dependent, implied in collapse(sentence)
        if relation != OTHER
    }


@pytest.mark.parametrize(
    ("words", "universal", "spacy", "wanted"), CASES, ids=[c[0] for c in CASES]
)
def test_both_label_schemes_give_the_same_edges(words, universal, spacy, wanted):
    assert edges(words, universal) == edges(words, spacy) == set(wanted.split(", ")) - {""}


@settings(derandomize=True, deadline=None, database=None, max_examples=300)
@given(
    st.lists(
        st.tuples(
            st.sampled_from(["NN", "VBN", "IN", "CC", "WDT"]),
            st.integers(0, 8),
            st.sampled_from(["conj", "cc", "flat", "nsubj", "pobj", "prep", "obl", "case", "acl"]),
        ),
        min_size=1,
        max_size=8,
    )
)
def test_even_a_nonsensical_parse_gives_one_edge_at_most_for_a_pair(tokens):
    tags, heads, labels = map(list, zip(*tokens, strict=True))
    heads = [head % (len(tags) + 1) - 1 for head in heads]
    pairs = [frozenset(edge[1:3]) for edge in collapse(Sentence(tags, tags, tags, heads, labels))]
    assert len(set(pairs)) == len(pairs)
    assert all(len(pair) == 2 for pair in pairs)
