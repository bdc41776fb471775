"""From stored entries, the character's file and the GM's entries to the sheet that the rules read."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from skillkeeper.core.documents import Document, text
from skillkeeper.core.errors import Unreadable
from skillkeeper.core.numbers import as_int
from skillkeeper.core.text import say
from skillkeeper.games.gurps.foundry import item_layout, list_layout
from skillkeeper.games.gurps.foundry.rows import Contents, SkillRow, WeaponRow
from skillkeeper.games.gurps.foundry.traits import coverage_of, memory_of
from skillkeeper.games.gurps.foundry.values import attribute_in
from skillkeeper.games.gurps.rules.costs import usable
from skillkeeper.games.gurps.rules.names import Finder, skill_key, spellings, without_tech_level
from skillkeeper.games.gurps.rules.records import GivenAttribute, Profile, SkillFacts
from skillkeeper.games.gurps.rules.sheet import (
    ATTRIBUTES,
    Attribute,
    Basis,
    Gap,
    GurpsSheet,
    GurpsSkill,
    Weapon,
    best_level,
)

RELATIVE = re.compile(r"^([^\W\d]*)\s*([+−-][0-9]{1,3})?$")  # "DX+1", "IQ", or "-6" for what builds on a skill.
_HEAVIEST_LOAD = 4
_LAST_BRACKETS = re.compile(r"\(((?:[^()]|\([^()]*\))*)\)$")


def contents_of(actor: Document) -> Contents:
    for layout in (item_layout, list_layout):
        if layout.holds(actor):
            contents: Contents = layout.read(actor)
            return contents
    raise Unreadable(say("gurps.sheet.layout", name=text(actor.get("name"))))


def sheet_of(name: str, contents: Contents, profile: Profile) -> GurpsSheet:
    attributes = {attribute: _attribute(name, *stored) for attribute, stored in contents.attributes.items()}
    file = profile.file
    facts, given = Finder(file.skills if file else ()), Finder(profile.attributes)
    rows = [(row, facts.find(row)) for row in contents.skills]
    names = _Names(rows)
    entries = [_skill(row, known, given.find(row), attributes, names) for row, known in rows]
    skills = [entry for entry in entries if entry.kind != "technique"]
    levels = {str(attribute): value for attribute, value in attributes.items()} | {
        entry.id: entry.level for entry in entries
    }
    traits = [trait for trait in contents.traits if not (file and trait.id in file.disabled_traits)]
    totals = {key: as_int(contents.totals.get(key)) for key in ("skills", "spells", "total", "unspent")}
    return GurpsSheet(
        attributes=attributes,
        skills=tuple(skills),
        techniques=tuple(entry for entry in entries if entry.kind == "technique"),
        weapons=tuple(
            _weapon(row, file.weapons.get(row.id) if file else None, names, levels) for row in contents.weapons
        ),
        memory=memory_of(traits, file.memory if file else "none"),
        coverage=tuple(coverage_of(traits, skills, file)),
        totals={key: value for key, value in totals.items() if value is not None},
    )


def _attribute(name: str, path: str, stored: Any) -> int:
    value = as_int(stored)
    if value is None:
        raise Unreadable(say("gurps.sheet.attribute", name=name, field=path))
    return value


class _Names:
    """Looks up the skills that a default or a formula names, by their names on the sheet and in the file."""

    def __init__(self, rows: Sequence[tuple[SkillRow, SkillFacts | None]]) -> None:
        self._ids: defaultdict[str, list[str]] = defaultdict(list)
        self._exact_ids: defaultdict[str, list[str]] = defaultdict(list)
        for row, known in rows:
            if row.kind != "spell":
                names = (row.name, known.name) if known else (row.name,)
                for spelling in {spelling for name in names for spelling in spellings(name)}:
                    self._ids[spelling].append(row.id)
                for spelling in set(map(without_tech_level, names)):
                    self._exact_ids[spelling].append(row.id)

    def resolved(self, bases: Iterable[Basis], besides: str = "", *, exact: bool = False) -> tuple[Basis, ...]:
        """A name with no speciality stands for all of its specialities, unless it is to be `exact`."""
        ids = self._exact_ids if exact else self._ids
        return tuple(
            Basis(source=source, modifier=basis.modifier, halved=basis.halved)
            for basis in bases
            for source in ([basis.source] if basis.source in ATTRIBUTES else ids.get(skill_key(basis.source), ()))
            if source != besides
        )


def _skill(
    row: SkillRow,
    known: SkillFacts | None,
    given: GivenAttribute | None,
    attributes: dict[Attribute, int],
    names: _Names,
) -> GurpsSkill:
    level, points = usable(as_int(row.level) or 0), max(0, as_int(row.points) or 0)
    stated = attribute_in(row.relative, row.difficulty, known.attribute if known else "")
    attribute = given.attribute if given else stated or ("IQ" if row.kind == "spell" else None)
    relative = RELATIVE.match(row.relative)
    offset = as_int(relative[2]) if relative else None
    load = attributes[stated] + offset - level if stated in ("DX", "HT") and offset is not None and level else 0
    # A ritual spell falls back on the general skill, and never on the speciality for another college.
    bases = names.resolved(known.bases, besides=row.id, exact=row.kind == "spell") if known else None
    if row.kind == "technique" and not bases:
        bases = _technique_bases(row, names, otherwise=bases)
    return GurpsSkill(
        id=row.id,
        name=row.name,
        kind=row.kind,
        level=level,
        points=points,
        attribute=attribute,
        wildcard=spellings(row.name)[-1].endswith("!") or bool(known and known.wildcard),
        ritual=row.kind == "spell" and offset is not None and bool(relative and not relative[1]),
        load=load if 0 < load <= _HEAVIEST_LOAD else 0,
        head_start=known.head_start if known else 0,
        bases=bases,
        gap=_gap(row, level, points, attribute),
    )


def _gap(row: SkillRow, level: int | None, points: int, attribute: Attribute | None) -> Gap | None:
    if row.formula:
        return "formula"
    if as_int(row.points) is None and text(row.points):
        return "points"
    if points and level is None:
        return "level"
    return "attribute" if points and attribute is None and row.kind != "technique" else None


def _technique_bases(row: SkillRow, names: _Names, otherwise: tuple[Basis, ...] | None) -> tuple[Basis, ...] | None:
    """Version 0.18 puts the skill in brackets after the name, and 1.0 in a first line such as "Default: Judo-2"."""
    noted = re.sub(r"[+−-][0-9]+$", "", row.notes.partition("\n")[0].partition(":")[2].strip())
    bracketed = _LAST_BRACKETS.search(row.name)
    for source in (noted, bracketed[1] if bracketed else ""):
        halved = source.endswith((" Parry", " Block"))
        basis = Basis(source=source.rpartition(" ")[0] if halved else source, halved=halved)
        if bases := names.resolved([basis], besides=row.id):
            return bases
    # GCS always names a parent skill, so where it names none the technique builds on an attribute.
    return () if row.difficulty == "TECHNIQUE" and not bracketed else otherwise


def _weapon(row: WeaponRow, filed: tuple[Basis, ...] | None, names: _Names, levels: dict[str, int | None]) -> Weapon:
    named = row.formula or filed
    bases = names.resolved(named) if named else None
    level, parry, block = usable(row.level or 0), row.parry, row.block
    if row.formula is not None:
        level = best_level(bases or (), levels) or level
        parry, block = (None if bonus is None else 3 + (level or 0) // 2 + bonus for bonus in (parry, block))
    return Weapon(id=row.id, name=row.name, ranged=row.ranged, level=level, parry=parry, block=block, bases=bases)
