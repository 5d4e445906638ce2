"""Collapsed dependencies (de Marneffe and Manning 2008) from either label scheme.

Universal Dependencies hangs prepositions and copulas from content words; spaCy's English
pipelines do the reverse. Both come out as the same edges between content words.
"""

from collections.abc import Iterator
from typing import NamedTuple

from pong.corpus.conllu import ROOT, Sentence

OTHER = "other"

_SAME = {
    "advmod": "advmod", "amod": "amod", "compound": "nn", "dobj": "dobj", "obj": "dobj",
    "nsubj": "nsubj", "xcomp": "xcomp",
}  # fmt: skip
_PASSIVE_SUBJECTS = ("nsubjpass", "nsubj:pass")
_SUBJECTS = ("nsubj", *_PASSIVE_SUBJECTS)
_PREPOSITIONS = ("prep", "dative", "agent")
_NEGATIONS = ("not", "n't", "n’t", "never")
_CONTENT_TAGS = ("NN", "VB", "JJ", "RB")


class Edge(NamedTuple):
    """A relation between two tokens. An implied one follows from the parse but is not in it."""

    relation: str
    head: int
    dependent: int
    implied: bool = False


def collapse(sentence: Sentence) -> list[Edge]:
    """The edges between a sentence's content words, with at most one for each pair.

    Relations that PONG does not model are all called `OTHER`.
    """
    tree = _Tree(sentence)
    edges = [edge for token in range(len(tree.heads)) for edge in tree.edges_to(token)]
    edges += list(tree.shared_with_conjuncts(edges))
    content = [tag.startswith(_CONTENT_TAGS) for tag in sentence.tags]
    chosen: dict[tuple[int, int], Edge] = {}
    for edge in edges:
        head, dependent = tree.name_end(edge.head), tree.name_end(edge.dependent)
        if edge.relation == "nn" and head == dependent:
            dependent = edge.dependent
        if content[head] and content[dependent] and head != dependent:
            pair = (min(head, dependent), max(head, dependent))
            chosen.setdefault(pair, Edge(edge.relation, head, dependent, edge.implied))
    return list(chosen.values())


