"""How each level is made: as the character's file says, or else as the sheet's own figures suggest."""

from collections.abc import Mapping
from dataclasses import dataclass

from skillkeeper.core.frozen import replace
from skillkeeper.games.gurps.rules.costs import cost_of, steps_bought
from skillkeeper.games.gurps.rules.levels import Recipe
from skillkeeper.games.gurps.rules.records import GivenDefault
from skillkeeper.games.gurps.rules.sheet import (
    ATTRIBUTES,
    FIRST_STEPS,
    Attribute,
    Basis,
    GurpsSheet,
    GurpsSkill,
    Levels,
    best_level,
    skill_base,
)

# In every difficulty that has a default, it is this far below what one point buys.
DEFAULT_BELOW_FIRST_STEP = 4
HIGHEST_DEFAULT_ATTRIBUTE = 20
_LIKELIEST_FIRST_STEPS = tuple(FIRST_STEPS[difficulty] for difficulty in ("a", "e", "h", "vh"))


def default_attributes(sheet: GurpsSheet) -> Levels:
    return {
        str(name): skill_base(min(value, HIGHEST_DEFAULT_ATTRIBUTE), halved=sheet.half_attributes)
        for name, value in sheet.attributes.items()
    }


def needs_guess(skill: GurpsSkill) -> bool:
    """Whether it could have a default, and no file has said which."""
    return skill.kind == "skill" and skill.bases is None and not skill.wildcard


def _usual_default(skill: GurpsSkill, first_step: int) -> tuple[Basis, ...]:
    if not (needs_guess(skill) and skill.attribute) or skill.first_step == FIRST_STEPS["vh"]:
        return ()
    return (Basis(source=skill.attribute, modifier=first_step - DEFAULT_BELOW_FIRST_STEP),)


