import click

from pong.cli import options
from pong.cli.output import write_json, write_table
from pong.cli.questions import print_question
from pong.errors import InputError
from pong.questions.starters import starter_lists


@click.command()
@click.argument("name", required=False)
@options.json_option
def lists(name: str | None, as_json: bool) -> None:
    """Name the starter word lists, or show one with its definitions and questions."""
    starters = {starter.name: starter for starter in starter_lists()}
    if name is None:
        rows = [{"name": n, "title": s.title, "words": len(s.words)} for n, s in starters.items()]
        if as_json:
            write_json(rows)
        else:
            write_table(["name", "title", "words"], [list(row.values()) for row in rows])
        return
    if name not in starters:
        raise InputError(f"There is no list called {name!r}: choose from {', '.join(starters)}.")
    for word in starters[name].words:
        questions = [each for each in starters[name].questions if each.word == word.text]
        if as_json:
            entry = {"word": word.text, "pos": str(word.pos), "definition": word.definition}
            write_json(entry | {"questions": [vars(each) for each in questions]})
            continue
        click.echo(f"{word.text} ({word.pos}): {word.definition}\n")
        for question in questions:
            print_question(question)
