"""The scorers by name. Each is imported only when it is asked for, as some need SciPy."""

import pkgutil
from dataclasses import dataclass

from pong.errors import InputError
from pong.model.model import Model
from pong.scorers.protocol import Scorer


@dataclass(frozen=True)
class ScorerInfo:
    """`needs` names the optional parts of a model that the scorer cannot do without."""

    title: str
    description: str
    factory: str
    needs: tuple[str, ...] = ()


SCORERS = {
    "blend": ScorerInfo(
        "Blend",
        "PONG's counts, association, similar words and a distilled masked language model",
        "blend:Blend",
        ("blend", "vectors"),
    ),
    "pong": ScorerInfo("PONG", "POS n-grams in tagged text (Jang and Mostow 2012)", "pong:Pong"),
    "dep": ScorerInfo("DEP", "Counts in parsed text", "counting:Dep", ("parsed",)),
    "epp": ScorerInfo(
        "EPP", "Similarity to seen relatives (Erk et al. 2010)", "epp:Epp", ("parsed",)
    ),
    "resnik": ScorerInfo(
        "Resnik", "WordNet classes (Resnik 1996)", "resnik:Resnik", ("parsed", "wordnet")
    ),
    "rooth": ScorerInfo("Rooth", "EM clusters (Rooth et al. 1999)", "latent:rooth", ("parsed",)),
    "lda": ScorerInfo("LDA", "Topics (Ritter et al. 2010)", "latent:lda", ("parsed",)),
    "pmi": ScorerInfo("PMI", "PMI that ignores the relation (Zhou et al. 2011)", "counting:Pmi"),
    "frequency": ScorerInfo(
        "Frequency", "The relative's frequency in the relation alone", "counting:Frequency"
    ),
}


def available_scorers(model: Model) -> tuple[str, ...]:
    """The scorers that a model has the tables for, the best first."""
    return tuple(name for name, info in SCORERS.items() if all(map(model.has, info.needs)))


def make_scorer(model: Model, name: str | None = None) -> Scorer:
    """A scorer by name, or the best that the model has."""
    name = name or available_scorers(model)[0]
    if name not in SCORERS:
        raise InputError(f"There is no scorer called {name!r}: choose from {', '.join(SCORERS)}.")
    return pkgutil.resolve_name(f"pong.scorers.{SCORERS[name].factory}")(model)
