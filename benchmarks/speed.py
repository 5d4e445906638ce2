"""Time ranking, scoring, evaluating and question making, each beside a baseline in the same run."""

import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

import pong
from pong.questions.knowledge import Knowledge

PONG = str(Path(sys.executable).with_name("pong"))


def seconds(job):
    started = time.perf_counter()
    job()
    return time.perf_counter() - started


def command(*arguments):
    """The best of three runs, from the start of the process to its end."""
    return min(
        seconds(lambda: subprocess.run(arguments, check=True, capture_output=True))
        for _ in range(3)
    )


def report(label, took, baseline, name):
    print(f"{label}: {1000 * took:.1f} ms, {took / baseline:.1f} times {name}", flush=True)


def rank(model, words):
    scorer, nouns = pong.make_scorer(model), model.vocabulary.of_pos(pong.Pos.NOUN)
    verbs = [word for word in words if model.vocabulary.pos[word] == pong.Pos.VERB][:200]
    vectors = np.array(model.vectors[nouns])
    floor = np.median([seconds(lambda v=v: vectors @ model.vectors[v]) for v in verbs])
    took = np.median([seconds(lambda v=v: pong.rank(model, scorer, "dobj", v)) for v in verbs])
    report(f"rank {len(nouns):,} nouns", took, floor, "one product with their vectors")


def evaluate(model, start_up):
    drawn = [t for seed in range(3) for t in pong.draw_tuples(model, targets=500, seed=seed)]
    with tempfile.TemporaryDirectory() as folder:
        for size in (1000, 10_000):
            rows = [
                f"{t.relation}\t{t.target}\t{t.relative}\t{t.distracter}\n"
                for t in random.sample(drawn, size)
            ]
            (path := Path(folder, "tuples.tsv")).write_text(
                "relation\ttarget\trelative\tdistracter\n" + "".join(rows), encoding="utf-8"
            )
            took = command(PONG, "evaluate", "--tuples", path, "--json")
            report(
                f"pong evaluate, {size:,} tuples, four scorers", took, start_up, "importing NumPy"
            )


def questions(model, words, start_up):
    maker = pong.QuestionMaker(model)
    lemmas = iter(model.vocabulary.lemmas[word] for word in words)
    for size in (100, 25, 25, 25, 250):
        batch = [next(lemmas) for _ in range(size)]
        found = []
        took = seconds(lambda batch=batch, found=found: found.extend(maker.for_list(batch, 10)))
        if size != 100:  # The first list loads the tables.
            made = sum(len(each.questions) for each in found)
            report(
                f"up to 10 questions for {size} new words ({made} made)",
                took,
                start_up,
                "importing NumPy",
            )
    for name in ("questions", "sentences"):
        report(
            f"pong {name} celebrate", command(PONG, name, "celebrate"), start_up, "importing NumPy"
        )


def main():
    random.seed(0)
    model = pong.open_model()
    knowledge = Knowledge(model)
    levels = knowledge.lexicon.levels
    words = np.flatnonzero(knowledge.usable & (levels > 2.5) & (levels < 5)).tolist()
    random.shuffle(words)
    start_up = command(sys.executable, "-c", "import numpy")
    rank(model, words)
    questions(model, words, start_up)
    evaluate(model, start_up)


if __name__ == "__main__":
    main()
