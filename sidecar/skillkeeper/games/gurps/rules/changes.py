"""What the three kinds of step share: changes to one character's skills, with all that follows from them."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from skillkeeper.core.steps import CharacterResult, HistoryEntry, StepInputs
from skillkeeper.games.gurps.rules.carry import Change, WeaponBases, carry, totals_change
from skillkeeper.games.gurps.rules.costs import SkillChange
from skillkeeper.games.gurps.rules.names import Finder
from skillkeeper.games.gurps.rules.records import Allowance, Balance, GurpsCharacter, PointChanges, Stage
from skillkeeper.games.gurps.rules.sheet import GurpsSkill, Weapon
from skillkeeper.games.gurps.rules.weapons import bases_through, known_bases, likely_skill
from skillkeeper.games.gurps.rules.wording import level_text, new_level_text


class WeaponInputs(StepInputs):
    """By character and weapon id, whether a guess at the weapon's skill is accepted. It is, unless unticked."""

    guesses: dict[str, dict[str, bool]] = {}


@dataclass(frozen=True)
class WeaponGuess:
    weapon: Weapon
    skill: GurpsSkill
    accepted: bool


@dataclass(frozen=True)
class WeaponSkills:
    """What each weapon's level follows."""

    bases: WeaponBases
    guesses: Sequence[WeaponGuess]


def weapon_skills(character: GurpsCharacter, changing: Collection[str], inputs: WeaponInputs) -> WeaponSkills:
    """The known skills of weapons, and the likely ones among the skills that may change."""
    accepted = inputs.guesses.get(character.id, {})
    bases = {}
    guesses = []
    for weapon in character.sheet.weapons:
        known = known_bases(weapon, character)
        if known is not None:
            bases[weapon.id] = known
        elif (skill := likely_skill(weapon, character.sheet)) and skill.id in changing:
            guesses.append(WeaponGuess(weapon, skill, accepted.get(weapon.id, True)))
            if guesses[-1].accepted:
                bases[weapon.id] = bases_through(weapon, skill)
    return WeaponSkills(bases, guesses)


@dataclass(frozen=True)
class Changes:
    character: GurpsCharacter
    direct: Sequence[SkillChange]
    weapons: WeaponSkills
    paid: bool = False  # Whether the points come out of the unspent ones.

    def carried(self) -> list[Change]:
        sheet = self.character.sheet
        totals = totals_change(self.direct, sheet, paid=self.paid)
        return [*carry(self.direct, sheet, self.weapons.bases), *([totals] if totals.shifts else [])]

    def following(self) -> list[Change]:
        """What the direct changes do not say already."""
        return [change for change in self.carried() if change not in self.direct]

    def result(self, allowances: Sequence[Allowance]) -> CharacterResult[Change]:
        changes = self.carried()
        balance = Balance(allowances=tuple(held for held in allowances if held.points), edits=self._edits())
        history = [_history_entry(change) for change in changes if isinstance(change, SkillChange)]
        return CharacterResult(self.character.id, balance, changes, history)

    def _edits(self) -> tuple[PointChanges, ...]:
        edits = list(self.character.balance.edits)
        earlier = Finder(edits)
        for change in self.direct:
            skill, shift = change.skill, change.points - change.skill.points
            if not shift:
                continue
            if run := earlier.find(skill):
                edits = [edit for edit in edits if edit is not run]
            stages = run.stages if run and run.points == skill.points else ()
            stage = Stage(points=skill.points, total_shift=0 if self.paid else shift)
            edits.append(PointChanges(id=skill.id, name=skill.name, points=change.points, stages=(*stages, stage)))
        return tuple(edits)


def _history_entry(change: SkillChange) -> HistoryEntry:
    skill = change.skill
    return HistoryEntry(
        label=skill.name,
        before=level_text(skill),
        after=new_level_text(change),
        skill=None if skill.kind == "technique" else skill.ref,
        value_before=skill.level or 0,
        value_after=change.level or 0,
    )
