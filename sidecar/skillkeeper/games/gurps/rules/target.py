"""The target of a maintenance roll, with its working."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import count

from skillkeeper.core.numbers import signed
from skillkeeper.core.text import Phrase, say
from skillkeeper.games.gurps.rules.records import Settings, TargetBase
from skillkeeper.games.gurps.rules.roll import chance_to_drop
from skillkeeper.games.gurps.rules.sheet import Attribute, Group, GurpsSheet, GurpsSkill, Memory

MEMORY_BONUS: dict[Memory, int] = {"none": 0, "eidetic": 5, "photographic": 10}
WILDCARD_COUNT = 10
TRAINING_COUNT = 5
_BASES: dict[Group, tuple[Attribute, ...]] = {"physical": ("DX", "HT"), "mental": ("IQ", "Per", "Will")}


@dataclass(frozen=True)
class Cover:
    """What a character's advantages do for maintenance, by skill id."""

    memory: Memory
    talent: Mapping[str, int]  # The Talent levels over the skill, added up.
    training: Mapping[str, str]  # The Job Training that it counts under.


@dataclass(frozen=True)
class Target:
    base: int
    base_name: Phrase
    skills: int
    count: int  # What the skills count as, with wildcards and Job Training.
    memory: Memory
    talent: int
    modifier: int
    settings: Settings
    wildcards: tuple[str, ...] = ()  # The names of those that count as ten.

    def after(self, days: int) -> int:
        bonuses = MEMORY_BONUS[self.memory] + self.talent + self.modifier + self.settings.bonus
        return self.base + bonuses + count_modifier(self.count, self.settings) + time_modifier(days, self.settings)

    def chance_to_drop(self, days: int, place: int) -> float:
        """For the skill in this place of the order of loss. The first place is 0."""
        return chance_to_drop(self.after(days), place, self.settings.most_losses)

    def chances_to_drop(self, days: int) -> list[float]:
        """For every place."""
        target = self.after(days)
        return [chance_to_drop(target, place, self.settings.most_losses) for place in range(self.skills)]

    def working(self, days: int) -> Phrase:
        parts = [
            say("gurps.part.base", name=self.base_name, n=self.base),
            self._count_working(),
            say("gurps.part.time", n=signed(time_modifier(days, self.settings)), count=days),
        ]
        bonuses = (
            (MEMORY_BONUS[self.memory], say(f"gurps.memory.{self.memory}")),
            (self.talent, say("gurps.kind.talent")),
        )
        parts += [say("gurps.part.bonus", n=signed(amount), name=name) for amount, name in bonuses if amount]
        parts += [say("gurps.part.fromGm", n=signed(self.modifier))] if self.modifier else []
        parts += [say("gurps.part.campaign", n=signed(self.settings.bonus))] if self.settings.bonus else []
        return say("gurps.working", n=self.after(days), parts=parts)

    def _count_working(self) -> Phrase:
        modifier = signed(count_modifier(self.count, self.settings))
        training_matters = self.count != self.skills + (WILDCARD_COUNT - 1) * len(self.wildcards)
        if self.wildcards:
            key = "gurps.part.wildcardsAndTraining" if training_matters else "gurps.part.wildcards"
            return say(key, n=modifier, counted=self.count, wildcards=self.wildcards, count=len(self.wildcards))
        if training_matters:
            return say("gurps.part.training", n=modifier, counted=self.count)
        return say("gurps.part.count", n=modifier, count=self.count)


def target_for(
    skills: Sequence[GurpsSkill],
    sheet: GurpsSheet,
    cover: Cover,
    settings: Settings,
    base: TargetBase,
    modifier: int = 0,
) -> Target:
    """For the at-risk skills of one group, of which there must be at least one."""
    used = _base_attributes(skills, base)
    name = say("gurps.part.average", names=used) if len(used) > 1 else say("gurps.part.attribute", name=used[0])
    trainings = {cover.training[skill.id] for skill in skills if skill.id in cover.training}
    singly = sum(WILDCARD_COUNT if skill.wildcard else 1 for skill in skills if skill.id not in cover.training)
    return Target(
        base=sum(sheet.attributes[attribute] for attribute in used) // len(used),
        base_name=name,
        skills=len(skills),
        count=singly + TRAINING_COUNT * len(trainings),
        memory=cover.memory,
        talent=min(cover.talent.get(skill.id, 0) for skill in skills),
        modifier=modifier,
        settings=settings,
        wildcards=tuple(skill.name for skill in skills if skill.wildcard and skill.id not in cover.training),
    )


def _base_attributes(skills: Sequence[GurpsSkill], base: TargetBase) -> tuple[Attribute, ...]:
    allowed = _BASES[skills[0].group]
    if base == "average":
        return allowed
    if base == "majority":
        based_on = Counter(skill.attribute for skill in skills)
        return tuple(attribute for attribute in allowed if 2 * based_on[attribute] > len(skills)) or allowed[:1]
    return allowed[:1]


def count_modifier(skills: int, settings: Settings) -> int:
    passed, row = _first_row_from(skills)
    return 1 - passed + (row > skills and settings.between_rows == "better")


@lru_cache(maxsize=1024)
def _first_row_from(skills: int) -> tuple[int, int]:
    """Its index and its number of skills. Kept, because a preview asks thousands of times."""
    return next((index, row) for index, row in enumerate(_rows()) if row >= skills)


def _rows() -> Iterator[int]:
    yield from (1, 2, 3, 5, 7)
    for power in count():
        yield from (row * 10**power for row in (10, 15, 20, 30, 50, 70))


def time_modifier(days: int, settings: Settings) -> int:
    if days < 60:
        return 6 - min(4, max(1, days // 7))
    months = days // 30
    return -8 - months // 12 if months >= 12 and settings.long_downtime == "yearly" else 3 - months
