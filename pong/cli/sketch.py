from dataclasses import asdict
from pathlib import Path

import click

from pong.cli import options
from pong.cli.output import write_json
from pong.grammar import Pos
from pong.model.model import open_model
from pong.questions.comparison import Comparison
from pong.questions.explorer import Explorer
from pong.questions.lookup import Refusal
from pong.questions.sketch import Sketch
from pong.questions.wording import listing

_BAR = 16


@click.command()
@click.argument("word")
@click.argument("other", required=False)
@options.pos_option
@options.json_option
@options.model_option
def sketch(
    word: str, other: str | None, pos: Pos | None, as_json: bool, model_folder: Path | None
) -> None:
    """Show how a word is used, as the explorer does, or compare two words.

    For example: pong sketch celebrate, or pong sketch strong powerful.
    """
    explorer = Explorer(open_model(model_folder))
    found = explorer.sketch(word, pos) if other is None else explorer.compare(word, other, pos)
    if as_json:
        write_json(asdict(found, dict_factory=_plain), indent=2)
    elif isinstance(found, Refusal):
        hint = f" Did you mean {listing(found.suggestions)}?" if found.suggestions else ""
        click.echo(found.reason + hint, err=True)
    elif isinstance(found, Sketch):
        _write_sketch(found)
    else:
        _write_comparison(found)


def _plain(fields: list[tuple[str, object]]) -> dict[str, object]:
    # A word's id means nothing outside one build of one model.
    return {name: str(value) if name == "pos" else value for name, value in fields if name != "id"}


def _write_sketch(found: Sketch) -> None:
    click.secho(f"{found.word.lemma} ({found.word.pos})", bold=True)
    if found.readings:
        click.echo("Also: " + ", ".join(f"{each.lemma} ({each.pos})" for each in found.readings))
    for section in found.sections:
        _heading(section.title)
        for group in section.groups:
            if group.label:
                click.secho(f"  {group.label}", dim=True)
            for partner in group.partners:
                _bar(partner.text, partner.strength, f"{partner.count:,}")
    if found.patterns:
        _heading("Patterns")
        for pattern in found.patterns:
            _bar(pattern.text, pattern.share, f"{pattern.share:.0%}")
    if choosy := found.choosiness:
        _heading("How choosy is it?")
        click.echo(f"  {choosy.title}. {choosy.explanation} ({choosy.bits:.2f} bits)")
    for title, words in (("Similar words", found.similar), ("Opposites", found.opposites)):
        if words:
            _heading(title)
            click.echo("  " + ", ".join(each.lemma for each in words))


def _write_comparison(found: Comparison) -> None:
    first, second = found.first.lemma, found.second.lemma
    click.secho(f"{first} and {second} are {found.likeness}", bold=True)
    labels = f"mostly {first}", "both", f"mostly {second}"
    for each in found.contrasts:
        _heading(each.title)
        for label, partners in zip(labels, (each.first, each.both, each.second), strict=True):
            if partners:
                click.echo(f"  {label}: " + ", ".join(partner.text for partner in partners))


def _heading(title: str) -> None:
    click.secho(f"\n{title}", bold=True)


def _bar(text: str, length: float, figure: str) -> None:
    click.echo(f"    {text:<32} {'█' * max(1, round(length * _BAR)):<{_BAR}} {figure:>6}")