class _Tree:
    def __init__(self, sentence: Sentence) -> None:
        self.forms, self.tags = sentence.forms, sentence.tags
        self.heads, self.labels = sentence.heads, sentence.labels
        self.children: dict[int, list[int]] = {}
        self.name_ends: dict[int, int] = {}
        for token, head in enumerate(self.heads):
            self.children.setdefault(head, []).append(token)
            if self.labels[token].startswith("flat"):
                self.name_ends[head] = token

    def name_end(self, token: int) -> int:
        """Universal Dependencies heads a name with its first word, and spaCy with its last."""
        return self.name_ends.get(token, token)

    def under(self, head: int, *labels: str) -> list[int]:
        return [child for child in self.children.get(head, ()) if self.labels[child] in labels]

    def edges_to(self, token: int) -> Iterator[Edge]:
        head, label = self.heads[token], self.labels[token]
        if head == ROOT or not self.tags[token].startswith(_CONTENT_TAGS):
            return
        if label in _SUBJECTS:
            yield from self._subject(head, token)
        elif label == "pobj":
            yield from self._object_of_preposition(token)
        elif label.startswith(("obl", "nmod")):
            yield from self._marked_by_case(head, token)
        elif label == "conj":
            yield from self._conjunct(token)
        elif label.startswith("flat"):
            yield Edge("nn", head, head if self.name_end(head) == token else token)
        elif label == "attr" and self.under(head, "expl"):
            yield Edge("nsubj", head, token)
        elif label in ("relcl", "acl:relcl", "acl", "amod") and self.tags[token].startswith("VB"):
            yield self._modifying_verb(head, token)
        elif self.forms[token].lower() in _NEGATIONS:
            yield Edge(OTHER, head, token)
        else:
            yield Edge(_SAME.get(label, OTHER), head, token)

    def _subject(self, head: int, token: int) -> Iterator[Edge]:
        if self.labels[token] in _PASSIVE_SUBJECTS:
            yield Edge("dobj", head, token, implied=True)
            return
        yield Edge("nsubj", head, token)
        for other in self.under(head, "cop", "acomp"):
            yield Edge("nsubj", other, token)
        if not self.under(head, "obj", "dobj"):
            for controlled in self.under(head, "xcomp"):
                if not self.under(controlled, "auxpass", "aux:pass", *_SUBJECTS):
                    yield Edge("nsubj", controlled, token, implied=True)

    def _object_of_preposition(self, token: int) -> Iterator[Edge]:
        last = first = self.heads[token]
        words = [last, *(t for t in self.under(last, "pcomp") if self.tags[t] == "IN")]
        above = self.heads[last]
        if above == last - 1 and self.tags[above] == "IN" and self.labels[above] == "prep":
            first = above
            words.insert(0, first)
        if self.labels[first] in _PREPOSITIONS and self.heads[first] != ROOT:
            yield self._prepositional(self.heads[first], token, words, self.labels[first])

    def _marked_by_case(self, head: int, token: int) -> Iterator[Edge]:
        cases = [case for case in self.under(token, "case") if self.tags[case] != "POS"]
        words = sorted(cases + [word for case in cases for word in self.under(case, "fixed")])
        if words:
            yield self._prepositional(head, token, words, self.labels[token])
        else:
            yield Edge(OTHER, head, token)

    def _prepositional(self, head: int, token: int, words: list[int], label: str) -> Edge:
        if label.endswith("agent"):
            return Edge("nsubj", head, token, implied=True)
        return Edge("_".join(["prep", *(self.forms[word].lower() for word in words)]), head, token)

    def _modifying_verb(self, noun: int, verb: int) -> Edge:
        """'a boiled egg' and 'the egg that I boiled' imply an object; 'a barking dog' a subject."""
        relative = [self.labels[c] for c in self.children.get(verb, ()) if self.tags[c][0] == "W"]
        participle = "relcl" not in self.labels[verb] and not self.under(verb, "aux", "mark")
        if relative[:1] == ["nsubj"] or (participle and self.tags[verb] == "VBG"):
            return Edge("nsubj", verb, noun, implied=True)
        if (relative and relative[0] in ("dobj", "obj", *_PASSIVE_SUBJECTS)) or (
            participle and self.tags[verb] == "VBN"
        ):
            return Edge("dobj", verb, noun, implied=True)
        return Edge(OTHER, noun, verb)

    def _conjuncts(self, token: int) -> list[int]:
        """The whole list that a token is in, whether its items form a chain or a fan."""
        while self.labels[token] == "conj" and ROOT < self.heads[token] < token:
            token = self.heads[token]
        members = [token]
        for member in members:
            members += [later for later in self.under(member, "conj") if later > member]
        return sorted(members)

    def _conjunct(self, token: int) -> Iterator[Edge]:
        members = self._conjuncts(token)
        joins = [
            cc for each in members for cc in self.under(each, "cc") if members[0] < cc < members[-1]
        ]
        word = self.forms[max(joins)].lower().replace("&", "and") if joins else None
        for earlier in members[: members.index(token)][-3:]:
            yield Edge(f"conj_{word}" if word else OTHER, earlier, token, earlier != members[0])
        if members.index(token) > 3:
            yield Edge(f"conj_{word}" if word else OTHER, members[0], token)

    def shared_with_conjuncts(self, edges: list[Edge]) -> Iterator[Edge]:
        """'eat cake and pie' implies eating pie, and 'dogs bark and bite' that dogs bite."""
        if "conj" not in self.labels:
            return
        for relation, head, dependent, _ in edges:
            if relation in (OTHER, "nn") or relation.startswith("conj"):
                continue
            if self.under(dependent, "conj"):
                for other in self._conjuncts(dependent)[1:]:
                    if not self.under(other, "case"):
                        yield Edge(relation, head, other, implied=True)
            if relation == "nsubj" and self.under(head, "conj"):
                for other in self._conjuncts(head):
                    if other > head and not self.under(other, "auxpass", "aux:pass", *_SUBJECTS):
                        yield Edge(relation, other, dependent, implied=True)
