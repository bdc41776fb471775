"""Bringing a GCS file up to date with what Skillkeeper has changed on the sheet."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from skillkeeper.core.numbers import as_int
from skillkeeper.games.gurps.foundry.gcs.contents import read_contents
from skillkeeper.games.gurps.foundry.gcs.facts import facts_of
from skillkeeper.games.gurps.foundry.gcs.file import GcsFile
from skillkeeper.games.gurps.foundry.gcs.json_patch import patched
from skillkeeper.games.gurps.foundry.sheet import sheet_of
from skillkeeper.games.gurps.foundry.updates import skill_fields, weapon_fields
from skillkeeper.games.gurps.rules.carry import carry
from skillkeeper.games.gurps.rules.costs import SkillChange, trained_levels, with_points
from skillkeeper.games.gurps.rules.records import PointChanges, Profile


@dataclass(frozen=True)
class Rewrite:
    content: bytes
    changed: Sequence[str]
    left_alone: Sequence[str]  # Skills that the file lacks, or holds at points that the sheet never had.
    total_shift: int  # What the point total must move by, if GCS is not to hand lost points back as unspent.


def rewrite(file: GcsFile, edits: Sequence[PointChanges], *, move_total: bool) -> Rewrite:
    """The calculated values are set too, because Game Aid imports those and works out nothing itself."""
    read = read_contents(file)
    sheet = sheet_of(file.name, read.contents, Profile(file=facts_of(file, read)))
    trained = trained_levels(sheet)
    changes: dict[str, SkillChange] = {}
    left_alone, total_shift = [], 0
    for edit in edits:
        skill = sheet.find(edit)
        if skill and skill.points == edit.points:
            continue
        shift = edit.total_shift_from(skill.points) if skill else None
        if skill is None or shift is None:
            left_alone.append(edit.name)
            continue
        changes[skill.id] = with_points(skill, edit.points, trained)
        trained[skill.id] = changes[skill.id].level if edit.points else None
        total_shift += shift

    skills = {row.id: row for row in read.contents.skills}
    weapons = {row.id: row for row in read.contents.weapons}
    values: dict[str, Any] = {}
    for change in carry(list(changes.values()), sheet, {weapon.id: weapon.bases or () for weapon in sheet.weapons}):
        if isinstance(change, SkillChange):
            place, fields = skills[change.skill.id].place, skill_fields(skills[change.skill.id], change, sheet)
        else:
            place, fields = weapons[change.weapon.id].place, weapon_fields(weapons[change.weapon.id], change)
        values |= {f"{place.location.path}.{name}": value for name, value in fields.items()}
    total = as_int(file.root.get("total_points"))
    if move_total and total_shift and total is not None:
        values["total_points"], total_shift = total + total_shift, 0
    content = patched(file.source, values).encode(file.encoding)
    return Rewrite(content, [change.skill.name for change in changes.values()], left_alone, total_shift)
