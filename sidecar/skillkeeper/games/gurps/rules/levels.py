"""Every skill's level from the points in it, as GCS works it out. All that changes points asks here.

A skill's default can rest on another skill, whose default can rest on a third. So, as in GCS, the skills are gone
through in the sheet's order, each choosing its default and finding its level, until a round changes nothing.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from skillkeeper.games.gurps.rules.costs import cost_of, steps_bought
from skillkeeper.games.gurps.rules.sheet import Basis, GurpsSkill, Levels

# Far more than any real chain of defaults needs. Techniques that a file builds on each other would never settle.
_MOST_ROUNDS = 20


@dataclass(frozen=True, slots=True)
class Recipe:
    """How one level is made. The fields after `bases` are as in `Build`."""

    skill: GurpsSkill
    base: int = 0  # What its attribute gives it. 0 for what builds on a skill.
    bases: tuple[Basis, ...] = ()
    first_step: int = 0
    bonus: int = 0
    free_points: int = 0
    limit: int | None = None
    chosen_default: Basis | None = None


@dataclass(frozen=True)
class Recipes:
    attributes: Levels  # As they count for a default.
    by_id: Mapping[str, Recipe]  # In the sheet's order. A level that has no recipe never moves.

    def with_followers(self, skills: Iterable[str]) -> list[Recipe]:
        """These, and all whose level can depend on theirs, in the sheet's order."""
        found = _reachable(skills, self._followers)
        return [self.by_id[skill] for skill in sorted(found & self.by_id.keys(), key=self._places.__getitem__)]

    def family(self, skill: str) -> set[str]:
        """All that are joined to it by defaults, in either direction."""
        return _reachable([skill], self._neighbours)

    @cached_property
    def _followers(self) -> Mapping[str, Collection[str]]:
        followers = defaultdict(list)
        for skill, recipe in self.by_id.items():
            for basis in recipe.bases:
                followers[basis.source].append(skill)
        return followers

    @cached_property
    def _neighbours(self) -> Mapping[str, Collection[str]]:
        return {
            skill: [
                *self._followers.get(skill, ()),
                *(basis.source for basis in recipe.bases if basis.source in self.by_id),
            ]
            for skill, recipe in self.by_id.items()
        }

    @cached_property
    def _places(self) -> Mapping[str, int]:
        return {skill: place for place, skill in enumerate(self.by_id)}


