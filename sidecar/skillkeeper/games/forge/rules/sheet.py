"""A character's skill sheet: what is stored, what follows from it and the skill list, and how steps change it."""

import math
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated

from pydantic import Field

from skillkeeper.core import limits
from skillkeeper.core.errors import Refusal
from skillkeeper.core.names import name_key
from skillkeeper.core.play import Character, RuleContext, Sheet, Skill
from skillkeeper.core.rules import Empty
from skillkeeper.core.text import Text, say
from skillkeeper.games.forge.rules.formula import FormulaReader, reader_for
from skillkeeper.games.forge.rules.growth import HIGHEST_LEVEL, TOP_BASE, Ladder, Rank
from skillkeeper.games.forge.rules.records import Balance, Kind, ListedSkill, Settings


@dataclass(frozen=True)
class Learned:
    """What an actor stores of a skill. The name and kind serve only where the skill list lacks its id."""

    name: str
    kind: Kind
    level: int
    base: int | None


@dataclass(frozen=True)
class SkillChange:
    skill: str
    label: str
    learned: Learned | None  # None takes the skill off the sheet.


@dataclass(frozen=True)
class ScoreChange:
    characteristic: str
    label: str
    score: Fraction | None


Change = SkillChange | ScoreChange
Level = Annotated[int, Field(ge=1, le=HIGHEST_LEVEL)]


class ForgeSkill(Skill):
    listed: ListedSkill
    stored: Learned
    level: int
    base: int | None  # None for a skill with no chance of its own.
    ladder: Ladder | None  # None for a skill that never rises.
    formula_problem: Text = ""  # Why the base at the next level cannot be worked out.

    @property
    def rank(self) -> Rank:
        return Rank(self.level, self.base or 0)

    @property
    def leveled(self) -> bool:
        return self.listed.kind == "leveled"

    @property
    def level_due(self) -> bool:
        return self.ladder is not None and self.ladder.level_due(self.rank)

    @property
    def can_rise(self) -> bool:
        return self.ladder is not None and (self.ladder.climbs(self.rank) or self.level_due)

    def bonus_at(self, level: int) -> float:
        return round(self.listed.bonus_per_level * (level - 1), 2)

    @property
    def chance_bonus(self) -> int:
        return math.floor(self.bonus_at(self.level)) if self.listed.bonus_to_chance else 0

    def stored_at(self, level: int, base: int | None) -> Learned:
        """A skill that is no longer leveled keeps the level that it had, in case it becomes so again."""
        # Where the name is all that ties it to the list, it must stay the one that the list knows it by.
        name = self.name if self.id == self.listed.id else self.stored.name
        return Learned(name, self.listed.kind, level if self.leveled else self.stored.level, base)

    def moved_to(self, rank: Rank) -> SkillChange:
        return SkillChange(self.id, self.name, self.stored_at(rank.level, rank.base))

    def figures(self) -> dict[str, int | None]:
        return {"level": self.level if self.leveled else None, "base": self.base}


class ForgeSheet(Sheet[ForgeSkill]):
    scores: dict[str, Fraction] = {}

    @property
    def slots_used(self) -> int:
        return sum(skill.listed.slots for skill in self.skills)


ForgeCharacter = Character[ForgeSheet, Empty, Balance]
Context = RuleContext[Settings, ForgeCharacter]


def credits_of(character: ForgeCharacter) -> dict[str, int]:
    """For every skill on the sheet, by id."""
    earned = Counter(use.skill.id for use in character.uses)
    return {skill.id: credits_held(character, skill.id, earned[skill.id]) for skill in character.sheet.skills}


def credits_held(character: ForgeCharacter, skill_id: str, open_uses: int) -> int:
    return max(0, open_uses + character.balance.credits.get(skill_id, 0))


def slots_for(scores: Mapping[str, Fraction], settings: Settings) -> int:
    """Raises `Refusal` where the formula has no value for these scores."""
    characteristics = settings.characteristics
    return reader_for(characteristics.listed).parse(characteristics.slots_formula).value(scores)


def credit_limit_refusal(character: ForgeCharacter, added: int) -> Text:
    if added > 0 and sum(credits_of(character).values()) + added > limits.CREDITS_PER_STEP:
        return say("forge.creditLimit", most=limits.CREDITS_PER_STEP)
    return ""


def base_problem(listed: ListedSkill, base: int | None) -> Text:
    """Why a skill cannot have this base, if it cannot."""
    if base is None:
        return "" if listed.kind == "basic" else say("forge.field.baseNeeded")
    in_range = listed.lowest_base <= base <= TOP_BASE
    return "" if in_range else say("form.number", typed=base, low=listed.lowest_base, high=TOP_BASE)


def build_sheet(scores: dict[str, Fraction], learned: Mapping[str, Learned], settings: Settings) -> ForgeSheet:
    by_id = {listed.id: listed for listed in settings.skills}
    by_name = {name_key(listed.name): listed for listed in settings.skills}
    by_name |= {name_key(name): listed for listed in settings.skills for name in listed.former_names}
    reader = reader_for(settings.characteristics.listed)
    skills = []
    for skill_id, stored in learned.items():
        listed = (
            by_id.get(skill_id)
            or by_name.get(name_key(stored.name))
            or ListedSkill(id=skill_id, name=stored.name, kind=stored.kind)
        )
        ladder: Ladder | None = None
        formula_problem: Text = ""
        if stored.base is not None and listed.kind == "percentage":
            ladder = Ladder(leveled=False)
        elif stored.base is not None and listed.kind == "leveled":
            ladder, formula_problem = _leveled_ladder(listed, scores, settings, reader)
        level = stored.level if listed.kind == "leveled" else 1
        skills.append(
            ForgeSkill(
                id=skill_id,
                name=listed.name,
                listed=listed,
                stored=stored,
                level=level,
                base=stored.base,
                ladder=ladder,
                formula_problem=formula_problem,
            )
        )
    return ForgeSheet(skills=tuple(sorted(skills, key=lambda skill: skill.name.casefold())), scores=scores)


def reread(sheet: ForgeSheet, settings: Settings) -> ForgeSheet:
    """The same stored sheet, under other settings."""
    return build_sheet(sheet.scores, {skill.id: skill.stored for skill in sheet.skills}, settings)


def above_maximum(listed: ListedSkill, level: int, scores: Mapping[str, Fraction], settings: Settings) -> Text:
    """Points out a level that these scores do not allow. It refuses nothing: a characteristic may have fallen since."""
    try:
        most = _max_level(listed, scores, reader_for(settings.characteristics.listed))
    except Refusal:
        return ""
    if listed.kind != "leveled" or level <= most:
        return ""
    return say("forge.aboveMaximum", skill=listed.name, level=level, most=most, formula=listed.max_level_formula)


def _max_level(listed: ListedSkill, scores: Mapping[str, Fraction], reader: FormulaReader) -> int:
    if not listed.max_level_formula:
        return HIGHEST_LEVEL
    return max(1, min(HIGHEST_LEVEL, reader.parse(listed.max_level_formula).value(scores)))


def _leveled_ladder(
    listed: ListedSkill, scores: Mapping[str, Fraction], settings: Settings, reader: FormulaReader
) -> tuple[Ladder, Text]:
    ladder = Ladder(leveled=True, gain=settings.leveled_gain, penalty=settings.penalty)
    try:
        ladder = ladder._replace(max_level=_max_level(listed, scores, reader))
        if not listed.base_formula:
            return ladder, say("forge.formula.none")
        return ladder._replace(formula_value=reader.parse(listed.base_formula).value(scores)), ""
    except Refusal as refusal:
        return ladder, refusal.text
