"""A GCS file's entries, under the ids and names that Game Aid's import gives them."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from skillkeeper.core.adapter import Location
from skillkeeper.core.documents import children, dig, text
from skillkeeper.core.numbers import as_int
from skillkeeper.games.gurps.foundry.gcs.file import GcsFile, Node, nodes
from skillkeeper.games.gurps.foundry.rows import Contents, Place, SkillRow, WeaponRow, full_name, with_mode
from skillkeeper.games.gurps.foundry.values import attribute_in, defence
from skillkeeper.games.gurps.rules.sheet import ATTRIBUTES, Basis

TRAIT_LISTS = ("traits", "advantages")


@dataclass(frozen=True)
class FileContents:
    contents: Contents
    skills: list[tuple[SkillRow, Node]]
    weapons: list[tuple[WeaponRow, tuple[Basis, ...]]]


def read_contents(file: GcsFile) -> FileContents:
    values = {
        attribute_in(attribute.get("attr_id")): dig(attribute, "calc.value")
        for attribute in children(file.root, "attributes")
    }
    skills = [(_skill(node), node) for node in file.rows("skills", "spells") if not _is_container(node)]
    owners = file.rows(*TRAIT_LISTS, "skills", "spells", "equipment")
    weapons = [weapon for owner in owners for weapon in _weapons(owner)]
    contents = Contents(
        attributes={name: (f"attributes.{name.lower()}.calc.value", values.get(name)) for name in ATTRIBUTES},
        skills=[row for row, _ in skills],
        weapons=[row for row, _ in weapons],
    )
    return FileContents(contents, skills, weapons)


def _is_container(node: Node) -> bool:
    if "type" in node.data:
        return text(node.data["type"]).endswith("container")
    return text(node.data.get("id"))[:1].isupper()


def _place(node: Node) -> Place:
    return Place(Location(path=node.path), node.data, level="calc.level", relative="calc.rsl", defences="calc.")


def _skill(node: Node) -> SkillRow:
    data = node.data
    technique = isinstance(data.get("default"), dict)
    name = full_name(node.field("name"), node.field("tech_level"), node.field("specialization"))
    return SkillRow(
        id=text(data.get("id")),
        name=with_mode(name, _skill_named(data["default"], node)) if technique else name,
        kind="spell" if node.path.startswith("spells") else "technique" if technique else "skill",
        place=_place(node),
        level=dig(data, "calc.level"),
        points=data.get("points"),
        relative=text(dig(data, "calc.rsl")),
        difficulty=text(data.get("difficulty")),
    )


def _weapons(owner: Node) -> Iterator[tuple[WeaponRow, tuple[Basis, ...]]]:
    for node in nodes(owner.data.get("weapons"), f"{owner.path}.weapons"):
        data = node.data
        ranged = data["type"] == "ranged_weapon" if "type" in data else text(data.get("id")).startswith("W")
        name = with_mode(owner.field("name") or owner.field("description"), owner.filled(data.get("usage")))
        scores = (defence(dig(data, f"calc.{defence_name}")) for defence_name in ("parry", "block"))
        row = WeaponRow(name, ranged, _place(node), as_int(dig(data, "calc.level")), next(scores), next(scores))
        yield row, bases_in(children(data, "defaults"), owner)


def bases_in(defaults: list[Any], owner: Node) -> tuple[Basis, ...]:
    """With skills by name. A default from anything but a skill or one of the six attributes is left out."""
    found = []
    for default in defaults:
        kind = text(default.get("type")).casefold()
        source = _skill_named(default, owner) if kind in ("skill", "parry", "block") else attribute_in(kind)
        if source:
            modifier = as_int(default.get("modifier")) or 0
            found.append(Basis(source=source, modifier=modifier, halved=kind in ("parry", "block")))
    return tuple(found)


def _skill_named(default: dict[str, Any], owner: Node) -> str:
    speciality = default.get("specialization")
    # A criterion that accepts any speciality may still hold the text of an earlier choice.
    chosen = "" if isinstance(speciality, dict) and speciality.get("compare") != "is" else owner.filled(speciality)
    return with_mode(owner.filled(default.get("name")), chosen)
