"""Which way a phrase attaches, in plain words: cake with a spoon, or cake with icing."""

from dataclasses import dataclass

import numpy as np

from pong.acquisition.attachment import Attachment, Decision
from pong.grammar import Pos
from pong.questions.lookup import WITH_A_TEACHER, Refusal, Word
from pong.questions.partners import Partners
from pong.questions.suitability import Suitability
from pong.questions.wording import noun_phrase

# Hindle and Rooth's threshold for a sure decision, in bits.
_SURE = 2.0


@dataclass(frozen=True)
class Attached:
    """Such as 'eat', 'a cake' and 'with a spoon'. `owner` is the word that the phrase goes with."""

    verb: Word
    noun: Word
    second: Word
    object: str
    preposition: str
    phrase: str
    owner: Word
    sure: bool
    decision: Decision


def which_way(
    partners: Partners, attachment: Attachment, texts: tuple[str, str, str, str]
) -> Attached | Refusal:
    """`texts` are a verb, its object, a preposition and a second noun."""
    verb_text, noun_text, preposition, second_text = texts
    pair = partners.verb_and_object(verb_text, noun_text)
    if isinstance(pair, Refusal):
        return pair
    verb, noun = pair
    if preposition not in attachment.prepositions:
        return Refusal("Choose a little word from the list.", kept=(verb.lemma, noun.lemma))
    second = partners.lookup.find(second_text, Pos.NOUN, (verb.lemma, noun.lemma, preposition))
    if isinstance(second, Refusal):
        return second
    relation, lexicon = f"prep_{preposition.replace(' ', '_')}", partners.lexicon
    direct = noun_phrase(lexicon, noun.id, lexicon.pair_uses("dobj", verb.id, noun.id)[1])
    decision = attachment.decide(verb.lemma, noun.lemma, preposition, second.lemma)
    owner = verb if decision.site == Pos.VERB else noun
    use = lexicon.pair_uses(relation, owner.id, second.id)[1]
    phrase = f"{preposition} {noun_phrase(lexicon, second.id, use)}"
    # A reader may take the second noun with either word.
    screen, seconds = partners.screen, np.array([second.id])
    harmless = all(screen.allows(relation, word.id, seconds)[0] for word in (verb, noun))
    if not harmless or screen.judge(f"{verb.lemma} {direct} {phrase}") != Suitability.FINE:
        return Refusal(WITH_A_TEACHER)
    sure = abs(decision.score) >= _SURE
    return Attached(verb, noun, second, direct, preposition, phrase, owner, sure, decision)
