"""Questions and example sentences, for a word or for a whole list."""

import itertools
import zlib
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from pong.errors import InputError
from pong.grammar import signatures
from pong.model.model import Model
from pong.questions import definitions
from pong.questions.admission import Admission
from pong.questions.distracters import Distracters
from pong.questions.facts import Facts
from pong.questions.items import Item, ItemBuilder, Setting
from pong.questions.keys import Fact
from pong.questions.knowledge import Knowledge
from pong.questions.meanings import Meanings
from pong.questions.question import Difficulty, Level, Question, Word, WordQuestions, WordSentences
from pong.questions.reading import Reading
from pong.questions.selection import Quiz, Selector
from pong.questions.sentences import SentenceWriter
from pong.questions.suitability import Suitability
from pong.questions.templates import templates
from pong.resources import bundled, listed

MOST_WORDS, MOST_PER_WORD = 10_000, 50
_DEFINITION_CONFIDENCE = 0.97
_MOST_COMPANIONS = 60
_MORE_IN_FEEDBACK = 2


@dataclass(frozen=True)
class _Order:
    """What is wanted for each word of a quiz. `forms`, if given, are the only ones to use."""

    count: int
    seed: int
    level: Level = Level.MIDDLE
    difficulty: Difficulty = Difficulty.NORMAL
    forms: tuple[str, ...] = ()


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
        meanings = Meanings(knowledge)
        self._facts = Facts(knowledge, meanings)
        self._builder = ItemBuilder(knowledge, Distracters(knowledge, meanings))
        self._selector = Selector(knowledge, self._builder)
        self._admission = Admission(model, knowledge.screen)
        self._writer = SentenceWriter(knowledge, self._facts.passed)

    def for_word(
        self,
        word: str | Word,
        count: int = 5,
        seed: int = 0,
        level: Level = Level.MIDDLE,
        difficulty: Difficulty = Difficulty.NORMAL,
    ) -> WordQuestions:
        """A quiz on one word. Whoever takes it knows the word, so it is never the gap."""
        return self.for_list([word], count, seed, level, difficulty)[0]

    def for_list(
        self,
        words: Sequence[str | Word],
        count: int = 3,
        seed: int = 0,
        level: Level = Level.MIDDLE,
        difficulty: Difficulty = Difficulty.NORMAL,
    ) -> list[WordQuestions]:
        """Up to `count` questions for each word, such that none gives away one that follows."""
        if len(words) > MOST_WORDS or not 1 <= count <= MOST_PER_WORD:
            raise InputError(
                f"Ask for 1 to {MOST_PER_WORD} questions each on up to {MOST_WORDS:,} words."
            )
        return self._quiz(words, _Order(count, seed, level, difficulty), Quiz())

    def sampler(self, count: int = 10, seed: int = 0) -> tuple[Question, ...]:
        """One question each on some everyday words, for a visitor."""
        first, *rest = listed(bundled("seeds") / "opening-words.txt")
        orders = [(first, _Order(1, seed, forms=("object",)))]
        orders += [
            (rest[at], _Order(1, seed)) for at in _generator(seed, "").permutation(len(rest))
        ]
        quiz = Quiz()
        made = (q for word, order in orders for q in self._quiz([word], order, quiz)[0].questions)
        return tuple(itertools.islice((q for q in made if not q.needs_review), count))

    def sentences(
        self,
        word: str | Word,
        count: int = 3,
        seed: int = 0,
        level: Level = Level.MIDDLE,
        reading: Reading | None = None,
    ) -> WordSentences:
        """Example sentences: those of `reading` if it has any, and then written ones."""
        knowledge, word = self._knowledge, Word(word) if isinstance(word, str) else word
        target = self._admission.admit(word)
        if not isinstance(target, int):
            return WordSentences(target.word, reason=target.reason)
        lemma, allowed = knowledge.vocabulary.lemmas[target], self._facts.allowed(target, level)
        written = self._writer.write(
            *self._facts.of(word, target, level), allowed, _generator(seed, lemma)
        )
        found = reading.sentences(knowledge, target) if reading else []
        chosen = tuple(itertools.islice(itertools.chain(found, written), count))
        reason = None if chosen else "Too little is known of this word to use it in a sentence."
        return WordSentences(
            lemma, chosen, reason, knowledge.screen.judge(lemma) != Suitability.FINE
        )

    def prepare(self) -> None:
        """Fill the cache with every table that questions would otherwise compute on first use."""
        for relation in self._knowledge.model.table("phrases").relations:
            self._knowledge.category_shares(relation)
            for kinds in signatures(relation):
                self._knowledge.blend.evidence.focus(relation, np.zeros(1, int), *kinds)

    def _quiz(self, given: Sequence[str | Word], order: _Order, quiz: Quiz) -> list[WordQuestions]:
        words = [Word(each) if isinstance(each, str) else each for each in given]
        admitted = [self._admission.admit(word) for word in words]
        targets = np.unique(np.array([each for each in admitted if isinstance(each, int)], int))
        companions = targets[self._knowledge.screen.offerable[targets]]
        drafts: dict[tuple[int, Word], _Draft] = {}
        keys = [
            (t, replace(w, text=""))
            for w, t in zip(words, admitted, strict=True)
            if isinstance(t, int)
        ]
        for target, word in dict.fromkeys(keys):
            drafts[target, word] = self._draft(
                word, target, companions, len(targets) == 1, order, quiz
            )
        # Feedback comes last, since it must not name the key of any other question.
        finished = {key: self._finish(draft, quiz) for key, draft in drafts.items()}
        in_order = (finished[key] for key in keys)
        return [next(in_order) if isinstance(each, int) else each for each in admitted]

    def _draft(
        self,
        word: Word,
        target: int,
        companions: np.ndarray,
        alone: bool,
        order: _Order,
        quiz: Quiz,
    ) -> _Draft:
        lemma, judge = self._knowledge.vocabulary.lemmas[target], self._knowledge.screen.judge
        facts, pull = self._facts.of(word, target, order.level)
        unwanted = [
            (alone and f.template.asks_target)
            or bool(order.forms and f.template.form not in order.forms)
            for f in facts
        ]
        pull[unwanted] = -np.inf
        definition = definitions.as_clue(word.definition, lemma)
        if definition and judge(definition) != Suitability.OBSCENE:
            facts = [
                *facts,
                Fact(templates()["definition"], "", target, target, _DEFINITION_CONFIDENCE),
            ]
            pull = np.append(pull, pull.max(initial=0))
        rng = _generator(order.seed, lemma)
        setting = Setting(
            self._facts.allowed(target, order.level),
            rng.permutation(companions)[:_MOST_COMPANIONS],
            order.difficulty,
            rng,
            taken={fact.key for fact in facts},
        )
        items = self._selector.choose(facts, pull, order.count, setting, quiz, definition)
        sensitive = max(judge(lemma), judge(definition)) != Suitability.FINE
        in_sense = [fact for fact, each in zip(facts, pull, strict=True) if each > -np.inf]
        return _Draft(target, in_sense, items, sensitive, rng)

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
        return WordQuestions(
            vocabulary.lemmas[draft.target], questions, reason, pos=vocabulary.pos_of(draft.target)
        )


def _generator(seed: int, lemma: str) -> np.random.Generator:
    return np.random.default_rng([seed % 2**64, zlib.crc32(lemma.encode())])
