"""Finding the word that a pupil typed, or saying why not without repeating what was typed."""

import re
from dataclasses import dataclass, replace

from pong.corpus.lemmas import Inflection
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
_MISSPELLING_ODDS = 200
_SUGGESTIONS = 4
_UNKNOWN = "We don’t know that word. We know nouns, verbs, adjectives and adverbs."
_TRIMMINGS = re.compile(r"^[\"'“‘]*((an?|the|to) )?|[\"'”.,!?]+$")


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
        lemma, capital = vocabulary.lemmas[number], vocabulary.often_capitalised[number]
        return Word(
            int(number), lemma.capitalize() if capital else lemma, vocabulary.pos_of(number)
        )

    def find(self, text: str, pos: Pos | None = None, kept: tuple[str, ...] = ()) -> Word | Refusal:
        """The likeliest reading of a lemma or an inflected form."""
        found = self._find(_bare(text), pos)
        return replace(found, kept=kept) if isinstance(found, Refusal) else found

    def _find(self, text: str, pos: Pos | None) -> Word | Refusal:
        if not text:
            return Refusal("Type a word first.")
        if len(text) > LONGEST:
            return Refusal("That is too long to be a word. Try one word at a time.")
        if self._screen.judge(text) != Suitability.FINE:
            return Refusal(WITH_A_TEACHER)
        known = self._known(text)
        if known and not self._screen.showable[known[0]]:
            return Refusal(WITH_A_TEACHER)
        if readings := self.readings(text, pos):
            return self._misspelling(readings[0], pos) or readings[0]
        if pos is not None and self.readings(text):
            return Refusal(f"We don’t know that word as {pos.with_article}.")
        if known:
            return Refusal("That looks like a name. Try an ordinary word.")
        return Refusal(_UNKNOWN, tuple(each.lemma for each in self._near(text, pos)))

    def readings(self, text: str, pos: Pos | None = None) -> list[Word]:
        """The suitable words that some text may be, the likeliest first."""
        vocabulary, text = self._model.vocabulary, _bare(text)
        words = [
            w for w in self._known(text) if self._screen.showable[w] and not vocabulary.named[w]
        ]
        if pos is not None:
            return [self.word(word) for word in words if vocabulary.pos[word] == pos]
        return [self.word(word) for word in words if word == words[0] or self._real(word)]

    def _real(self, word: int) -> bool:
        """Whether a second reading is worth offering."""
        model, vocabulary = self._model, self._model.vocabulary
        spelt = vocabulary.counts[vocabulary.readings(vocabulary.lemmas[word])].sum()
        listed = not model.has("wordnet") or bool(model.wordnet.senses(word))
        return listed and vocabulary.counts[word] >= _LEAST_READING_SHARE * spelt

    def _known(self, text: str) -> list[int]:
        """Unlike `Model.readings`, this has 'see' for 'saw' as well as the tool."""
        model, (first, space, rest) = self._model, text.partition(" ")
        found = {
            model.vocabulary.find(model.lemmatiser.lemma(first, kind) + space + rest, kind.pos)
            for kind in Inflection
        }
        words = {word for word in found if word is not None and model.vocabulary.counts[word]}
        words.update(model.vocabulary.readings(text))
        return sorted(words, key=lambda word: (-self._likelihood(word, text), word))

    def _likelihood(self, word: int, text: str) -> float:
        vocabulary = self._model.vocabulary
        odds = 1 if vocabulary.lemmas[word] == text else _INFLECTION_ODDS
        return float(vocabulary.counts[word]) / odds

    def _misspelling(self, word: Word, pos: Pos | None) -> Refusal | None:
        """The corpus has its own misspellings, which no dictionary lists."""
        model = self._model
        if not model.has("wordnet") or model.wordnet.senses(word.id):
            return None
        least = _MISSPELLING_ODDS * float(model.vocabulary.counts[word.id])
        near = [
            w.lemma for w in self._near(word.lemma, pos) if model.vocabulary.counts[w.id] > least
        ]
        return Refusal(_UNKNOWN, tuple(near)) if near else None

    def _near(self, text: str, pos: Pos | None) -> list[Word]:
        """Suitable words that are spelt nearly the same, less any far rarer than the likeliest."""
        counts = self._model.vocabulary.counts
        guesses = suggest(self._model, text, 3 * _SUGGESTIONS)
        words = [w for each in guesses for w in self.readings(each, pos)[:1] if w.lemma == each]
        words = [w for w in words if self._screen.showable[self._known(w.lemma)[0]]]
        common = (w for w in words if counts[w.id] >= _LEAST_READING_SHARE * counts[words[0].id])
        return list(common)[:_SUGGESTIONS]


def _bare(text: str) -> str:
    """'A dog?' as 'dog'."""
    return _TRIMMINGS.sub("", normalise(text)[: 2 * LONGEST]).strip()
