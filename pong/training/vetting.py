"""Training the checks on questions from the model-labelled examples in seeds/labels.

Each file has the columns frame, relation, target, pos, key, other and label. In keys.tsv the
label says whether the frame, filled with the target and key, is natural and teaches the target
(1), or nearly (0.5); 2 marks a fact that the reviewing model wrote itself.
In distracters.tsv it says whether a pupil could defend `other` as the answer.
"""

import csv
import warnings
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier

from pong.corpus.text import open_text
from pong.grammar import Pos, Use, inverse
from pong.model.arrays import Arrays, pack_lines
from pong.model.model import Model
from pong.model.vocabulary import Vocabulary
from pong.questions.distracters import Distracters
from pong.questions.keys import Keys
from pong.questions.knowledge import Knowledge
from pong.questions.meanings import Meanings
from pong.questions.network import Network
from pong.questions.reviewed import COLUMNS
from pong.questions.templates import templates
from pong.resources import bundled

LABEL_FILES = [bundled("seeds") / "labels" / name for name in ("keys.tsv.xz", "distracters.tsv.xz")]
# Tuned by cross-validation over targets.
_MEMBERS, _HIDDEN = 3, 24
_PENALTIES = {"keys": 0.2, "meanings": 0.3, "veto": 1.0}
_TEMPLATE_SCALE = 2.0


@dataclass(frozen=True)
class Examples:
    features: np.ndarray
    templates: np.ndarray
    labels: np.ndarray
    targets: np.ndarray
    words: np.ndarray
    relations: np.ndarray

    def where(self, keep: np.ndarray) -> "Examples":
        return Examples(*(column[keep] for column in vars(self).values()))


def with_labelled_words(vocabulary: Vocabulary) -> Vocabulary:
    """Add the words that have facts in the labels but no counts, such as 'well-known'."""
    with open_text(LABEL_FILES[0]) as file:
        rows = csv.DictReader(file, delimiter="\t")
        words = {(row["target"], Pos[row["pos"].upper()]) for row in rows if row["label"] == "2"}
    new = sorted(word for word in words if vocabulary.find(*word) is None)
    pos, no = np.array([pos for _, pos in new], np.uint8), np.zeros(len(new), np.bool_)
    return vocabulary.extended([lemma for lemma, _ in new], pos, no, np.zeros((len(new), len(Use))))


def pack_vetting(model: Model, without: Collection[int] = ()) -> Arrays:
    """The three trained checks, and the verdicts. `without` leaves some targets' labels out."""
    arrays = {"templates": pack_lines(list(templates()))}
    reviewed = []
    for name, examples in gather(Knowledge(model)).items():
        examples = examples.where(~np.isin(examples.targets, list(without)))
        network = train(examples, _PENALTIES[name])
        arrays |= {f"{name}.{field}": array for field, array in network.items()}
        if name != "veto":
            chances = Network(**network).chances(examples.features.T, examples.templates)
            verdicts = (1 + np.rint(100 * chances)) * (examples.labels >= 1)
            rows = [
                examples.targets,
                examples.words,
                examples.templates,
                examples.relations,
                verdicts,
            ]
            reviewed.append(np.array(rows, np.int32))
    table = np.hstack(reviewed)
    table = table[:, np.lexsort(table[::-1])]
    return arrays | {
        f"reviewed.{name}": row.copy() for name, row in zip(COLUMNS, table, strict=True)
    }


def gather(knowledge: Knowledge) -> dict[str, Examples]:
    """The examples for each of the three networks."""
    keys, meanings = Keys(knowledge), Meanings(knowledge)
    distracters = Distracters(knowledge, meanings)
    found = defaultdict(list)
    relations = {name: number for number, name in enumerate(knowledge.model.relations)}
    for path in LABEL_FILES:
        for (name, relation, target, given), rows in _read(path, knowledge).items():
            words, labels = map(np.array, zip(*rows, strict=True))
            if given is not None:
                asked = inverse(relation) if given != target else relation
                network, features = "veto", distracters.features(asked, given, words)
            elif relation:
                pos = knowledge.vocabulary.pos_of(words[0])
                network, features = "keys", keys.features(relation, target, words, pos)
            else:
                network, features = "meanings", meanings.features(target, words)
            same = np.ones(len(words), int)
            template, number = list(templates()).index(name), relations.get(relation, -1)
            found[network].append(
                (features.T, same * template, labels, same * target, words, same * number)
            )
    return {
        name: Examples(*map(np.concatenate, zip(*parts, strict=True)))
        for name, parts in found.items()
    }


def _read(
    path: Path, knowledge: Knowledge
) -> dict[tuple[str, str, int, int | None], list[tuple[int, float]]]:
    """Labelled words, by frame, relation, target and (for a wrong answer) the word in the stem."""
    find, groups = knowledge.vocabulary.find, defaultdict(list)
    with open_text(path) as file:
        for row in csv.DictReader(file, delimiter="\t"):
            template, pos = templates()[row["frame"]], Pos[row["pos"].upper()]
            key_pos = pos if template.key is None else template.key
            target, key = find(row["target"], pos), find(row["key"], key_pos)
            other = (
                find(row["other"], pos if template.asks_target else key_pos)
                if row["other"]
                else key
            )
            if target is not None and key is not None and other is not None:
                given = (key if template.asks_target else target) if row["other"] else None
                groups[template.name, row["relation"], target, given].append(
                    (other, float(row["label"]))
                )
    return groups


def train(examples: Examples, penalty: float) -> Arrays:
    """Several small networks, whose mean log odds is stored as one wider network."""
    # Written facts are all good, and the check will never be shown their like.
    examples = examples.where(examples.labels <= 1)
    mean, spread = examples.features.mean(0), examples.features.std(0).clip(min=0.05)
    one_hot = _TEMPLATE_SCALE * np.eye(len(templates()))
    inputs = np.hstack([(examples.features - mean) / spread, one_hot[examples.templates]])
    # A borderline example comes twice: once as bad, and once as good.
    borderline = inputs[examples.labels == 0.5]
    inputs = np.vstack([inputs, borderline]).astype(np.float32)
    labels = np.concatenate([examples.labels == 1, np.ones(len(borderline), np.bool_)])
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        members = [
            MLPClassifier(
                (_HIDDEN,),
                alpha=penalty,
                max_iter=30,
                batch_size=min(500, len(labels)),
                learning_rate_init=0.003,
                random_state=seed,
            ).fit(inputs, labels)
            for seed in range(_MEMBERS)
        ]
    first = np.hstack([member.coefs_[0] for member in members])
    weights = first[: len(mean)] / spread[:, None]
    biases = np.hstack([member.intercepts_[0] for member in members]) - mean @ weights
    output = [member.coefs_[1][:, 0] for member in members] + [
        sum(m.intercepts_[1] for m in members)
    ]
    arrays = {
        "weights": weights,
        "biases": biases + one_hot @ first[len(mean) :],
        "output": np.concatenate(output) / _MEMBERS,
    }
    return {name: array.astype(np.float32) for name, array in arrays.items()}
