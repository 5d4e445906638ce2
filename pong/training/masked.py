"""Asking a masked language model which words fit frames such as 'They celebrated the <mask>.'

A frame marks the target as {TAG} and the relative as [TAG], each with the Penn tag of its form.
"""

import csv
import functools
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from pong.corpus.lemmas import INFLECTION_OF_TAG
from pong.errors import InputError, MissingExtraError
from pong.grammar import Pos
from pong.model.cache import short_hash
from pong.training.queries import batches_of_one_length, remembered

_TARGET, _RELATIVE = re.compile(r"\{(\w+)\}"), re.compile(r"\[(\w+)\]")


@dataclass(frozen=True)
class Frame:
    relation: str
    text: str
    target_tag: str
    relative_tag: str

    @property
    def signature(self) -> tuple[Pos, Pos]:
        return INFLECTION_OF_TAG[self.target_tag].pos, INFLECTION_OF_TAG[self.relative_tag].pos

    def fill(self, lemma: str, mask: str) -> str:
        form = inflect(lemma, self.target_tag)
        text = self.text.replace(" a {", " an {") if form[0].lower() in "aeio" else self.text
        text = _RELATIVE.sub(mask, _TARGET.sub(form, text))
        return text[0].upper() + text[1:]


def read_frames(path: Path) -> list[Frame]:
    frames = []
    with path.open(encoding="utf-8-sig", newline="") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            target, relative = _TARGET.search(row["frame"]), _RELATIVE.search(row["frame"])
            if not (target and relative and {target[1], relative[1]} <= set(INFLECTION_OF_TAG)):
                raise InputError(f"{path}: {row['frame']!r} needs a {{TAG}} and a [TAG].")
            frames.append(Frame(row["relation"], row["frame"], target[1], relative[1]))
    return frames


@functools.cache
def inflect(lemma: str, tag: str) -> str:
    """A word's form for a Penn tag. Only the first word of a phrasal verb changes."""
    if tag in ("NN", "VB", "JJ", "RB") or lemma[0].isupper():
        return lemma
    try:
        import lemminflect
    except ImportError as error:
        raise MissingExtraError("Inflecting words") from error
    first, space, rest = lemma.partition(" ")
    return next(iter(lemminflect.getInflection(first, tag)), first) + space + rest


class MaskedModel:
    """A RoBERTa-style model whose answers are kept in `folder`, so that none is asked for twice.

    An answer is the vector that the output layer reads, with the log of the softmax's divisor.
    """

    def __init__(self, name: str, folder: Path) -> None:
        try:
            import torch
            import transformers
        except ImportError as error:
            raise MissingExtraError("Asking a masked language model") from error
        self._name, self._folder, self._torch = name, folder, torch
        try:
            self._tokeniser = transformers.AutoTokenizer.from_pretrained(name)
            self._model = transformers.RobertaForMaskedLM.from_pretrained(
                name, dtype=torch.bfloat16
            )
        except OSError as error:
            raise InputError(f"The masked language model {name} cannot be loaded.") from error
        output = self._model.lm_head.decoder
        self._output = torch.column_stack([output.weight, output.bias]).detach().float().numpy()

    def token(self, form: str) -> int | None:
        """The one token that spells a word, if there is one."""
        tokens = self._tokeniser.encode(f" {form}", add_special_tokens=False)
        return tokens[0] if len(tokens) == 1 else None

    def log_probabilities(
        self, frame: Frame, lemmas: Sequence[str], tokens: Sequence[int]
    ) -> np.ndarray:
        """log Pr(token in the gap | frame filled with lemma), a row for each lemma."""
        answers = self.answers(frame, lemmas).astype(np.float32)
        output = self._output[list(tokens)]
        return answers[:, :-1] @ output[:, :-1].T + output[:, -1] - answers[:, -1:]

    def answers(self, frame: Frame, lemmas: Sequence[str]) -> np.ndarray:
        path = self._folder / f"{short_hash(self._name, frame.text)}.npz"
        mask = self._tokeniser.mask_token
        return remembered(path, lemmas, lambda new: self._ask([frame.fill(w, mask) for w in new]))

    def _ask(self, texts: list[str]) -> np.ndarray:
        encoded = self._tokeniser(texts)["input_ids"]
        answers = np.empty((len(texts), self._output.shape[1]), np.float16)
        for batch in batches_of_one_length(encoded):
            answers[batch] = self._forward(self._torch.tensor([encoded[row] for row in batch]))
        return answers

    def _forward(self, tokens: Any) -> np.ndarray:
        torch, head = self._torch, self._model.lm_head
        with torch.inference_mode():
            gaps = self._model.roberta(tokens)[0][tokens == self._tokeniser.mask_token_id]
            read = head.layer_norm(torch.nn.functional.gelu(head.dense(gaps)))
            divisor = head.decoder(read).float().logsumexp(-1)
            return torch.column_stack([read.float(), divisor]).numpy()
