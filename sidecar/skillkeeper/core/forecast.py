"""Plays a character's future many times over, through the game's own steps. It knows no rule itself."""

import random
from abc import ABC, abstractmethod
from collections.abc import Generator, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Generic, NamedTuple, TypeVar

from skillkeeper.core.frozen import JsonObject, replace
from skillkeeper.core.play import CharacterT, RuleContext, SettingsT, Skill, Use
from skillkeeper.core.steps import CharacterResult, Dice

FUTURES = 100
FOLLOWED_FURTHER = 30  # Only the first so many go on past the schedule's end, where a game asks for that.
FURTHEST_SESSION = 300
EndStateT = TypeVar("EndStateT")
ValueT = TypeVar("ValueT", int, float, tuple[int, int])


@dataclass(frozen=True)
class Evening:
    """One session of a character's, which a future may repeat."""

    uses: Sequence[Use] = ()  # Those that counted.
    entered: JsonObject | None = None  # The inputs of the step that ended it, if one has.
    present: bool = False  # Whether their player was there, which their uses alone do not say.


@dataclass(frozen=True)
class Habits:
    evenings: Sequence[Evening]
    typical: bool  # Whether they are made up, for want of a history.
    under_way: bool  # Whether the character has rolled in the present session, which is then the first to come.


@dataclass(frozen=True)
class Schedule:
    sessions: int
    every: int = 1  # Sessions from one step to the next.
    days: int = 0  # The length of each step, in a game where that matters.


@dataclass(frozen=True)
class Stepped(Generic[CharacterT]):
    """A character after one step."""

    character: CharacterT
    amount: int = 0  # What the step adds to the figure that the forecast draws.
    skills: Sequence[str] = ()  # The names of those that rose or fell.


@dataclass(frozen=True)
class Future(Generic[EndStateT]):
    path: Sequence[int]  # The drawn figure after 0, 1, 2... sessions. It may go on past the schedule's end.
    end_state: EndStateT  # At the schedule's end.
    first_change: tuple[int, Sequence[str]] | None  # The first session in which any skills rose or fell, and which.


class ForecastRules(ABC, Generic[SettingsT, CharacterT, EndStateT]):
    @abstractmethod
    def best_first(self, character: CharacterT) -> Sequence[Skill]:
        """The skills that a typical evening rolls, starting with those that it rolls most."""

    @abstractmethod
    def take_step(
        self, context: RuleContext[SettingsT, CharacterT], last: Evening, schedule: Schedule, dice: Dice
    ) -> Stepped[CharacterT]:
        """Calls the step's own `propose` and `resolve`, for the context's one character."""

    @abstractmethod
    def end_state(self, character: CharacterT, settings: SettingsT) -> EndStateT:
        """What is kept of a character at the end of one future."""

    def looks_further(self, path: Sequence[int], end_state: EndStateT, schedule: Schedule) -> bool:
        """Whether a future that has reached the schedule's end is followed for another session."""
        return False


def with_result(character: CharacterT, result: CharacterResult[object]) -> CharacterT:
    """With the records that a step leaves. Only its game knows what becomes of the sheet."""
    return replace(
        character,
        balance=result.balance or character.balance,
        profile=result.profile or character.profile,
        answers={**character.answers, **{answer.link: answer.skill for answer in result.answers}},
    )


def with_skills(character: CharacterT, skills: Sequence[Skill]) -> CharacterT:
    """With these on its sheet, each in the place of any that has its id."""
    if not skills:
        return character
    by_id = {skill.id: skill for skill in (*character.sheet.skills, *skills)}
    return replace(character, sheet=replace(character.sheet, skills=tuple(by_id.values())))


class Sampling(Generic[SettingsT, CharacterT, EndStateT]):
    """Works a step at a time, so that whoever runs it can stop to count a roll."""

    def __init__(
        self,
        rules: ForecastRules[SettingsT, CharacterT, EndStateT],
        context: RuleContext[SettingsT, CharacterT],
        habits: Habits,
        schedule: Schedule,
    ) -> None:
        self.context, self.habits, self.schedule = context, habits, schedule
        self.futures: list[Future[EndStateT]] = []
        self.steps_taken = 0
        self.exact = False  # Whether chance plays no part, so that its one future is the only one.
        self._rules = rules
        self._steps = self._play_all()

    @property
    def finished(self) -> bool:
        return self.exact or len(self.futures) == FUTURES

    def work(self) -> None:
        next(self._steps, None)
        self.steps_taken += 1

    def _play_all(self) -> Iterator[None]:
        while not self.finished:
            # Two settings meet the same evenings and the same dice, so that what differs is the settings' doing.
            number = len(self.futures)
            dice = Dice(partial(random.Random(f"dice {number}").randint, 1))
            self.futures.append((yield from self._play(random.Random(f"evenings {number}"), dice)))
            self.exact = number == 0 and len(self.habits.evenings) == 1 and not dice.log

    def _play(self, rng: random.Random, dice: Dice) -> Generator[None, None, Future[EndStateT]]:
        rules, schedule, character = self._rules, self.schedule, self.context.character
        path, uses, present, first_change = [0], list(character.uses), character.present, None
        end_state, followed = None, len(self.futures) < FOLLOWED_FURTHER
        for session in range(1, FURTHEST_SESSION + 1):
            evening = Evening() if session == 1 and self.habits.under_way else rng.choice(self.habits.evenings)
            uses += evening.uses
            present = present or evening.present
            amount = 0
            if session % schedule.every == 0:
                playing = replace(character, uses=uses, present=present)
                stepped = rules.take_step(replace(self.context, characters=[playing]), evening, schedule, dice)
                character, amount, uses, present = stepped.character, stepped.amount, [], False
                first_change = first_change or ((session, stepped.skills) if stepped.skills else None)
                yield
            path.append(path[-1] + amount)
            if session == schedule.sessions:
                end_state = rules.end_state(character, self.context.settings)
            if end_state is not None and not (followed and rules.looks_further(path, end_state, schedule)):
                break
        assert end_state is not None
        return Future(path, end_state, first_change)


class Likely(NamedTuple, Generic[ValueT]):
    """The middle result, and the range that holds eight futures in ten."""

    low: ValueT
    middle: ValueT
    high: ValueT


def likely(values: Iterable[ValueT]) -> Likely[ValueT]:
    ordered = sorted(values)
    tail = len(ordered) // 10
    return Likely(ordered[tail], ordered[len(ordered) // 2], ordered[-1 - tail])
