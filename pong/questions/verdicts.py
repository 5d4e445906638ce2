"""A graded answer to "Can you ___ a ___?", with its evidence."""

from dataclasses import dataclass

import numpy as np

from pong.acquisition.association import pmi
from pong.grammar import Pos
from pong.questions.lookup import WITH_A_TEACHER, Refusal, Word
from pong.questions.partners import Partner, Partners
from pong.questions.suitability import Suitability
from pong.questions.topics import Topic

ANSWERS = (
    "No, that would be very odd.",
    "Probably not.",
    "Perhaps, but it is unusual.",
    "Yes, you can.",
    "Yes! Those words often go together.",
)
# The blend's scores, on people's scale of 0 to 10, that divide the answers. Set by eye.
_BOUNDS = (3.2, 4.8, 5.6, 7.5)
# "Often" needs sightings as well as a high score.
_OFTEN = 5
_EXAMPLES = 5
_OBJECTS = Topic("dobj", Pos.NOUN, "")


@dataclass(frozen=True)
class Verdict:
    """`grade` runs from 1 for no to 5 for yes, and `score` from 0 to 10.

    `count` is PONG's expected count, and `lift` that over the count that chance would give.
    `shares` says what each part of the blend adds to the score, beyond what it adds for the verb's
    ordinary nouns. `examples` are the verb's most typical objects.
    """

    verb: Word
    noun: Word
    question: str
    answer: str
    grade: int
    score: float
    count: int
    lift: float
    shares: tuple[tuple[str, float], ...]
    examples: tuple[Partner, ...]


def can_you(partners: Partners, verb_text: str, noun_text: str) -> Verdict | Refusal:
    pair = partners.verb_and_object(verb_text, noun_text)
    if isinstance(pair, Refusal):
        return pair
    verb, noun = pair
    question = f"Can you {verb.lemma} {partners.topics.phrase(noun)}?"
    if partners.screen.judge(question) != Suitability.FINE:
        return Refusal(WITH_A_TEACHER)
    table, nouns = partners.model.counts, np.array([noun.id])
    count, verbs = table.counts("dobj", verb.id, nouns), table.totals("dobj")
    margins = verbs[verb.id], table.totals("dobj_inv")[nouns], float(verbs.sum())
    score = float(partners.blend.score("dobj", verb.id, nouns).clip(0, 10)[0])
    grade = min(int(np.searchsorted(_BOUNDS, score)), len(ANSWERS) - 1 - int(count[0] < _OFTEN))
    answer, examples = ANSWERS[grade], partners.of(verb, _OBJECTS, _EXAMPLES)
    if not partners.topics.transitive[verb.id] and answer != ANSWERS[-1]:
        grade, examples = min(grade, 1), []
        answer = f"Probably not. People seldom “{verb.lemma}” something."
    return Verdict(
        verb,
        noun,
        question,
        answer,
        grade + 1,
        score,
        round(float(count[0])),
        float(np.exp2(pmi(count, *margins, prior=0.1))[0]),
        _shares(partners, verb, noun),
        tuple(examples),
    )


def _shares(partners: Partners, verb: Word, noun: Word) -> tuple[tuple[str, float], ...]:
    nouns = np.append(partners.everyday_nouns, noun.id)
    shares = partners.blend.shares("dobj", verb.id, nouns).items()
    return tuple((part, float(each[-1] - each.mean())) for part, each in shares if each.any())
