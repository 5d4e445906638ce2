"""Questions for a word, or for a whole list."""

import functools
import zlib
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from pong.errors import InputError
from pong.grammar import signatures
from pong.model.model import Model
from pong.model.vocabulary import normalise
from pong.questions import definitions, senses
from pong.questions.admission import Admission
from pong.questions.distracters import Distracters
from pong.questions.items import Item, ItemBuilder, Setting
from pong.questions.keys import Fact, Keys
from pong.questions.knowledge import Knowledge
from pong.questions.meanings import Meanings
from pong.questions.question import Difficulty, Level, Question, Word, WordQuestions
from pong.questions.selection import SURE_ENOUGH, Quiz, Selector
from pong.questions.suitability import Suitability
from pong.questions.templates import templates
from pong.resources import bundled, listed

MOST_WORDS, MOST_PER_WORD = 10_000, 50
# Other words may be this much harder than the target, since levels are estimates.
_LEVEL_MARGIN = 0.5
_DEFINITION_CONFIDENCE = 0.97
_MOST_COMPANIONS = 60
_MORE_IN_FEEDBACK = 2


@dataclass(frozen=True)
class _Draft:
    target: int
    facts: list[Fact]
    items: list[Item]
    sensitive: bool
    rng: np.random.Generator


class QuestionMaker:
    """Make one for each model and keep it. It is safe to share between threads."""

    def __init__(self, model: Model) -> None:
        self._knowledge = knowledge = Knowledge(model)
        model.part("vetting")
        self._keys, self._meanings = Keys(knowledge), Meanings(knowledge)
        self._builder = ItemBuilder(knowledge, Distracters(knowledge, self._meanings))
        self._selector = Selector(knowledge, self._builder)
        self._admission = Admission(model, knowledge.screen)
        self._allowed = functools.cache(self._words_up_to)
        self.facts = functools.lru_cache(maxsize=2048)(self._facts)

    def for_word(
        self,
        word: str | Word,
        count: int = 5,
        seed: int = 0,
        level: Level = Level.MIDDLE,
        difficulty: Difficulty = Difficulty.NORMAL,
    ) -> WordQuestions:
        """A quiz on one word. Whoever takes it knows the word, so no question asks for it."""
        return self._quiz([word], count, seed, level, difficulty, alone=True)[0]

    def for_list(
        self,
        words: Sequence[str | Word],
        count: int = 3,
        seed: int = 0,
        level: Level = Level.MIDDLE,
        difficulty: Difficulty = Difficulty.NORMAL,
    ) -> list[WordQuestions]:
        """Up to `count` questions for each word, such that none gives away one that follows."""
        return self._quiz(words, count, seed, level, difficulty, alone=len(words) == 1)

    def sampler(self, count: int = 10, seed: int = 0) -> tuple[Question, ...]:
        """One question each on some everyday words, for a visitor."""
        first, *rest = listed(bundled("seeds") / "opening-words.txt")
        words = [first, *_generator(seed, "").permutation(rest).tolist()]
        questions: list[Question] = []
        for text in words:
            if len(questions) == count:
                break
            opening = "object" if text == first else None
            found = self._quiz([text], 1, seed, Level.MIDDLE, Difficulty.NORMAL, True, opening)[0]
            questions += [q for q in found.questions if not q.needs_review]
        return tuple(questions)

    def prepare(self) -> None:
        """Fill the cache with every table that questions would otherwise compute on first use."""
        for relation in self._knowledge.model.table("phrases").relations:
            self._knowledge.category_shares(relation)
            for kinds in signatures(relation):
                self._knowledge.blend.evidence.focus(relation, np.zeros(1, int), *kinds)

    def _quiz(
        self,
        given: Sequence[str | Word],
        count: int,
        seed: int,
        level: Level,
        difficulty: Difficulty,
        alone: bool,
        form: str | None = None,
    ) -> list[WordQuestions]:
        if len(given) > MOST_WORDS or not 1 <= count <= MOST_PER_WORD:
            raise InputError(f"Ask for 1 to {MOST_PER_WORD} questions each on up to {MOST_WORDS:,} words.")
        knowledge, quiz = self._knowledge, Quiz()
        words = [Word(each) if isinstance(each, str) else each for each in given]
        admitted = [self._admission.admit(word) for word in words]
        targets = np.array([each for each in admitted if isinstance(each, int)], int)
        targets = np.unique(targets[knowledge.screen.offerable[targets]])
        drafts: dict[Word, _Draft] = {}
        for word, target in zip(words, admitted, strict=True):
            if isinstance(target, int) and word not in drafts:
                rng = _generator(seed, knowledge.vocabulary.lemmas[target])
                limit = self._limit(target, level)
                companions = rng.permutation(targets)[:_MOST_COMPANIONS]
                setting = Setting(self._allowed(limit), companions, difficulty, rng)
                facts = [
                    fact
                    for fact in self.facts(target, limit)
                    if not (alone and fact.template.asks_target) and form in (None, fact.template.form)
                ]
                drafts[word] = self._draft(word, target, facts, count, setting, quiz)
        return [
            self._finish(drafts[word], quiz) if isinstance(target, int) else target
            for word, target in zip(words, admitted, strict=True)
        ]

    def _draft(self, word: Word, target: int, facts: list[Fact], count: int, setting: Setting, quiz: Quiz) -> _Draft:
        knowledge = self._knowledge
        definition = definitions.as_clue(word.definition, knowledge.vocabulary.lemmas[target])
        grade = max(map(knowledge.screen.judge, (knowledge.vocabulary.lemmas[target], word.text, definition)))
        if definition and knowledge.screen.judge(definition) != Suitability.OBSCENE:
            facts = [*facts, Fact(templates()["definition"], "", target, target, _DEFINITION_CONFIDENCE)]
        pull = senses.steering(knowledge, word, target, facts) + self._own_text_pull(facts)
        items = self._selector.choose(facts, pull, count, setting, quiz, definition)
        return _Draft(target, facts, items, grade != Suitability.FINE, setting.rng)

    def _own_text_pull(self, facts: Sequence[Fact]) -> np.ndarray:
        """A model of someone's own text prefers the pairs that the text has."""
        model = self._knowledge.model
        if not model.has("background"):
            return np.zeros(len(facts))
        counts = [model.counts.counts(f.relation, f.target, np.array([f.key]))[0] for f in facts]
        return 3 * np.minimum(counts, 1)

    def _finish(self, draft: _Draft, quiz: Quiz) -> WordQuestions:
        vocabulary = self._knowledge.vocabulary
        questions = tuple(
            self._builder.finish(
                item,
                self._selector.companions(item.fact, draft.facts, quiz)[:_MORE_IN_FEEDBACK],
                draft.sensitive,
                draft.rng,
            )
            for item in draft.items
        )
        reason = None if questions else self._admission.why_nothing(draft.target, bool(draft.facts))
        return WordQuestions(vocabulary.lemmas[draft.target], questions, reason, pos=vocabulary.pos_of(draft.target))

    def _limit(self, target: int, level: Level) -> float:
        """The hardest that other words may be: about as hard as the target, or very common."""
        own = float(self._knowledge.lexicon.levels[target]) + _LEVEL_MARGIN
        return round(min(max(own, Level.YOUNG.value + _LEVEL_MARGIN), level.value), 1)

    def _words_up_to(self, limit: float) -> np.ndarray:
        return self._knowledge.usable & (self._knowledge.lexicon.levels <= limit)

    def _facts(self, target: int, limit: float) -> tuple[Fact, ...]:
        allowed = self._allowed(limit)
        found = (*self._keys.facts(target, allowed), *self._meanings.facts(target, allowed))
        return tuple(fact for fact in found if fact.confidence >= SURE_ENOUGH)


def _generator(seed: int, lemma: str) -> np.random.Generator:
    return np.random.default_rng([seed % 2**64, zlib.crc32(normalise(lemma).encode())])