@dataclass(frozen=True)
class RecipeMaker:
    sheet: GurpsSheet
    talents: Mapping[str, int]  # By skill id.

    def recipe(self, skill: GurpsSkill) -> Recipe | None:
        """None for a level that has nothing to follow, or that cannot be read."""
        if skill.gap and not (skill.derived and skill.gap == "level"):  # Such a one waits for its skill to be usable.
            return None
        if skill.derived:
            return self._from_file(skill, 0) if skill.build else self._built_on(skill)
        if skill.attribute is None:
            return None
        if skill.build:
            return self._from_file(skill, self._base(skill.attribute))
        return (
            self._guessed(skill, skill.attribute)
            if skill.bases is None
            else self._from_old_file(skill, skill.attribute)
        )

    def with_given_default(self, guess: Recipe, bases: tuple[Basis, ...], kept: GivenDefault | None) -> Recipe:
        """The skill is taken to be bought up only if that explains its level. Whatever else is left is a bonus."""
        skill, talent = guess.skill, self.talents.get(guess.skill.id, 0)
        if kept and not skill.points:
            guess = replace(guess, first_step=kept.first_step, bonus=kept.bonus)
        if bases and not any(basis.source in ATTRIBUTES for basis in bases):
            bases += _usual_default(skill, guess.first_step)  # For when the skills named have lost their points too.
        if not skill.points:
            return replace(guess, bases=bases)
        by_attribute = next((basis for basis in bases if basis.source in ATTRIBUTES), None)
        sources = {
            other.id: (other.level or 0) - self.talents.get(other.id, 0) for other in self.sheet.skills if other.points
        }
        default = best_level(bases, {**default_attributes(self.sheet), **sources})

        def bonus_with(first_step: int) -> int:
            head_start = 0 if default is None else cost_of(default - guess.base - first_step + 1)
            return self._relative(skill, guess.base) - first_step - steps_bought(skill, skill.points, head_start) + 1

        possible = (guess.first_step, *_LIKELIEST_FIRST_STEPS) if skill.first_step is None else (skill.first_step,)
        fitting = [first_step for first_step in possible if bonus_with(first_step) >= min(talent, guess.bonus)]
        if not fitting:
            return replace(guess, bases=bases, chosen_default=by_attribute)
        first_step = min(fitting, key=bonus_with)
        return replace(guess, bases=bases, first_step=first_step, bonus=bonus_with(first_step))

    def may_be_at_its_default(self, guess: Recipe) -> bool:
        """Whether one level less could be below a default that nobody has given.

        A level that its points and Talents cannot explain may have been bought up from another skill. If so, its points
        hold at least one level only where they are as many as its last level would cost.
        """
        skill = guess.skill
        unexplained = guess.bonus - self.talents.get(skill.id, 0)
        steps = steps_bought(skill, skill.points) + unexplained
        return unexplained > 0 and skill.points < max(2, cost_of(steps) - cost_of(steps - 1))

    def _base(self, attribute: Attribute) -> int:
        return skill_base(self.sheet.attributes[attribute], halved=self.sheet.half_attributes)

    @staticmethod
    def _relative(skill: GurpsSkill, base: int) -> int:
        """An unusable skill keeps the relative level that its last point gave it."""
        if skill.level is not None:
            return skill.level + skill.load - base
        return FIRST_STEPS["a"] if skill.relative is None else skill.relative

    @staticmethod
    def _from_file(skill: GurpsSkill, base: int) -> Recipe:
        build = skill.build
        assert build is not None
        bases = skill.bases or ()
        return Recipe(
            skill, base, bases, build.first_step, build.bonus, build.free_points, build.limit, build.chosen_default
        )

    def _built_on(self, skill: GurpsSkill) -> Recipe:
        """For a technique or ritual spell, which stays as far from its skill as it is now."""
        first_step = FIRST_STEPS["a"] if skill.ritual else 0
        bases = skill.bases or (Basis(source="IQ"),)  # One that follows no known skill still moves with its points.
        start = best_level(bases, {**self.sheet.levels, **default_attributes(self.sheet)})
        if start is not None and skill.level is not None:
            above = skill.level - start
        elif skill.bases and skill.relative is not None:
            above = skill.relative - max(basis.modifier for basis in bases)
        else:
            return Recipe(skill)
        return Recipe(skill, 0, bases, first_step, bonus=above - max(0, skill.points + first_step))

    def _guessed(self, skill: GurpsSkill, attribute: Attribute) -> Recipe:
        base, talent = self._base(attribute), self.talents.get(skill.id, 0)
        relative = self._relative(skill, base)
        at_default = not skill.points and skill.level is not None
        steps = 1 - DEFAULT_BELOW_FIRST_STEP if at_default else max(1, steps_bought(skill, skill.points))
        first_step = min(0, relative - steps + 1 - talent) if skill.first_step is None else skill.first_step
        if at_default:
            modifier = (
                skill.level + skill.load - talent - (default_attributes(self.sheet)[attribute] or 0)
                if skill.level
                else 0
            )
            return Recipe(skill, base, (Basis(source=attribute, modifier=modifier),), first_step, talent)
        bonus = relative - first_step - steps + 1 if skill.level or skill.relative is not None else talent
        return Recipe(skill, base, _usual_default(skill, first_step) if skill.level else (), first_step, bonus)

    def _from_old_file(self, skill: GurpsSkill, attribute: Attribute) -> Recipe:
        """0.1.0 kept no difficulty, and took the load and whatever an attribute has over 20 off each default."""
        guess, limited = self._guessed(skill, attribute), default_attributes(self.sheet)
        over = {str(name): value - (limited[name] or 0) for name, value in self.sheet.attributes.items()}
        bases = tuple(
            replace(basis, modifier=basis.modifier + skill.load + over.get(basis.source, 0))
            for basis in skill.bases or ()
        )
        first_step = guess.first_step + guess.bonus
        if skill.points:
            first_step += steps_bought(skill, skill.points) - steps_bought(skill, skill.points, skill.head_start)
        by_attribute = next((basis for basis in bases if basis.source in ATTRIBUTES and not skill.head_start), None)
        return Recipe(skill, guess.base, bases, first_step, chosen_default=by_attribute)
