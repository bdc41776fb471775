"""Whether weapons, techniques and defaults have moved with a skill that was changed outside Skillkeeper.

An import moves them and a hand edit does not. What tells is how far each stood above its skills after the last step.
"""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass

from skillkeeper.core.frozen import digest
from skillkeeper.games.gurps.rules.costs import usable
from skillkeeper.games.gurps.rules.guesses import Knowledge
from skillkeeper.games.gurps.rules.sheet import Basis, Levels, best_level
from skillkeeper.games.gurps.rules.sheet_changes import SkillChange, WeaponChange, weapon_changes

Entries = Sequence[SkillChange | WeaponChange]


@dataclass(frozen=True)
class Follower:
    id: str
    bases: tuple[Basis, ...]
    level: int | None
    points: int = 0
    load: int = 0

    @property
    def key(self) -> str:
        return digest(self.id, self.points, [(basis.source, basis.modifier) for basis in self.bases])

    def lead(self, levels: Levels) -> int | None:
        start = best_level(self.bases, levels)
        return None if start is None or self.level is None else self.level + self.load - start


def leads_after(known: Knowledge, entries: Entries) -> dict[str, int]:
    levels = _levels(known, entries)
    leads = ((follower.key, follower.lead(levels)) for follower in _followers(known, entries))
    return {key: lead for key, lead in leads if lead is not None}


def still_to_repair(known: Knowledge, entries: Entries, own: Collection[str]) -> Entries:
    """Without the followers that never left the level which the repair gives their skill again."""
    present = _levels(known, [])

    def has_moved(follower: Follower, repaired: Levels) -> bool:
        return _agrees(follower, present, known) or not _stands_at(follower, repaired, known)

    return _without_held_followers(known, entries, own, has_moved)


def left_behind(known: Knowledge, entries: Entries, own: Collection[str], *, imported: bool) -> Entries:
    """Only the followers that have yet to move. `known` has the edited skills as they were before the edit."""
    before = _levels(known, [])

    def has_stayed(follower: Follower, levels: Levels) -> bool:
        agrees = _agrees(follower, before, known)
        return not imported if agrees is None else agrees

    moving = _without_held_followers(known, entries, own, has_stayed)
    return [change for change in moving if isinstance(change, WeaponChange) or change.skill.id not in own]


def _without_held_followers(
    known: Knowledge, entries: Entries, own: Collection[str], moves: Callable[[Follower, Levels], bool]
) -> Entries:
    """One that stays also holds back whatever would only have followed it."""
    followers, levels = {follower.id: follower for follower in _followers(known, [])}, _levels(known, entries)
    proposed = {change.skill.id: change for change in entries if isinstance(change, SkillChange)}
    following = [followers[skill] for skill in proposed if skill in followers and skill not in own]
    held = {follower.id for follower in following if not moves(follower, levels)}
    sources = {follower.id: {basis.source for basis in follower.bases} & proposed.keys() for follower in following}
    while more := {skill for skill, behind in sources.items() if behind and behind <= held} - held:
        held |= more
    skills = [change for skill, change in proposed.items() if skill not in held]
    levels = _levels(known, skills)
    return [
        *skills,
        *(change for change in weapon_changes(known, skills) if moves(followers[change.weapon.id], levels)),
    ]


def _agrees(follower: Follower, levels: Levels, known: Knowledge) -> bool | None:
    """Whether it fits the skills as `known` has them. A file says so better than a lead does."""
    recipe = known.now.recipes.by_id.get(follower.id)
    if recipe and recipe.skill.build:
        return usable(known.now.levels[follower.id]) == follower.level
    return _stands_at(follower, levels, known)


def _stands_at(follower: Follower, levels: Levels, known: Knowledge) -> bool | None:
    """None if no step has noted it."""
    lead = known.character.profile.leads.get(follower.key)
    return None if lead is None else follower.lead(levels) == lead


def _levels(known: Knowledge, entries: Entries) -> Levels:
    moved = {change.skill.id: change.level for change in entries if isinstance(change, SkillChange)}
    return {**known.character.sheet.levels, **known.now.recipes.attributes, **moved}


def _followers(known: Knowledge, entries: Entries) -> Iterator[Follower]:
    """As `entries` leave them."""
    recipes = known.now.recipes
    skills = {change.skill.id: change for change in entries if isinstance(change, SkillChange)}
    weapons = {change.weapon.id: change.level for change in entries if isinstance(change, WeaponChange)}
    for skill, recipe in recipes.by_id.items():
        if any(basis.source not in recipes.attributes for basis in recipe.bases):
            figures = skills.get(skill) or recipe.skill
            yield Follower(skill, recipe.bases, figures.level, figures.points, recipe.skill.load)
    for weapon in known.character.sheet.weapons:
        if bases := known.weapons.get(weapon.id):
            yield Follower(weapon.id, bases, weapons.get(weapon.id, weapon.level), load=weapon.load or 0)
