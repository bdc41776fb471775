"""From changes to the stored fields that make them, and finding their entries again."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from skillkeeper.core.adapter import Location, Locator
from skillkeeper.core.documents import dig, text
from skillkeeper.core.numbers import as_int, in_type_of
from skillkeeper.core.play import SkillRef
from skillkeeper.core.sheet_update import SheetUpdate
from skillkeeper.core.text import Text, say
from skillkeeper.games.gurps.foundry.rows import Contents, Place, SkillRow, WeaponRow
from skillkeeper.games.gurps.foundry.sheet import RELATIVE
from skillkeeper.games.gurps.foundry.values import LEADING_NUMBER, leading_number
from skillkeeper.games.gurps.rules.names import Finder
from skillkeeper.games.gurps.rules.sheet import GurpsSheet, GurpsSkill
from skillkeeper.games.gurps.rules.sheet_changes import Change, SkillChange, TotalsChange, WeaponChange

Fields = dict[str, Any]

TOTALS = ("totals",)


def sheet_updates(contents: Contents, sheet: GurpsSheet, changes: Sequence[Change]) -> Iterator[SheetUpdate]:
    """Each holds all of its entry's figures, changed or not. What merely follows from points is not watched."""
    skills = {row.id: row for row in contents.skills}
    weapons = {row.id: row for row in contents.weapons}
    for change in changes:
        if isinstance(change, TotalsChange):
            before = {name: contents.totals[name] for name in sheet.totals}
            moved = {
                name: in_type_of(before[name], sheet.totals[name] + shift) for name, shift in change.shifts.items()
            }
            yield SheetUpdate(entry=TOTALS, label=say("gurps.totals.all"), before=before, after=before | moved)
        elif isinstance(change, WeaponChange):
            weapon = weapons[change.weapon.id]
            scores = [name for name in ("parry", "block") if leading_number(weapon.place.data.get(name))]
            yield from _update(("weapon", weapon.id), weapon.name, weapon.place, weapon_fields(weapon, change), scores)
        else:
            row = skills[change.skill.id]
            fields, watch = skill_fields(row, change), change.typed or change.points != change.skill.points
            figures = [row.place.level, "points", row.place.relative]
            yield from _update(("skill", row.id, row.name), row.name, row.place, fields, figures, watch=watch)
            if row.twin:
                label = say("gurps.sheet.item", name=row.name)
                yield from _update(("item", row.id, row.name), label, row.twin, fields, figures, watch=watch)


def _update(
    entry: tuple[str, ...], label: Text, place: Place, changed: Fields, figures: Sequence[str], *, watch: bool = False
) -> Iterator[SheetUpdate]:
    before = {name: place.data.get(name) for name in (*figures, *changed)}
    if before | changed != before:
        yield SheetUpdate(
            entry=entry, label=label, before=before, after=before | changed, watch="always" if watch else "never"
        )


def skill_of(update: SheetUpdate, sheet: GurpsSheet) -> GurpsSkill | None:
    kind, *names = update.entry
    return sheet.find_entry(SkillRef(id=names[0], name=names[1])) if kind in ("skill", "item") else None


def points_in(values: Fields | None) -> int:
    return as_int((values or {}).get("points")) or 0


def watched_fields(update: SheetUpdate) -> Sequence[str]:
    """Points, since an import rightly brings other levels for them: a raised attribute, or a default that was guessed.

    A level is watched only where the GM has set it by itself.
    """
    if update.entry[0] not in ("skill", "item"):
        return ()
    return ["points"] if points_in(update.before) != points_in(update.after) else list(update.after or ())


def skill_fields(row: SkillRow, change: SkillChange) -> Fields:
    """Those that change."""
    skill, place = change.skill, row.place
    fields: Fields = {}
    if change.points != skill.points:
        fields["points"] = in_type_of(row.points, change.points)
    if change.level != skill.level:
        fields[place.level] = _stored_level(place, change.level)
    if relative := _relative(row, change):
        fields[place.relative] = relative
    return fields


def _stored_level(place: Place, level: int | None) -> int | str:
    # Version 0.18 skips an `import` of 0 and keeps the old level, but takes "0" as a level at which nothing is rolled.
    return "0" if level is None and place.level == "import" else in_type_of(dig(place.data, place.level), level or 0)


def _relative(row: SkillRow, change: SkillChange) -> str:
    """An unusable skill keeps its relative level, which is the only record of its attribute. GCS leaves it out."""
    skill, stored = change.skill, RELATIVE.match(row.relative)
    if (
        (change.level is None and not row.relative)
        or change.relative is None
        or change.relative == (skill.relative or 0 if row.relative else None)
    ):
        return ""
    if row.relative and stored:
        return f"{stored[1]}{change.relative:+d}"
    return f"{'' if skill.derived else skill.attribute}{change.relative:+d}" if skill.build and not skill.level else ""


def weapon_fields(row: WeaponRow, change: WeaponChange) -> Fields:
    if row.formula is not None:
        return {}
    place = row.place
    fields: Fields = {place.level: _stored_level(place, change.level)}
    for name, before, after in (("parry", row.parry, change.parry), ("block", row.block, change.block)):
        stored = dig(place.data, place.defences + name)
        # Version 1.0 stores no score: it works one out from the level.
        if after is not None and after != before and leading_number(stored) is not None:
            suffixed = LEADING_NUMBER.sub(str(after), text(stored))
            fields[place.defences + name] = suffixed if isinstance(stored, str) else after
    return fields


def locator(contents: Contents, renamed_weapons: Mapping[str, str]) -> Locator:
    skills = Finder(contents.skills)
    weapons = {renamed_weapons.get(row.id, row.id): row for row in contents.weapons}
    weapons |= {row.id: row for row in contents.weapons}

    def locate(entry: tuple[str, ...]) -> Location | None:
        kind, *names = entry
        if entry == TOTALS:
            return Location(path="system.totalpoints")
        if kind == "weapon":
            return weapons[names[0]].place.location if names[0] in weapons else None
        row = skills.find(SkillRef(id=names[0], name=names[1]))
        place = row and (row.twin if kind == "item" else row.place)
        return place.location if place else None

    return locate
