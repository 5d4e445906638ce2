"""Penn Treebank tags, and the coarser tag sets that patterns can be written in."""

import numpy as np

from pong.grammar import Pos

# The first two are not tags of words: a sentence's edge, and the cut edge of a counted n-gram.
TAGS = (
    "<S> <CUT> NN NNS NNP NNPS VB VBD VBG VBN VBP VBZ JJ JJR JJS RB RBR RBS CC CD DT EX FW IN LS "
    "MD PDT POS PRP PRP$ RP SYM TO UH WDT WP WP$ WRB . , : `` '' -LRB- -RRB- $ HYPH NFP ADD AFX "
    "GW XX"
).split()
TAG_IDS = {tag: index for index, tag in enumerate(TAGS)}
BOUNDARY, CUT = 0, 1
NO_POS = -1

_CONTENT = {"NN": Pos.NOUN, "VB": Pos.VERB, "JJ": Pos.ADJECTIVE, "RB": Pos.ADVERB}
POS_OF_TAG = np.array([_CONTENT.get(tag[:2], NO_POS) for tag in TAGS], np.int8)

# Table 2 of Jang and Mostow (2012).
_COARSE = {"NN": "NOUN", "VB": "VERB", "JJ": "ADJ", "RB": "ADVERB"}
# Petrov, Das and McDonald (2011).
_UNIVERSAL = {
    "NOUN": "NN NNS NNP NNPS",
    "VERB": "VB VBD VBG VBN VBP VBZ MD",
    "ADJ": "JJ JJR JJS AFX",
    "ADV": "RB RBR RBS WRB",
    "PRON": "PRP PRP$ WP WP$",
    "DET": "DT EX PDT WDT",
    "ADP": "IN",
    "NUM": "CD",
    "CONJ": "CC",
    "PRT": "POS RP TO",
    ".": ". , : `` '' -LRB- -RRB- $ HYPH NFP",
    "X": "FW LS SYM UH ADD GW XX",
}
_UNIVERSAL_OF = {tag: name for name, tags in _UNIVERSAL.items() for tag in tags.split()}

TAG_SETS = {
    "penn": TAGS,
    "coarse": [_COARSE.get(tag[:2], tag) for tag in TAGS],
    "universal": [_UNIVERSAL_OF.get(tag, tag) for tag in TAGS],
}


def tag_mask(*tags: str) -> np.ndarray:
    """A table, by tag id, that is true for the tags named."""
    return np.isin(TAGS, tags)
