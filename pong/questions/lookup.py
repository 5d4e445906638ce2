"""Finding the word that a pupil typed, or saying why not without repeating what was typed."""

from dataclasses import dataclass, replace

from pong.grammar import Pos
from pong.model.model import Model
from pong.model.spelling import suggest
from pong.model.vocabulary import normalise
from pong.questions.suitability import Screen, Suitability

LONGEST = 60
WITH_A_TEACHER = "That one is best talked about with a teacher. Please try another."

# A rarer reading of a spelling is most often the tagger's mistake.
_LEAST_READING_SHARE = 0.03
# A typed form is read as itself, unless a word that it inflects is this much commoner.
_INFLECTION_ODDS = 10
_SUGGESTIONS = 4


@dataclass(frozen=True)
class Word:
    id: int
    lemma: str
    pos: Pos


@dataclass(frozen=True)
class Refusal:
    """Why there is nothing to show, with spellings to try instead. All of it may be shown.

    `kept` has the words that were typed before the one at fault, if they are fit to show again.
    """

    reason: str
    suggestions: tuple[str, ...] = ()
    kept: tuple[str, ...] = ()


class Lookup:
    def __init__(self, model: Model, screen: Screen) -> None:
        self._model, self._screen = model, screen

    def word(self, number: int) -> Word:
        vocabulary = self._model.vocabulary
        return Word(int(number), vocabulary.lemmas[number], vocabulary.pos_of(number))

    def find(self, text: str, pos: Pos | None = None, kept: tuple[str, ...] = ()) -> Word | Refusal:
        """The likeliest reading of a lemma or an inflected form."""
        found = self._find(normalise(text), pos)
        return replace(found, kept=kept) if isinstance(found, Refusal) else found

    def _find(self, text: str, pos: Pos | None) -> Word | Refusal:
        if not text:
            return Refusal("Type a word first.")
        if len(text) > LONGEST:
            return Refusal("That is too long to be a word. Try one word at a time.")
        if self._screen.judge(text) != Suitability.FINE:
            return Refusal(WITH_A_TEACHER)
        if readings := self.readings(text, pos):
            return readings[0]
        if pos is not None and self.readings(text):
            return Refusal(f"We don’t know that word as {pos.with_article}.")
        known = self._model.readings(text)
        if known and not self._model.vocabulary.named[known[0]]:
            return Refusal(WITH_A_TEACHER)
        reason = "We don’t explore names." if known else "We don’t know that word."
        return Refusal(reason, self._suggestions(text, pos))

    def readings(self, text: str, pos: Pos | None = None) -> list[Word]:
        """The suitable words that some text may be, the likeliest first."""
        model, vocabulary, text = self._model, self._model.vocabulary, normalise(text)
        found = {word for kind in Pos for word in model.readings(text, kind)}
        if not all(self._screen.showable[word] for word in model.readings(text)[:1]):
            return []

        def likelihood(word: int) -> float:
            typed = vocabulary.lemmas[word] == text
            return float(vocabulary.counts[word]) / (1 if typed else _INFLECTION_ODDS)

        words = [w for w in found if self._screen.showable[w] and not vocabulary.named[w]]
        words.sort(key=lambda word: (-likelihood(word), word))
        if pos is not None:
            return [self.word(word) for word in words if vocabulary.pos[word] == pos]
        least = _LEAST_READING_SHARE * max(map(likelihood, words), default=0)
        return [self.word(word) for word in words if likelihood(word) >= least]

    def _suggestions(self, text: str, pos: Pos | None) -> tuple[str, ...]:
        guesses = suggest(self._model, text, 3 * _SUGGESTIONS)
        return tuple(each for each in guesses if self.readings(each, pos))[:_SUGGESTIONS]
