"""Precision and recall of the learned frames, against held-out parses and against WordNet.

The verbs are the 2,000 commonest of one word, halved by a hash of their spelling. `--tune` searches
for error rates on one half; without it, the figures are for the other half.
"""

import argparse
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

import pong
from pong.acquisition.frames import ERROR_RATES, FrameKind, Frames
from pong.corpus.conllu import Sentence, read_conllu
from pong.corpus.lemmas import INFLECTION_OF_TAG

Entry = tuple[FrameKind, str]
Lexicon = dict[str, set[Entry]]

COMMONEST = 2000
# The gold standard from parses: a verb with enough uses has the frames that it shows this often.
FEWEST_USES, FEWEST_SIGHTINGS, LEAST_SHARE = 50, 2, 0.01
# By the parses, a verb is transitive if this share of its uses have an object or are passive.
TRANSITIVE_SHARE = 0.1
RATES = (0.001, 0.002, 0.003, 0.005, 0.007, 0.01, 0.015, 0.02, 0.03, 0.05, 0.07, 0.1, 0.15, 0.2)

_K = FrameKind
_WORDNET_FRAMES = {
    _K.INTRANSITIVE: {1, 2, 3, 23},
    _K.TRANSITIVE: {5, 8, 9, 10, 11, 14, 15, 16, 17, 18, 19, 20, 21, 24, 25, 30, 31},
    _K.DITRANSITIVE: {14},
    _K.PREPOSITION: {4, 12, 13, 22, 27},
    _K.OBJECT_PREPOSITION: {15, 16, 17, 18, 19, 20, 21, 30, 31},
    _K.INFINITIVE: {28},
    _K.GERUND: {33},
    _K.CLAUSE: {26, 34},
    _K.OBJECT_INFINITIVE: {24},
}
_COMPLEMENTS = {"acomp", "attr", "ccomp", "dative", "oprd", "prep", "xcomp"}


class Parsed:
    """How often each verb is used in some parses, and how often with each frame."""

    def __init__(self, model: pong.Model, files: list[Path]) -> None:
        self.uses: Counter[str] = Counter()
        self.seen: dict[str, Counter[Entry]] = defaultdict(Counter)
        for sentence in (sentence for file in files for sentence in read_conllu(file)):
            children = defaultdict(list)
            for at, head in enumerate(sentence.heads):
                children[head].append(at)
            for at, tag in enumerate(sentence.tags):
                if tag[:2] == "VB" and sentence.labels[at] not in ("aux", "auxpass", "amod"):
                    verb = model.lemmatiser.lemma(
                        sentence.forms[at].lower(), INFLECTION_OF_TAG[tag]
                    )
                    self.uses[verb] += 1
                    self.seen[verb].update(set(parsed_frames(sentence, children, at)))

    def lexicon(self, verbs: list[str]) -> Lexicon:
        return {
            verb: {
                entry
                for entry, count in self.seen[verb].items()
                if count >= max(FEWEST_SIGHTINGS, LEAST_SHARE * self.uses[verb])
            }
            for verb in verbs
            if self.uses[verb] >= FEWEST_USES
        }

    def transitive(self, verbs: list[str]) -> dict[str, bool]:
        return {
            verb: self.seen[verb][_K.TRANSITIVE, ""] >= TRANSITIVE_SHARE * self.uses[verb]
            for verb in verbs
            if self.uses[verb]
        }


def parsed_frames(sentence: Sentence, children: dict[int, list[int]], verb: int) -> Iterator[Entry]:
    """The frames of one use of a verb, read from spaCy's labels."""
    labels, tags, forms = sentence.labels, sentence.tags, sentence.forms
    own = {labels[child] for child in children[verb]}
    if "prt" in own:
        yield from ((_K.PARTICLE, forms[c].lower()) for c in children[verb] if labels[c] == "prt")
        return
    passive = bool(own & {"nsubjpass", "auxpass", "agent"})
    has_object = passive or "dobj" in own or (tags[verb], labels[verb]) == ("VBN", "acl")
    if has_object:
        yield _K.TRANSITIVE, ""
    elif not own & _COMPLEMENTS:
        yield _K.INTRANSITIVE, ""
    for child in children[verb]:
        label, below = labels[child], {labels[each]: each for each in children[child]}
        if child < verb:
            continue
        if label in ("prep", "dative") and tags[child] in ("IN", "TO"):
            marker = forms[child].lower()
            if child + 1 in children[child] and tags[child + 1] == "IN":
                marker += f" {forms[child + 1].lower()}"
            yield _K.OBJECT_PREPOSITION if has_object else _K.PREPOSITION, marker
        elif label == "dative" and "dobj" in own:
            yield _K.DITRANSITIVE, ""
        elif label in ("xcomp", "ccomp"):
            if any(tags[each] == "TO" and labels[each] == "aux" for each in children[child]):
                yield _K.OBJECT_INFINITIVE if has_object or "nsubj" in below else _K.INFINITIVE, ""
            elif label == "xcomp" and tags[child] == "VBG" and not has_object:
                yield _K.GERUND, ""
            elif any(
                tags[each] in ("MD", "VBD", "VBP", "VBZ") for each in (child, *below.values())
            ):
                yield _K.OBJECT_CLAUSE if "dobj" in own else _K.CLAUSE, ""


