"""From changes to the stored fields that make them, and finding their entries again."""

from collections.abc import Iterator, Sequence
from typing import Any

from skillkeeper.core.adapter import Location, Locator
from skillkeeper.core.documents import dig, text
from skillkeeper.core.numbers import as_int
from skillkeeper.core.play import SkillRef
from skillkeeper.core.sheet_update import SheetUpdate
from skillkeeper.core.text import Text, say
from skillkeeper.games.gurps.foundry.rows import Contents, Place, SkillRow, WeaponRow
from skillkeeper.games.gurps.foundry.sheet import RELATIVE
from skillkeeper.games.gurps.foundry.values import DEFENCE, attribute_in, defence, like
from skillkeeper.games.gurps.rules.carry import Change, TotalsChange, WeaponChange
from skillkeeper.games.gurps.rules.costs import SkillChange
from skillkeeper.games.gurps.rules.names import Finder
from skillkeeper.games.gurps.rules.sheet import GurpsSheet

Fields = dict[str, Any]


def sheet_updates(contents: Contents, sheet: GurpsSheet, changes: Sequence[Change]) -> Iterator[SheetUpdate]:
    """Each holds all of its entry's figures, changed or not, so that repairing the newest repairs a whole run."""
    skills = {row.id: row for row in contents.skills}
    weapons = {row.id: row for row in contents.weapons}
    for change in changes:
        if isinstance(change, TotalsChange):
            before = {name: contents.totals[name] for name in sheet.totals}
            moved = {name: like(before[name], sheet.totals[name] + shift) for name, shift in change.shifts.items()}
            label: Text = say("gurps.totals.all")
            yield SheetUpdate(entry=("totals",), label=label, before=before, after=before | moved, watch="restored")
        elif isinstance(change, WeaponChange):
            weapon = weapons[change.weapon.id]
            scores = [name for name in ("parry", "block") if defence(weapon.place.data.get(name))]
            yield from _update(("weapon", weapon.id), weapon.name, weapon.place, weapon_fields(weapon, change), scores)
        else:
            row = skills[change.skill.id]
            fields = skill_fields(row, change, sheet)
            figures = [row.place.level, "points", *([row.place.relative] if change.level else [])]
            yield from _update(("skill", row.id, row.name), row.name, row.place, fields, figures)
            if row.twin:
                label = say("gurps.sheet.item", name=row.name)
                yield from _update(("item", row.id, row.name), label, row.twin, fields, figures)


def _update(
    entry: tuple[str, ...], label: Text, place: Place, changed: Fields, figures: Sequence[str]
) -> Iterator[SheetUpdate]:
    before = {name: place.data.get(name) for name in (*figures, *changed)}
    if before | changed != before:
        yield SheetUpdate(entry=entry, label=label, before=before, after=before | changed, watch="always")


def skill_fields(row: SkillRow, change: SkillChange, sheet: GurpsSheet) -> Fields:
    """Those that change."""
    skill, place = change.skill, row.place
    fields: Fields = {}
    if change.points != skill.points:
        fields["points"] = like(row.points, change.points)
    if change.level != skill.level:
        fields[place.level] = _stored_level(place, change.level)
    if relative := _relative(row, change, sheet):
        fields[place.relative] = relative
    return fields


def _stored_level(place: Place, level: int | None) -> int | str:
    # Version 0.18 skips an `import` of 0 and keeps the old level, but takes "0" as a level at which nothing is rolled.
    return "0" if level is None and place.level == "import" else like(dig(place.data, place.level), level or 0)


def _relative(row: SkillRow, change: SkillChange, sheet: GurpsSheet) -> str:
    """An unusable skill keeps its relative level, which is the only record of its attribute."""
    stored, old, new = RELATIVE.match(row.relative), change.skill.level, change.level
    if not row.relative or not stored or new is None:
        return ""
    if old is None:
        attribute = attribute_in(row.relative)
        return f"{stored[1]}{new - sheet.attributes[attribute]:+d}" if attribute else ""
    shift = new - old - change.carried
    return f"{stored[1]}{(as_int(stored[2]) or 0) + shift:+d}" if shift else ""


def weapon_fields(row: WeaponRow, change: WeaponChange) -> Fields:
    if row.formula is not None:
        return {}
    place = row.place
    fields: Fields = {place.level: _stored_level(place, change.level)}
    for name, before, after in (("parry", row.parry, change.parry), ("block", row.block, change.block)):
        stored = dig(place.data, place.defences + name)
        # Version 1.0 stores no score: it works one out from the level.
        if after is not None and after != before and defence(stored):
            suffixed = DEFENCE.sub(str(after), text(stored))
            fields[place.defences + name] = suffixed if isinstance(stored, str) else after
    return fields


def locator(contents: Contents) -> Locator:
    skills = Finder(contents.skills)

    def locate(entry: tuple[str, ...]) -> Location | None:
        kind, *names = entry
        if kind == "totals":
            return Location(path="system.totalpoints")
        if kind == "weapon":
            return next((row.place.location for row in contents.weapons if row.id == names[0]), None)
        row = skills.find(SkillRef(id=names[0], name=names[1]))
        place = row and (row.twin if kind == "item" else row.place)
        return place.location if place else None

    return locate
