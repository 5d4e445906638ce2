"""Finding a word's typical partners, and how likely each is to make a sound question."""

import functools
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from pong.acquisition.association import pmi
from pong.grammar import Pos, forward, inverse, is_inverse
from pong.questions.knowledge import Knowledge
from pong.questions.network import as_matrix
from pong.questions.pairing import SCORE, pair_features
from pong.questions.templates import Template, templates

_CANDIDATES = 16
# A candidate with less confidence than this is of use to nobody.
WORTH_LISTING = 0.5
_LEAST_COUNT = 0.8
_PREPOSITIONS_TRIED = 2
# Kinds of leading span: a passive or participle, a determiner, a name, and the head coming first.
_SPAN_KINDS = [
    re.compile(kind)
    for kind in ("VBN:", "VBG:", r"DT|PRP\$", "NNP", r"^\S+\{head\}", r"^\S+ \S+$", "^$")
]


@dataclass(frozen=True)
class Fact:
    """A target and a partner, in a wording. `confidence` is the chance that it is worth asking."""

    template: Template
    relation: str
    target: int
    key: int
    confidence: float

    @property
    def subject(self) -> tuple[str, int]:
        """What the fact is about, whatever its wording."""
        return self.relation or self.template.name, self.key


class Keys:
    def __init__(self, knowledge: Knowledge) -> None:
        self._knowledge = knowledge
        self._prepositions = [
            name for name in knowledge.model.table("phrases").relations if name.startswith("prep_")
        ]
        self._total = functools.cache(lambda name: float(knowledge.table.totals(name).sum()))
        self._span_kinds = functools.cache(self._kinds_of_span)

    def facts(self, target: int, allowed: np.ndarray) -> Iterator[Fact]:
        """Every wording of every good partner. `allowed` marks the words that may be used."""
        knowledge, network = self._knowledge, self._knowledge.network("keys")
        for (relation, pos), wordings in self.wordings(target).items():
            partners = self.candidates(relation, target, pos, allowed)
            if not len(partners):
                continue
            features = self.features(relation, target, partners, pos)
            for template in wordings:
                chances = network.chances(features, knowledge.template_numbers[template.name])
                for need in template.marked("key:"):
                    chances *= knowledge.syntax.can(need, relation)[partners]
                for at in np.flatnonzero(chances > WORTH_LISTING).tolist():
                    yield Fact(template, relation, target, int(partners[at]), float(chances[at]))

    def wordings(self, target: int) -> dict[tuple[str, Pos], list[Template]]:
        """The templates that a word can bear, by relation and the partner's part of speech."""
        can, pos = self._knowledge.syntax.can, self._knowledge.vocabulary.pos_of(target)
        found = defaultdict(list)
        likeliest = functools.cache(lambda pattern: self._relations(pattern, target))
        for template in templates().values():
            if template.relation and template.target == pos and not template.marked("from:"):
                assert template.key is not None
                for relation in likeliest(template.relation):
                    if all(can(need, relation)[target] for need in template.target_needs):
                        found[relation, template.key].append(template)
        return found

    def _relations(self, pattern: str, target: int) -> list[str]:
        if "*" not in pattern:
            return [pattern]
        table, is_noun = self._knowledge.table, self._knowledge.vocabulary.pos[target] == Pos.NOUN
        names = [
            name
            for name in self._prepositions
            if is_inverse(name) == is_inverse(pattern)
            and not (is_noun and forward(name) == "prep_of")
        ]
        # Damping the totals lets a word's own preposition outrank the ones that go with anything.
        return sorted(
            names, key=lambda name: -table.totals(name)[target] / self._total(name) ** 0.3
        )[:_PREPOSITIONS_TRIED]

    def candidates(self, relation: str, target: int, pos: Pos, allowed: np.ndarray) -> np.ndarray:
        """The attested partners that are both common and specific to the target."""
        knowledge = self._knowledge
        words, counts = knowledge.table.row(relation, target)
        keep = np.flatnonzero((counts >= _LEAST_COUNT) & allowed[words])
        words, counts = words[keep], counts[keep]
        keep = (knowledge.vocabulary.pos[words] == pos.value) & knowledge.screen.allows(
            relation, target, words
        )
        words, counts = words[keep], counts[keep]
        margins = (
            knowledge.table.totals(relation)[target],
            knowledge.table.totals(inverse(relation))[words],
        )
        strength = np.log1p(counts) * pmi(counts, *margins, self._total(relation), prior=0.5)
        best = np.argsort(-strength, kind="stable")[:_CANDIDATES]
        return words[best[strength[best] > 0]].astype(int)

    def features(self, relation: str, target: int, partners: np.ndarray, pos: Pos) -> np.ndarray:
        knowledge = self._knowledge
        table, lexicon, shares = knowledge.table, knowledge.lexicon, knowledge.syntax.shares
        paired = pair_features(knowledge, relation, target, partners, pos)
        counts, (_, row) = table.counts(relation, target, partners), table.row(relation, target)
        spread = knowledge.model.table("phrases").counts(relation, target, partners)
        together = knowledge.blend.evidence.together.counts(target, partners)
        own_pos = knowledge.vocabulary.pos_of(target)
        verbs = target if own_pos == Pos.VERB else partners
        modifiers = target if own_pos in (Pos.ADJECTIVE, Pos.ADVERB) else partners
        prepositional = relation.startswith("prep_")
        features = {
            "spread": np.log1p(spread),
            "spread for its count": spread / (counts + 1),
            "share of the top count": counts / row.max(initial=1),
            "share of all relations": counts / (together + 0.5),
            "share of both orders": counts
            / (counts + table.counts(inverse(relation), target, partners) + 0.5),
            "target's share in relation": np.log1p(table.totals(relation)[target])
            - lexicon.log_counts[target],
            "key's level": lexicon.levels[partners],
            "target's level": lexicon.levels[target],
            "key's depth": knowledge.traits["depth"][partners],
            "transitive": shares["transitive"][verbs],
            "intransitive": shares["intransitive"][verbs],
            "infinitive": shares["infinitive"][verbs],
            "personal": shares["personal"][verbs],
            "preposition": prepositional
            and knowledge.syntax.marked("preposition", relation)[verbs],
            "object and preposition": prepositional
            and knowledge.syntax.marked("object", relation)[verbs],
            "predicative": shares["predicative"][modifiers],
            "manner": shares["manner"][modifiers],
            "said as a clause": np.log1p(
                table.counts("nsubj" if own_pos == Pos.ADJECTIVE else "nsubj_inv", target, partners)
            ),
            "phrasal": not knowledge.traits["single"][target],
        }
        kinds = self._span_kinds(forward(relation))[:, table.spans(relation, target, partners)]
        return np.vstack(
            [paired, paired[SCORE] ** 2 / 10, as_matrix(features, len(partners)), kinds]
        )

    def _kinds_of_span(self, relation: str) -> np.ndarray:
        names = self._knowledge.model.span_names[relation]
        return np.array(
            [[bool(kind.search(name)) for name in names] for kind in _SPAN_KINDS], np.float32
        )
