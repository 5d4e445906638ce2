"""Measure questions and sentences: draw a sample for a blind judge, and mark its answers."""

import csv
import json
import random
import re
from collections import Counter, defaultdict
from pathlib import Path

import click
import numpy as np
from scipy import stats

import pong
from pong.corpus.text import open_text
from pong.training.vetting import pack_vetting

KINDS = {str(pos): pos for pos in pong.Pos}
TESTS = ("one answer", "wording", "teaches", "suitable")


@click.group(help=__doc__)
def main():
    pass


def rows_of(path):
    with open_text(path) as file:
        return list(csv.DictReader(file, delimiter="\t"))


def rate(passes):
    interval = stats.binomtest(sum(passes), len(passes)).proportion_ci(method="wilson")
    return f"{np.mean(passes):.1%} ({interval.low:.1%} to {interval.high:.1%}), n = {len(passes)}"


def graded_words(lists, levels):
    rows = (row for path in lists for row in rows_of(path))
    chosen = (row for row in rows if row["cefr"] in levels.split() and row["pos"] in KINDS)
    return sorted({(row["headword"].split("/")[0], row["pos"]) for row in chosen})


@main.command()
@click.argument("lists", nargs=-1, required=True, type=Path)
@click.option(
    "--out", required=True, type=Path, help="A folder for the judge's sheets and the keys."
)
@click.option("--seed", required=True, type=int)
@click.option("--words", default=120, show_default=True)
@click.option("--levels", default="B1 B2 C1", show_default=True)
@click.option("--leave-out", type=Path, multiple=True, help="A file of words, one a line.")
@click.option("--unreviewed", is_flag=True, help="As if seeds/labels had nothing on these words.")
def draw(lists, out, seed, words, levels, leave_out, unreviewed):
    """Draw words from graded LISTS (headword, pos, cefr), and write their default questions."""
    spent = {line for path in leave_out for line in path.read_text(encoding="utf-8").splitlines()}
    spent |= {word.text for starter in pong.starter_lists() for word in starter.words}
    pool = [each for each in graded_words(lists, levels) if each[0] not in spent]
    rng = random.Random(seed)
    drawn = [pong.Word(text, KINDS[pos]) for text, pos in rng.sample(pool, words)]
    model = pong.open_model()
    if unreviewed:
        without = [each for word in drawn for each in model.readings(word.text)]
        no_examples = {"targets": np.empty(0, int)}
        model = model.with_parts(vetting=pack_vetting(model, without), examples=no_examples)
    maker = pong.QuestionMaker(model)
    found = [
        each
        for at in range(0, words, 20)
        for each in maker.for_list(drawn[at : at + 20], seed=seed)
    ]
    questions = [(each.pos, question) for each in found for question in each.questions]
    sentences = [(w.text, text) for w in drawn for text in maker.sentences(w, seed=seed).sentences]
    rng.shuffle(questions)
    rng.shuffle(sentences)
    out.mkdir(parents=True, exist_ok=True)
    sheets = {
        "words.txt": [word.text for word in drawn],
        "questions.txt": [
            f"{number}. [{q.word}] {q.stem} | "
            + " | ".join(map("{}) {}".format, "abcd", q.options))
            for number, (_, q) in enumerate(questions, 1)
        ],
        "sentences.txt": [f"{n}. [{word}] {text}" for n, (word, text) in enumerate(sentences, 1)],
        "keys.jsonl": [
            json.dumps(
                {
                    "key": "abcd"[q.options.index(q.key)],
                    "form": q.form,
                    "pos": str(pos),
                    "review": q.needs_review,
                    "confidence": q.confidence,
                }
            )
            for pos, q in questions
        ],
    }
    for name, lines in sheets.items():
        (out / name).write_text("\n".join(lines) + "\n", encoding="utf-8")
    print("three questions or more:", rate([len(each.questions) >= 3 for each in found]))


