"""The pass over running text that learns frames and attachment together, tagging it once."""

import tempfile
from collections.abc import Iterable
from pathlib import Path

from pong.corpus.ngrams import holds_ngrams
from pong.model.arrays import Arrays
from pong.model.model import Model
from pong.model.parts import write_part
from pong.progress import SILENT, Progress
from pong.training.attachment import AttachmentCounter
from pong.training.count import SHARD_CHARACTERS, read_shards
from pong.training.cues import CueWords, cue_words_file
from pong.training.frames import FrameCounter
from pong.training.parallel import run_shards
from pong.training.reader import Reader
from pong.training.stages import Parts, Text
from pong.training.workshop import Workshop

_PARTS = ("frames", "attachment")
_NEEDS = ("words", "tagger", "lemmas")


def acquire(
    model: Model, files: Iterable[Path], workers: int = 1, progress: Progress = SILENT
) -> dict[str, Arrays]:
    """The `frames` and `attachment` parts. Counted n-grams are too short to hold cues."""
    reader, vocabulary, words = Reader.of(model), model.vocabulary, CueWords()
    running = (file for file in files if not holds_ngrams(file))
    shards = (s for s in read_shards(running, SHARD_CHARACTERS, progress) if isinstance(s, str))
    tagged = run_shards(lambda shard: words.read(shard, reader, vocabulary), shards, workers)
    with tempfile.TemporaryFile() as scratch:
        frames = FrameCounter(len(vocabulary), words.markers)
        attachment = AttachmentCounter(vocabulary, words, scratch)
        for text in progress.track(tagged, "Reading cues"):
            frames.add(text)
            attachment.add(text)
        return {"frames": frames.to_arrays(), "attachment": attachment.to_arrays()}


def acquisition_stage(shop: Workshop, model: Model, parts: Parts, texts: list[Text]) -> Parts:
    """Run `acquire` as a stage of a build. `parts` are the files of `model`."""
    files = [file for text in texts for file in text.files]

    def make(out: Path) -> None:
        for name, arrays in acquire(model, files, shop.workers, shop.progress).items():
            write_part(out / f"{name}.npz", arrays)

    folder = shop.stage("cues", [files, [parts[name] for name in _NEEDS], cue_words_file()], make)
    return {name: folder / f"{name}.npz" for name in _PARTS}
