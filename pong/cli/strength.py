from pathlib import Path

import click
import numpy as np

from pong.acquisition.classes import ClassPreferences
from pong.cli import options
from pong.cli.output import write_table
from pong.grammar import Pos, relative_pos
from pong.model.model import open_model


@click.command()
@click.argument("target")
@click.argument("relation", type=str.lower, default="dobj")
@click.argument("relatives", nargs=-1)
@options.top_option
@options.pos_option
@options.model_option
def strength(
    target: str,
    relation: str,
    relatives: tuple[str, ...],
    top: int,
    pos: Pos | None,
    model_folder: Path | None,
) -> None:
    """Show how choosy a word is in a relation (by default dobj), after Resnik.

    For example: pong strength eat dobj apple idea. The first row is the word's selectional
    preference strength, in bits. The rest are its selectional association with each relative
    given, or else with its commonest ones.
    """
    model = open_model(model_folder)
    model.check_relation(relation)
    header, word = ["measure", "word", "value"], options.find_target(model, relation, target, pos)
    if word is None:
        write_table(header, [])
        return
    preferences, lemmas = ClassPreferences(model, model.counts), model.vocabulary.lemmas
    if relatives:
        kinds = relative_pos(relation, model.vocabulary.pos_of(word))
        found = (options.find_word(model, text, kinds[0]) for text in relatives)
        words = np.array([each for each in found if each is not None], int)
    else:
        words, counts = model.counts.row(relation, word)
        words = words[np.argsort(-counts, kind="stable")[:top]]
    associations = zip(words, preferences.association(relation, word, words).tolist(), strict=True)
    rows = [("association", lemmas[each], value) for each, value in associations]
    write_table(header, [("strength", lemmas[word], preferences.strength(relation, word)), *rows])