@dataclass(frozen=True)
class Calculation:
    """The levels that one spread of points gives. They may be 0 or less, which a sheet shows as unusable."""

    recipes: Recipes
    points: dict[str, int]
    levels: dict[str, int | None]
    resting_on: dict[str, Basis | None]  # Each skill's default, or what a technique or ritual spell builds on.
    fixed: Levels = field(default_factory=dict)  # Levels that the GM has set, whatever the points give.
    # What the GM's earlier settings add to a level. One that was set with no points is a default, and ends with it.
    extras: Mapping[str, int] = field(default_factory=dict)

    def with_points(
        self, points: Mapping[str, int], fixed: Levels | None = None, extras: Mapping[str, int] | None = None
    ) -> "Calculation":
        """A level that depends on none of these is not worked out again, since it would come out the same."""
        fixed = {**self.fixed, **(fixed or {})}
        lasting = {skill: extra for skill, extra in self.extras.items() if self.points[skill] or not points.get(skill)}
        result = Calculation(
            self.recipes,
            {**self.points, **points},
            dict(self.levels),
            dict(self.resting_on),
            fixed,
            {**lasting, **(extras or {})},
        )
        result.levels.update(fixed)
        recipes = self.recipes.with_followers(points)
        result.resting_on.update((recipe.skill.id, recipe.chosen_default) for recipe in recipes)
        for _ in range(_MOST_ROUNDS if len(recipes) > 1 else len(recipes)):
            if not sum(map(result._work_out, recipes)):
                break
        return result

    def fewest_points(self, skill: str, level: int, most: int) -> int:
        """Of 1 to `most` points, the fewest that bring a skill to at least this level; else `most`."""
        return bisect_left(
            range(most), True, lo=1, key=lambda points: (self.with_points({skill: points}).levels[skill] or 0) >= level
        )

    def sources(self, skill: str) -> list[str]:
        """The skills with points that its level rests on, nearest first."""
        chain: list[str] = []
        while (basis := self.resting_on.get(skill)) and self._is_trained(basis.source) and basis.source not in chain:
            chain.append(skill := basis.source)
        return chain

    def _is_trained(self, skill: str) -> bool:
        recipe = self.recipes.by_id.get(skill)
        if recipe is None:
            return self.points.get(skill, 0) > 0
        return recipe.skill.kind == "technique" or self.points[skill] + recipe.free_points > 0

    def _work_out(self, recipe: Recipe) -> bool:
        """Returns whether anything has changed."""
        skill = recipe.skill.id
        points = max(0, self.points[skill] + recipe.free_points)
        level, basis = self._built_on(recipe, points) if recipe.skill.derived else self._bought(recipe, points)
        if level is not None:
            level += self.extras.get(skill, 0)
        before = self.levels[skill], self.resting_on[skill]
        self.levels[skill], self.resting_on[skill] = self.fixed.get(skill, level), basis
        return before != (self.levels[skill], basis)

    def _bought(self, recipe: Recipe, points: int) -> tuple[int | None, Basis | None]:
        defaults = [
            (level, basis) for basis in recipe.bases if (level := self._default(basis, recipe.skill.id)) is not None
        ]
        kept = [pair for pair in defaults if points and pair[1] == self.resting_on[recipe.skill.id]]
        default, basis = max(kept or defaults, key=lambda pair: pair[0], default=(None, None))
        first = recipe.base + recipe.first_step
        steps = steps_bought(recipe.skill, points, 0 if default is None else cost_of(default - first + 1))
        if steps:
            return first + steps - 1 + recipe.bonus - recipe.skill.load, basis
        if default is None or default <= 0 or recipe.skill.wildcard:
            return None, basis
        return default + recipe.bonus - recipe.skill.load, basis

    def _default(self, basis: Basis, skill: str) -> int | None:
        """Nothing defaults from a skill that has no points or that rests on this one, and no bonus is borrowed."""
        source, level = basis.source, basis.level(self.levels)
        if level is None or source in self.recipes.attributes:
            return level
        if not self._is_trained(source) or (self._is_trained(skill) and skill in self.sources(source)):
            return None
        return level - (self.recipes.by_id[source].bonus if source in self.recipes.by_id else 0)

    def _built_on(self, recipe: Recipe, points: int) -> tuple[int | None, Basis | None]:
        """A ritual spell can be cast through a skill that is known by default. A technique needs one with points."""
        found = []
        for basis in recipe.bases:
            start = basis.starting_level(self.levels)
            will_do = recipe.skill.ritual or basis.source in self.recipes.attributes or self._is_trained(basis.source)
            if start is not None and will_do:
                above = basis.modifier + max(0, points + recipe.first_step) + recipe.bonus
                found.append((start + (above if recipe.limit is None else min(above, recipe.limit)), basis))
        return max(found, key=lambda pair: pair[0], default=(None, None))


def calculate(recipes: Recipes, skills: Collection[GurpsSkill], extras: Mapping[str, int]) -> Calculation:
    """For the points that the skills have now."""
    points = {skill.id: skill.points for skill in skills}
    # A first round without defaults, so that the result owes nothing to the levels that are stored.
    levels = {**recipes.attributes, **{skill.id: skill.level for skill in skills}}
    for skill, recipe in recipes.by_id.items():
        steps = 0 if recipe.skill.derived else steps_bought(recipe.skill, points[skill] + recipe.free_points)
        levels[skill] = (
            recipe.base + recipe.first_step + steps - 1 + recipe.bonus - recipe.skill.load if steps else None
        )
    return Calculation(recipes, points, levels, {}, extras=extras).with_points(points)


def _reachable(starts: Iterable[str], links: Mapping[str, Collection[str]]) -> set[str]:
    found = set(starts)
    waiting = list(found)
    while waiting:
        new = set(links.get(waiting.pop(), ())) - found
        found |= new
        waiting += new
    return found
