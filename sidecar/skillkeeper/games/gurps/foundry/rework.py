"""Undoing a step, or making it again after an import, on a sheet that may have changed in other ways since.

The stored updates say which points the skills should have. Levels, weapons and totals are worked out from those.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from skillkeeper.core.adapter import Resolution
from skillkeeper.core.documents import Document, descendant, dig, text
from skillkeeper.core.frozen import replace
from skillkeeper.core.numbers import as_int
from skillkeeper.core.sheet_update import SheetUpdate
from skillkeeper.games.gurps.foundry.sheet import RELATIVE, contents_of
from skillkeeper.games.gurps.foundry.updates import TOTALS, locator, points_in, sheet_updates, skill_of
from skillkeeper.games.gurps.rules.costs import usable
from skillkeeper.games.gurps.rules.followers import Entries
from skillkeeper.games.gurps.rules.outside_changes import (
    as_accepted,
    came_by_import,
    miscount_without,
    shift_after_import,
    shift_to_undo,
    with_answer_noted,
)
from skillkeeper.games.gurps.rules.point_history import Move
from skillkeeper.games.gurps.rules.records import GurpsCharacter
from skillkeeper.games.gurps.rules.restoring import entries_to_follow, repaired_entries, restored_entries
from skillkeeper.games.gurps.rules.sheet import GurpsSkill
from skillkeeper.games.gurps.rules.sheet_changes import SkillChange, totals_change


@dataclass(frozen=True)
class _Target:
    """A skill as it is now, and what a stored update would make it."""

    skill: GurpsSkill
    update: SheetUpdate

    @property
    def points(self) -> int:
        return points_in(self.update.after)

    @property
    def move(self) -> Move:
        return Move(self.skill.ref, self.skill.points, self.points)

    @property
    def level(self) -> int | None:
        after = self.update.after or {}
        return usable(as_int(after.get("import", after.get("importedLevel"))))

    @property
    def as_written(self) -> GurpsSkill:
        written = RELATIVE.match(text((self.update.after or {}).get("relativelevel")))
        return replace(
            self.skill, points=self.points, level=self.level, relative=as_int(written[2]) if written else None
        )

    @property
    def moves_points(self) -> bool:
        return points_in(self.update.before) != self.points


class Rework:
    def __init__(self, actor: Document, character: GurpsCharacter) -> None:
        self._actor, self._character, self._contents = actor, character, contents_of(actor)
        self._locate = locator(self._contents, character.profile.renamed_weapons)

    def undoing(self, reversals: Sequence[SheetUpdate]) -> Sequence[SheetUpdate]:
        targets = list(self._targets(reversals))
        strayed = [one for one in targets if one.moves_points and one.skill.points != points_in(one.update.before)]
        if strayed and not came_by_import(
            self._character, [replace(one.move, after=points_in(one.update.before)) for one in strayed]
        ):
            return reversals  # Nothing has followed the edit, so the rest is as the step left it.
        untouched = [update for update in reversals if update.entry != TOTALS and self._found(update) == update.before]
        clean = [one for one in targets if one not in strayed and (one.moves_points or one.update in untouched)]
        moves = list({one.skill.id: one.move for one in clean}.values())
        # Where all is as the step left it, its own figures are surer than any guess that may have changed since.
        as_left = all(one.update in untouched and self._has_same_attribute(one) for one in targets)
        levels = {one.skill.id: one.level for one in clean if as_left or not one.moves_points}
        paid = any(
            update.entry == TOTALS and dig(update.before, "unspent") != dig(update.after, "unspent")
            for update in reversals
        )
        back = {one.skill.id: one.skill for one in strayed if one.skill.points == one.points}
        shift = sum(shift_to_undo(self._character, skill) for skill in back.values())
        shift += 0 if paid else sum(move.after - move.before for move in moves)
        worked_out = self._updates(restored_entries(self._character, moves, levels), shift)
        stored = [*(untouched if as_left else ()), *map(self._for_strayed, strayed)]
        gone = [update for update in reversals if update.watch != "never" and self._locate(update.entry) is None]
        return [*{self._locate(update.entry): update for update in (*worked_out, *stored)}.values(), *gone]

    def repairing(self, lost: Sequence[SheetUpdate], unanswered: Sequence[SheetUpdate]) -> Resolution:
        targets = {target.skill.id: target for target in self._targets(lost)}
        moves = [one.move for one in targets.values()]
        imported = [move for move in moves if move.before != move.after]
        if not moves or (imported and not came_by_import(self._character, imported)):
            return Resolution()
        waiting = self._skill_ids(unanswered) - targets.keys()
        character = as_accepted(self._character, disputed={*targets, *waiting})
        levels = {one.skill.id: one.level for one in targets.values() if not (one.moves_points or one.skill.derived)}
        entries, shift = (
            repaired_entries(character, moves, levels),
            shift_after_import(character, waiting) if imported else 0,
        )
        character = with_answer_noted(character, moves, shift, waiting) if imported else character
        return Resolution(self._updates(entries, shift), character.profile, character.balance)

    def keeping(self, kept: Sequence[SheetUpdate], unanswered: Sequence[SheetUpdate]) -> Resolution:
        """With the last answer the sheet's total is kept too, whichever skills it has paid for."""
        every_skill, waiting = set(self._character.sheet.by_id), self._skill_ids(unanswered)
        settled = self._skill_ids(kept) if waiting else every_skill
        character = as_accepted(self._character, kept=settled, disputed=waiting)
        character = with_answer_noted(character, [], 0, every_skill - settled)
        edited = [one for one in self._targets(kept) if one.skill.id in every_skill and not one.skill.gap]
        before = {one.skill.id: one.as_written for one in edited}
        imported = came_by_import(self._character, [one.move for one in edited])
        following = entries_to_follow(self._character, before, imported=imported) if before else ()
        miscount = 0 if imported else miscount_without(self._character, [one.move for one in edited])
        return Resolution(self._updates(following, 0), replace(character.profile, miscount=miscount), character.balance)

    def _skill_ids(self, updates: Sequence[SheetUpdate]) -> set[str]:
        return {target.skill.id for target in self._targets(updates)}

    def _targets(self, updates: Sequence[SheetUpdate]) -> Iterator[_Target]:
        for update in updates:
            skill = skill_of(update, self._character.sheet)
            if skill and update.watch != "never" and self._locate(update.entry):
                yield _Target(skill, update)

    def _updates(self, entries: Entries, total_shift: int) -> list[SheetUpdate]:
        sheet = self._character.sheet
        totals = totals_change([change for change in entries if isinstance(change, SkillChange)], sheet, total_shift)
        return list(sheet_updates(self._contents, sheet, [*entries, *([totals] if totals.shifts else [])]))

    def _has_same_attribute(self, target: _Target) -> bool:
        """Whether the level that an update holds was counted from the attribute as it is now."""
        skill, written = target.skill, RELATIVE.match(text((target.update.after or {}).get("relativelevel")))
        if not (written and written[2] and target.level and skill.attribute) or skill.derived:
            return True
        return (
            target.level + skill.load - (as_int(written[2]) or 0) == self._character.sheet.attributes[skill.attribute]
        )

    def _for_strayed(self, target: _Target) -> SheetUpdate:
        """One that an import has put back already has only to be watched. About any other the GM is asked."""
        back = target.skill.points == target.points
        return replace(target.update, after=self._found(target.update)) if back else target.update

    def _found(self, update: SheetUpdate) -> Document | None:
        place = self._locate(update.entry)
        entry = place and dig(descendant(self._actor, place.embedded), place.path)
        return None if entry is None else {path: dig(entry, path) for path in update.after or ()}