@main.command()
@click.argument("folder", type=Path)
@click.option("--faults", is_flag=True, help="List what failed.")
def mark(folder, faults):
    """Mark questions.judged and sentences.judged.

    A judged question is a line such as "12 b 1 1 1": its number, its defensible options (or "-"),
    and 1 or 0 for wording, teaches and suitable. A judged sentence is "12 1" or "12 0".
    """

    def lines(name):
        return (folder / name).read_text(encoding="utf-8").splitlines()

    keys, sheet = list(map(json.loads, lines("keys.jsonl"))), lines("questions.txt")
    judged = {
        int(n): rest
        for n, *rest in (line.split()[:5] for line in lines("questions.judged") if line)
    }
    groups = defaultdict(list)
    for number, key in enumerate(keys, 1):
        defensible, *marks = judged[number]
        passes = [defensible == key["key"], *(each == "1" for each in marks)]
        for name, passed in zip(TESTS, passes, strict=True):
            groups[name].append(passed)
        for name in ("sound", f"sound, {key['form']}", f"sound, {key['pos']}s"):
            groups[name].append(all(passes))
        if not key["review"]:
            groups["suitable, not marked for review"].append(passes[-1])
        if faults and not all(passes):
            print(sheet[number - 1], key["key"], key["confidence"], judged[number])
    if (folder / "sentences.judged").exists():
        for number, passed in re.findall(
            r"^(\d+) ([01])", "\n".join(lines("sentences.judged")), re.M
        ):
            groups["sentences"].append(passed == "1")
            if faults and passed == "0":
                print(lines("sentences.txt")[int(number) - 1])
    for name in sorted(groups):
        print(f"{name}: {rate(groups[name])}")


@main.command()
@click.argument("lists", nargs=-1, required=True, type=Path)
@click.option("--seed", required=True, type=int)
@click.option("--words", default=1000, show_default=True)
@click.option("--levels", default="B1 B2 C1", show_default=True)
def guess(lists, seed, words, levels):
    """Measure coverage, and how well bots do that see only the options."""
    model = pong.open_model()
    maker, vocabulary = pong.QuestionMaker(model), model.vocabulary
    pool = graded_words(lists, levels)
    drawn = [
        pong.Word(t, KINDS[p]) for t, p in random.Random(seed).sample(pool, min(words, len(pool)))
    ]
    found = [
        each
        for at in range(0, len(drawn), 20)
        for each in maker.for_list(drawn[at : at + 20], seed=seed)
    ]
    print("three questions or more:", rate([len(each.questions) >= 3 for each in found]))
    for name, pos in KINDS.items():
        covered = [len(f.questions) >= 3 for w, f in zip(drawn, found, strict=True) if w.pos == pos]
        print(f"  {name}s:", rate(covered) if covered else "none")
    print("three sentences or more:", rate([len(maker.sentences(w).sentences) >= 3 for w in drawn]))
    questions = [question for each in found for question in each.questions]
    print("forms:", dict(Counter(question.form for question in questions).most_common()))
    keys = Counter(question.key for question in questions)
    wins = defaultdict(list)
    for question in questions:
        ids = [
            (model.readings(o) or model.readings(o.split()[-1]) or [0])[0] for o in question.options
        ]
        counts, vectors = vocabulary.counts[ids].astype(float), model.vectors[ids]
        views = {
            "commonest": counts,
            "rarest": -counts,
            "longest": np.array([len(option) for option in question.options]),
            "odd one out by vector": -(vectors @ vectors.T).sum(1),
            "most often a key elsewhere": np.array(
                [keys[o] - (o == question.key) for o in question.options]
            ),
        }
        for bot, values in views.items():
            leaders = values == values.max()
            wins[bot].append(leaders[question.options.index(question.key)] / leaders.sum())
    print(f"chance: {np.mean([1 / len(q.options) for q in questions]):.1%}, n = {len(questions)}")
    for bot, shares in wins.items():
        print(f"{bot}: {np.mean(shares):.1%}")


if __name__ == "__main__":
    main()