def wordnet_lexicon(data_verb: Path, verbs: list[str]) -> Lexicon:
    """The kinds of frame that any sense of each verb has. WordNet seldom names the preposition."""
    numbers: dict[str, set[int]] = defaultdict(set)
    for line in data_verb.read_text(encoding="utf-8").splitlines():
        if line[0].isdigit():
            fields = line.partition("|")[0].split()
            pointers = 4 + 2 * int(fields[3], 16)
            frames = fields[pointers + 2 + 4 * int(fields[pointers]) :]
            for number, member in zip(frames[1::3], frames[2::3], strict=True):
                for place, lemma in enumerate(fields[4:pointers:2], 1):
                    if int(member, 16) in (0, place):
                        numbers[lemma.lower()].add(int(number))
    return {
        verb: {(kind, "") for kind, ids in _WORDNET_FRAMES.items() if ids & numbers[verb]}
        for verb in verbs
        if verb in numbers
    }


def learned(frames: Frames, verbs: dict[str, int]) -> Lexicon:
    return {verb: {(f.kind, f.marker) for f in frames.of(word)} for verb, word in verbs.items()}


def precision_recall(found: Lexicon, gold: Lexicon, kinds: set[FrameKind]) -> tuple[float, float]:
    ours, theirs = (
        {(verb, entry) for verb in gold for entry in lexicon[verb] if entry[0] in kinds}
        for lexicon in (found, gold)
    )
    return len(ours & theirs) / max(len(ours), 1), len(ours & theirs) / max(len(theirs), 1)


def wrong_verbs(found: Lexicon, gold: dict[str, bool]) -> list[str]:
    return [verb for verb, truth in gold.items() if ((_K.TRANSITIVE, "") in found[verb]) != truth]


def tune(model: pong.Model, verbs: dict[str, int], parsed: Parsed) -> None:
    """Print each kind's precision and recall at each error rate, and the errors in transitivity."""
    gold, transitive = parsed.lexicon(list(verbs)), parsed.transitive(list(verbs))
    print("rate", *FrameKind, "wrongly transitive or not", sep="\t")
    for rate in RATES:
        found = learned(Frames(model, dict.fromkeys(ERROR_RATES, rate)), verbs)
        cells = ("{:.0%} {:.0%}".format(*precision_recall(found, gold, {k})) for k in FrameKind)
        print(rate, *cells, len(wrong_verbs(found, transitive)), sep="\t")


def report(found: Lexicon, gold: Lexicon, title: str, kinds: list[FrameKind]) -> None:
    print(f"{title}, {len(gold)} verbs: precision, recall")
    for name, chosen in (*((str(kind), {kind}) for kind in kinds), ("all", set(kinds))):
        print("  {:22}{:7.1%}{:7.1%}".format(name, *precision_recall(found, gold, chosen)))


def report_transitivity(found: Lexicon, gold: dict[str, bool], title: str) -> None:
    wrong = wrong_verbs(found, gold)
    given = [verb for verb in wrong if not gold[verb]]
    print(
        f"Transitive or not by {title}: {1 - len(wrong) / len(gold):.1%} of {len(gold)} verbs "
        f"(always yes: {sum(gold.values()) / len(gold):.1%}); {len(wrong) - len(given)} wrongly "
        f"denied an object, {len(given)} wrongly given one: {' '.join(given)}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parses", nargs="+", type=Path, help="held-out CoNLL-U, in spaCy's scheme")
    parser.add_argument("--wordnet", type=Path, help="WordNet 3.0's data.verb")
    parser.add_argument("--model", type=Path)
    parser.add_argument("--tune", action="store_true")
    options = parser.parse_args()
    model = pong.open_model(options.model)
    words = model.vocabulary
    ids = [word for word in words.of_pos(pong.Pos.VERB).tolist() if " " not in words.lemmas[word]]
    ids = sorted(ids, key=lambda word: -int(words.counts[word]))[:COMMONEST]
    verbs = {
        words.lemmas[word]: word
        for word in ids
        if zlib.crc32(words.lemmas[word].encode()) % 2 == options.tune
    }
    parsed = Parsed(model, options.parses)
    if options.tune:
        tune(model, verbs, parsed)
        return
    found = learned(Frames(model), verbs)
    report(found, parsed.lexicon(list(verbs)), "Parses", list(FrameKind))
    report_transitivity(found, parsed.transitive(list(verbs)), "the parses")
    if not options.wordnet:
        return
    listed = wordnet_lexicon(options.wordnet, list(verbs))
    unmarked = {verb: {(kind, "") for kind, _ in entries} for verb, entries in found.items()}
    report(unmarked, listed, "WordNet", list(_WORDNET_FRAMES))
    transitive = {verb: (_K.TRANSITIVE, "") in entries for verb, entries in listed.items()}
    report_transitivity(found, transitive, "WordNet")


if __name__ == "__main__":
    main()
