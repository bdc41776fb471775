"""What the three kinds of step share: changes to one character, in words and as a result."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from skillkeeper.rules.gurps.carry import TotalsChange, WeaponBases, WeaponChange, carry, totals_change
from skillkeeper.rules.gurps.costs import SkillChange
from skillkeeper.rules.gurps.names import Finder
from skillkeeper.rules.gurps.records import Allowance, Balance, Edit, GurpsCharacter, Stage
from skillkeeper.rules.gurps.sheet import GurpsSkill
from skillkeeper.rules.gurps.weapons import bases_through, known_bases, likely_skill
from skillkeeper.rules.steps import Mark, Result
from skillkeeper.screens.blocks import Block, Field, Line
from skillkeeper.screens.form import Form
from skillkeeper.text import Phrase, Text, say

Change = SkillChange | WeaponChange | TotalsChange


@dataclass(frozen=True)
class Links:
    bases: WeaponBases
    proposals: Sequence[Field[bool]]  # One tick for each link that is only a guess.


def weapon_links(character: GurpsCharacter, changing: Collection[str], form: Form) -> Links:
    """The known links, and the likely ones to the skills that may change, unless the reader has unticked them."""
    bases = {}
    proposals = []
    for weapon in character.sheet.weapons:
        known = known_bases(weapon, character)
        if known is not None:
            bases[weapon.id] = known
        elif (skill := likely_skill(weapon, character.sheet)) and skill.id in changing:
            label = say("gurps.follows", weapon=weapon.name, skill=skill.name)
            proposals.append(form.tick(f"{character.id}/{weapon.id}/follows", label, default=True))
            if proposals[-1].value:
                bases[weapon.id] = bases_through(weapon, skill)
    return Links(bases, proposals)


@dataclass(frozen=True)
class Changes:
    """Direct changes to a character's skills, with all that follows from them."""

    character: GurpsCharacter
    direct: Sequence[SkillChange]
    links: Links
    paid: bool = False

    def carried(self) -> list[Change]:
        sheet = self.character.sheet
        totals = totals_change(self.direct, sheet, paid=self.paid)
        return [*carry(self.direct, sheet, self.links.bases), *([totals] if totals.shifts else [])]

    def lines(self) -> list[Block]:
        return [*(describe(change, self.character) for change in self.direct), *self.following()]

    def following(self) -> list[Block]:
        """What the direct changes do not say already."""
        return [Line(describe(each, self.character), "muted") for each in self.carried() if each not in self.direct]

    def result(self, allowances: Sequence[Allowance]) -> Result:
        changes = self.carried()
        balance = Balance(allowances=tuple(each for each in allowances if each.points), edits=self._edits())
        marks = [_mark(change) for change in changes if isinstance(change, SkillChange)]
        return Result(self.character.id, balance, changes, marks)

    def _edits(self) -> tuple[Edit, ...]:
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
            edits.append(Edit(id=skill.id, name=skill.name, points=change.points, stages=(*stages, stage)))
        return tuple(edits)


def _mark(change: SkillChange) -> Mark:
    skill = change.skill
    return Mark(
        label=skill.name,
        before=standing_of(skill),
        after=outcome_of(change),
        skill=None if skill.kind == "technique" else skill.ref,
        value_before=skill.level or 0,
        value_after=change.level or 0,
    )


def standing_of(skill: GurpsSkill) -> Text:
    return outcome_of(SkillChange(skill, skill.points, skill.level))


def outcome_of(change: SkillChange) -> Text:
    """A level with its points, as GURPS prints them: "14 [8]"."""
    if change.level is None:
        return say("gurps.change.unusable", points=change.points)
    figures = f"{change.level} [{change.points}]"
    return say("gurps.change.assumed", figures=figures) if change.assumed else figures


def describe(change: Change, character: GurpsCharacter) -> Text:
    if isinstance(change, SkillChange):
        return _move(change.skill.name, standing_of(change.skill), outcome_of(change))
    if isinstance(change, TotalsChange):
        totals = character.sheet.totals
        moves = [_move(say(f"gurps.totals.{n}"), totals[n], totals[n] + shift) for n, shift in change.shifts.items()]
    else:
        weapon = change.weapon
        scores: tuple[tuple[Text, int | None, int | None], ...] = (
            (weapon.name, weapon.level, change.level),
            (say("gurps.change.parry"), weapon.parry, change.parry),
            (say("gurps.change.block"), weapon.block, change.block),
        )
        moves = [_move(name, before or 0, after or 0) for name, before, after in scores if before != after]
    return say("list", items=moves)


def _move(name: Text, before: Text | int, after: Text | int) -> Phrase:
    return say("gurps.change.move", name=name, before=before, after=after)
