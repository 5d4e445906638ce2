"""Word vectors: a word's relatives, and optionally two pretrained views of it, in one space."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from pong.acquisition.contexts import context_counts, positive_pmi, principal_components, unit_rows
from pong.errors import InputError, MissingExtraError
from pong.grammar import PAPER_RELATIONS, Pos, with_inverses
from pong.model.arrays import Arrays, quantise
from pong.model.cache import short_hash
from pong.model.model import Model
from pong.model.vocabulary import Vocabulary
from pong.training.label import load_pipeline
from pong.training.queries import batches_of_one_length, remembered

_SIZE = 160
_STEP = 0.02
_CONTEXT_SIZE = 200
_COMMON_WORDS = 25_000
_LEAST_COUNT = 0.5
_RELATIONS = with_inverses(
    (*PAPER_RELATIONS, "prep_in", "prep_with", "prep_to", "prep_on", "conj_or")
)
# These show the encoder the part of speech.
_CUES = {Pos.VERB: "to {}"}


def spellings(vocabulary: Vocabulary) -> list[str]:
    """Each word as it is usually written."""
    pairs = zip(vocabulary.lemmas, vocabulary.often_capitalised, strict=True)
    return [lemma.capitalize() if capital else lemma for lemma, capital in pairs]


def context_view(model: Model) -> np.ndarray:
    counts = context_counts(model.counts, _RELATIONS, len(model.vocabulary), _LEAST_COUNT)
    shared = counts[:, np.flatnonzero((counts > 0).sum(0) > 1)]
    return principal_components(positive_pmi(shared), _CONTEXT_SIZE, power=0.5)


def spacy_view(vocabulary: Vocabulary, pipeline: str) -> np.ndarray:
    table = load_pipeline(pipeline).vocab
    return np.array(
        [
            np.mean([table.get_vector(part) for part in text.split()], 0)
            for text in spellings(vocabulary)
        ]
    )


def encoder_view(vocabulary: Vocabulary, name: str, folder: Path) -> np.ndarray:
    """The mean of a sentence encoder's last layer over each word's tokens."""
    try:
        import torch
        import transformers
    except ImportError as error:
        raise MissingExtraError("Encoding words") from error

    def encode(texts: list[str]) -> np.ndarray:
        try:
            encoded = transformers.AutoTokenizer.from_pretrained(name)(texts)["input_ids"]
            encoder = transformers.AutoModel.from_pretrained(name, dtype=torch.bfloat16)
        except OSError as error:
            raise InputError(f"The encoder {name} cannot be loaded.") from error
        out = np.empty((len(texts), encoder.config.hidden_size), np.float16)
        with torch.inference_mode():
            for batch in batches_of_one_length(encoded):
                layer = encoder(torch.tensor([encoded[row] for row in batch]))[0]
                out[batch] = layer.float().mean(1).numpy()
        return out

    kinds = vocabulary.pos.tolist()
    texts = [
        _CUES.get(pos, "{}").format(text)
        for text, pos in zip(spellings(vocabulary), kinds, strict=True)
    ]
    return remembered(folder / f"{short_hash(name)}.npz", texts, encode).astype(np.float32)


def combine(vocabulary: Vocabulary, views: Sequence[np.ndarray]) -> Arrays:
    """Join the views, each centred within each part of speech, and keep the main components."""
    counts = np.where(vocabulary.named, 0, vocabulary.counts.astype(float))
    common = np.zeros(len(vocabulary), np.bool_)
    common[np.argsort(-counts, kind="stable")[:_COMMON_WORDS]] = True
    centred = []
    for view in map(unit_rows, views):
        known = view.any(1)
        for pos in Pos:
            rows = known & (vocabulary.pos == pos)
            if (rows & common).any():
                view[rows] -= view[rows & common].mean(0)
        centred.append(unit_rows(view))
    joined = np.hstack(centred)
    _, axes = np.linalg.eigh(joined[common].T @ joined[common])
    return quantise("vectors", unit_rows(joined @ axes[:, ::-1][:, :_SIZE]), _STEP)
