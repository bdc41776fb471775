"""Bringing a GCS file up to date with the sheet."""

from typing import Any

from skillkeeper.core.frozen import replace
from skillkeeper.core.play import Character
from skillkeeper.games.gurps.foundry.gcs.contents import FileContents
from skillkeeper.games.gurps.foundry.gcs.file import GcsFile
from skillkeeper.games.gurps.foundry.gcs.json_patch import patched
from skillkeeper.games.gurps.foundry.rows import Place
from skillkeeper.games.gurps.foundry.sheet import sheet_of
from skillkeeper.games.gurps.foundry.updates import Fields, skill_fields, weapon_fields
from skillkeeper.games.gurps.rules.file_changes import FileChanges
from skillkeeper.games.gurps.rules.records import Balance, FileFacts, Profile
from skillkeeper.games.gurps.rules.restoring import restored_entries
from skillkeeper.games.gurps.rules.sheet import GurpsSheet
from skillkeeper.games.gurps.rules.sheet_changes import SkillChange, WeaponChange


def rewrite(file: GcsFile, read: FileContents, facts: FileFacts, changes: FileChanges, sheet: GurpsSheet) -> bytes:
    """The calculated values are set too, because Game Aid imports those and works out nothing itself."""
    profile = Profile(file=facts)
    filed = sheet_of(file.name, read.contents, profile)
    character = Character("", file.character, filed, profile, Balance())
    skills = {row.id: row for row in read.contents.skills}
    weapons = {row.id: row for row in read.contents.weapons}
    values: dict[str, Any] = {} if changes.total == facts.total else {"total_points": changes.total}
    for change in restored_entries(character, changes.moves, {}):
        if isinstance(change, SkillChange):
            row = skills[change.skill.id]
            values |= _paths(row.place, skill_fields(row, change))
        else:
            weapon = weapons[change.weapon.id]
            values |= _paths(weapon.place, weapon_fields(weapon, _usable_again(change, sheet)))
    return patched(file.source, values).encode(file.encoding)


def _usable_again(change: WeaponChange, sheet: GurpsSheet) -> WeaponChange:
    """A weapon that has no level in the file does not show its own bonuses there, but does on the sheet."""
    same = (weapon for weapon in sheet.weapons if change.weapon.id in (weapon.id, weapon.former_id) and weapon.level)
    known = next(same, None) if change.level and not change.weapon.level else None
    return replace(change, level=known.level, parry=known.parry, block=known.block) if known else change


def _paths(place: Place, fields: Fields) -> Fields:
    """GCS saves no `calc` for a skill that cannot be used."""
    if not place.data.get("calc"):
        calc = {name.removeprefix("calc."): value for name, value in fields.items() if name.startswith("calc.")}
        fields = {name: value for name, value in fields.items() if "." not in name} | ({"calc": calc} if calc else {})
    return {f"{place.location.path}.{name}": value for name, value in fields.items()}
