"""Learning the lemmatiser's endings from a treebank's lemmas and from a dictionary."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from os.path import commonprefix

import numpy as np

from pong.corpus.conllu import Sentence
from pong.corpus.lemmas import INFLECTION_OF_TAG, WHOLE_WORD, Inflection, Lemmatiser
from pong.corpus.tags import TAG_IDS
from pong.errors import MissingExtraError
from pong.training.labelled import Labelled

Examples = dict[tuple[Inflection, str], str]

_INFLECTED = ("NNS", "VBZ", "VBD", "VBN", "VBG", "VBP", "JJR", "JJS", "RBR", "RBS")
_BASE_TAGS = {"NN": "NOUN", "VB": "VERB", "JJ": "ADJ", "RB": "ADV"}
# An ending that fewer words share is an irregularity, and must not spread to unknown words.
_FEWEST_SHARING = 3


def treebank_examples(sentences: Iterable[Sentence]) -> Examples:
    """Each inflected form's commonest lemma in a treebank."""
    votes = Counter(
        (INFLECTION_OF_TAG[tag], form.lower().replace("’", "'"), lemma.lower())
        for sentence in sentences
        for form, lemma, tag in zip(sentence.forms, sentence.lemmas, sentence.tags, strict=True)
        if tag in _INFLECTED and lemma.isalpha()
    )
    return {(kind, form): lemma for (kind, form, lemma), _ in reversed(votes.most_common())}


def dictionary_examples(text: Labelled) -> Examples:
    """The inflections that lemminflect lists for the words of a text.

    Where two lemmas share a form (leaves: leaf, leave), the commoner in the text gets it.
    """
    try:
        import lemminflect
    except ImportError as error:
        raise MissingExtraError("Learning lemmas from a dictionary") from error
    forms = {form.lower() for form in text.tokens.spellings(np.unique(text.tokens.types))}
    examples: Examples = {}
    for base_tag, universal in _BASE_TAGS.items():
        types, counts = np.unique(
            text.tokens.types[text.tags == TAG_IDS[base_tag]], return_counts=True
        )
        frequency = Counter(dict(zip(text.tokens.spellings(types), counts.tolist(), strict=True)))
        lemmas = {
            lemma
            for form in forms
            for lemma in lemminflect.getAllLemmas(form, universal).get(universal, ())
        }
        ranked = []
        for lemma in filter(str.isalpha, lemmas):
            for tag, variants in lemminflect.getAllInflections(lemma, universal).items():
                if tag in _INFLECTED and tag != "VBP":
                    for place, form in enumerate(variants):
                        usual = place == 0 or form != lemma
                        ranked.append((usual, frequency[lemma], lemma, tag, form))
        examples |= {
            (INFLECTION_OF_TAG[tag], form): lemma for _, _, lemma, tag, form in sorted(ranked)
        }
    return examples


def learn_lemmatiser(examples: Examples) -> Lemmatiser:
    """The fewest endings that get every example right, and most unknown words."""
    grouped: dict[Inflection, dict[str, str]] = defaultdict(dict)
    for (inflection, form), lemma in examples.items():
        grouped[inflection][WHOLE_WORD + form] = WHOLE_WORD + lemma
    return Lemmatiser({kind: dict(_endings(pairs, 1, (0, ""))) for kind, pairs in grouped.items()})


def _edit(form: str, lemma: str) -> tuple[int, str]:
    shared = len(commonprefix([form, lemma]))  # noqa: RUF071
    return len(form) - shared, lemma[shared:]


def _endings(
    pairs: dict[str, str], length: int, inherited: tuple[int, str]
) -> Iterator[tuple[str, str]]:
    by_ending: dict[str, dict[str, str]] = defaultdict(dict)
    for form, lemma in pairs.items():
        by_ending[form[-length:]][form] = lemma
    for ending, group in by_ending.items():
        edits = Counter(_edit(form, lemma) for form, lemma in group.items())
        if set(edits) == {inherited}:
            continue
        if ending in group:
            yield ending, group[ending]
            continue
        edit, sharing = edits.most_common(1)[0]
        if edit != inherited and sharing >= _FEWEST_SHARING and edit[0] <= length:
            yield ending, ending[: length - edit[0]] + edit[1]
        else:
            edit = inherited
        yield from _endings(group, length + 1, edit)
