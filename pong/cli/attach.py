from pathlib import Path

import click

from pong.acquisition.attachment import NO_HEAD, Attachment
from pong.cli import options
from pong.cli.output import write_table
from pong.grammar import Pos
from pong.model.model import open_model
from pong.model.spelling import unknown_word
from pong.scorers.registry import make_scorer


@click.command()
@click.argument("verb")
@click.argument("noun")
@click.argument("preposition")
@click.argument("second", metavar="[NOUN]", required=False)
@options.scorer_option
@options.model_option
def attach(
    verb: str,
    noun: str,
    preposition: str,
    second: str | None,
    scorer: str | None,
    model_folder: Path | None,
) -> None:
    """Say whether a prepositional phrase belongs to the verb or to its object.

    For example: pong attach eat cake with spoon. The score is Hindle and Rooth's log-likelihood
    ratio plus the preference for the second noun, in bits. Above zero means the verb.
    """
    model = open_model(model_folder)
    attachment = Attachment(model, make_scorer(model, scorer) if second else None)
    decision = attachment.decide(verb, noun, preposition, second)
    for text, pos in ((verb, Pos.VERB), (noun, Pos.NOUN), (second, Pos.NOUN)):
        if text is not None and attachment.head(text, pos) == NO_HEAD:
            click.echo(unknown_word(model, text, pos), err=True)
    word = verb if decision.site == Pos.VERB else noun
    bits = (round(each, 2) for each in (decision.score, decision.ratio, decision.preference))
    write_table(
        ["site", "word", "score", "ratio", "preference"], [(str(decision.site), word, *bits)]
    )
