"""Labelled text as arrays, so that the stages that learn from it need not parse it again."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from pong.corpus.conllu import Sentence
from pong.corpus.dependencies import collapse
from pong.corpus.tags import BOUNDARY, TAG_IDS
from pong.corpus.tokeniser import Tokens, pretokenised

EDGE = np.dtype([("relation", "i4"), ("head", "i4"), ("dependent", "i4"), ("implied", "?")])


@dataclass(frozen=True)
class Labelled:
    """Tokens, their tags, and edges that index the tokens and the names in `relations`."""

    tokens: Tokens
    tags: np.ndarray
    edges: np.ndarray
    relations: list[str]


def save_labelled(sentences: Iterable[Sentence], path: Path) -> None:
    """Collapse some parsed sentences and write them as one .npz file."""
    lines, tags, edges = [], [BOUNDARY], []
    relations: dict[str, int] = {}
    for sentence in sentences:
        start = len(tags)
        for relation, head, dependent, implied in collapse(sentence):
            number = relations.setdefault(relation, len(relations))
            edges.append((number, start + head, start + dependent, implied))
        lines.append(" ".join(sentence.forms))
        tags += [TAG_IDS.get(tag, TAG_IDS["XX"]) for tag in sentence.tags]
        tags.append(BOUNDARY)
    np.savez(
        path,
        text=np.frombuffer("\n".join(lines).encode(), np.uint8),
        tags=np.array(tags, np.uint8),
        edges=np.array(edges, EDGE),
        relations=np.array(list(relations), str),
    )


def load_labelled(paths: Iterable[Path]) -> Labelled:
    """Join the files that `save_labelled` wrote."""
    lines: list[str] = []
    tags, edges = [np.array([BOUNDARY], np.uint8)], [np.empty(0, EDGE)]
    relations: dict[str, int] = {}
    offset = 0
    for path in paths:
        with np.load(path) as file:
            if not len(text := file["text"]):
                continue
            lines.append(text.tobytes().decode())
            names = file["relations"].tolist()
            numbers = np.array([relations.setdefault(name, len(relations)) for name in names], int)
            edges.append(file["edges"])
            tags.append(file["tags"][1:])
        edges[-1]["relation"] = numbers[edges[-1]["relation"]]
        edges[-1]["head"] += offset
        edges[-1]["dependent"] += offset
        offset += len(tags[-1])
    return Labelled(
        pretokenised(lines), np.concatenate(tags), np.concatenate(edges), list(relations)
    )


def in_batches(paths: list[Path], size: int = 16) -> Iterator[Labelled]:
    """Load many files a few at a time."""
    for start in range(0, len(paths), size):
        yield load_labelled(paths[start : start + size])


def token_count(paths: Iterable[Path]) -> int:
    total = 0
    for path in paths:
        with np.load(path) as file:
            total += int(np.count_nonzero(file["tags"] != BOUNDARY))
    return total
