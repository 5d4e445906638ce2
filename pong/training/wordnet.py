"""Baking WordNet's senses and links into the model, through NLTK."""

import functools
import warnings
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np

from pong.errors import InputError, MissingExtraError
from pong.grammar import Pos
from pong.model.arrays import Arrays, pack_lines
from pong.model.vocabulary import Vocabulary

_POS = {"n": Pos.NOUN, "v": Pos.VERB, "a": Pos.ADJECTIVE, "s": Pos.ADJECTIVE, "r": Pos.ADVERB}


@functools.cache
def open_wordnet(nltk_data: Path | None) -> Any:
    """NLTK's WordNet, from the folder given or from wherever NLTK keeps its data."""
    try:
        import nltk
    except ImportError as error:
        raise MissingExtraError("Reading WordNet") from error
    if nltk_data:
        nltk.data.path.insert(0, str(nltk_data.resolve()))
    try:
        with warnings.catch_warnings(action="ignore"):
            nltk.corpus.wordnet.ensure_loaded()
    except LookupError as error:
        raise InputError(
            "NLTK cannot find WordNet: run python -m nltk.downloader wordnet, and see that only "
            "its owner can write to it."
        ) from error
    return nltk.corpus.wordnet


def pack_wordnet(wordnet: Any, vocabulary: Vocabulary) -> Arrays:
    """The part that `pong.model.wordnet` reads."""

    def words(lemmas: Iterable[Any]) -> list[int]:
        found = []
        for lemma in lemmas:
            name = lemma.name().replace("_", " ")
            word = vocabulary.find(name.lower(), _POS[lemma.synset().pos()])
            # "Bush" the president is no sense of "bush" the plant.
            if word is not None and (name.islower() or vocabulary.often_capitalised[word]):
                found.append(word)
        return list(dict.fromkeys(found))

    senses = [
        [each for each in wordnet.lemmas(lemma.replace(" ", "_"), "nvar"[pos]) if words([each])]
        for lemma, pos in zip(vocabulary.lemmas, vocabulary.pos.tolist(), strict=True)
    ]
    synsets = list(dict.fromkeys(lemma.synset() for lemmas in senses for lemma in lemmas))
    number = {synset: index for index, synset in enumerate(synsets)}
    parents = []
    for synset in synsets:  # The list grows as ancestors are met.
        above = sorted(synset.hypernyms() + synset.instance_hypernyms())
        for parent in above:
            if number.setdefault(parent, len(synsets)) == len(synsets):
                synsets.append(parent)
        parents.append([number[parent] for parent in above])
    categories = sorted({synset.lexname() for synset in synsets})
    similar = (sorted(s.similar_tos() + s.verb_groups() + s.also_sees()) for s in synsets)
    links = {
        "senses": [[number[lemma.synset()] for lemma in lemmas] for lemmas in senses],
        "members": [words(synset.lemmas()) for synset in synsets],
        "parents": parents,
        "similar": [[number[other] for other in others if other in number] for others in similar],
        "opposites": [words(a for each in lemmas for a in each.antonyms()) for lemmas in senses],
        "derived": [
            words(
                d for s in lemmas for d in sorted(s.derivationally_related_forms() + s.pertainyms())
            )
            for lemmas in senses
        ],
    }
    arrays = {
        "category_names": pack_lines(categories),
        "categories": np.array([categories.index(s.lexname()) for s in synsets], np.uint8),
        "sense_counts": np.array([min(s.count(), 255) for ls in senses for s in ls], np.uint8),
    }
    for name, rows in links.items():
        arrays[f"{name}_starts"] = np.cumsum([0, *map(len, rows)], dtype=np.int32)
        arrays[name] = np.array([cell for row in rows for cell in row], np.int32)
    return arrays
