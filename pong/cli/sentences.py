from pathlib import Path

import click

from pong.cli import options
from pong.cli.output import write_json
from pong.corpus.text import open_text
from pong.errors import InputError
from pong.grammar import Pos
from pong.model.model import open_model
from pong.questions.maker import MOST_PER_WORD, QuestionMaker
from pong.questions.question import Level, Word
from pong.questions.reading import MOST_CHARACTERS, Reading


@click.command()
@click.argument("words", nargs=-1, required=True)
@click.option("--per-word", type=click.IntRange(1, MOST_PER_WORD), default=3, show_default=True)
@click.option("--text", type=options.PATH, help="Take real sentences from this file first.")
@options.level_option
@options.pos_option
@options.sense_option
@options.seed_option
@options.json_option
@options.model_option
def sentences(
    words: tuple[str, ...],
    per_word: int,
    text: Path | None,
    level: Level,
    pos: Pos | None,
    sense: tuple[str, ...],
    seed: int,
    as_json: bool,
    model_folder: Path | None,
) -> None:
    """Write example sentences for some words."""
    maker = QuestionMaker(open_model(model_folder))
    reading = _read(text) if text else None
    for word in words:
        found = maker.sentences(Word(word, pos, sense=sense), per_word, seed, level, reading)
        if as_json:
            write_json(vars(found) | {"word": word, "lemma": found.word})
        else:
            lines = found.sentences or [f"({found.reason})"]
            click.echo("\n".join([found.word, *(f"  {line}" for line in lines), ""]))


def _read(path: Path) -> Reading:
    with open_text(path) as file:
        text = file.read(MOST_CHARACTERS + 1)
    if len(text) > MOST_CHARACTERS:
        raise InputError(f"{path} is over {MOST_CHARACTERS:,} characters long: give a part of it.")
    return Reading(text)
