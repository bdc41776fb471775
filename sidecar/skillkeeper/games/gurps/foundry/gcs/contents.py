"""A GCS file's entries, under the ids and names that Game Aid's import gives them."""

from collections.abc import Iterator
from dataclasses import dataclass

from skillkeeper.core.adapter import Location
from skillkeeper.core.documents import Document, children, dig, text
from skillkeeper.core.numbers import as_int
from skillkeeper.games.gurps.foundry.gcs.file import GcsFile, Node, nodes
from skillkeeper.games.gurps.foundry.rows import Contents, Place, SkillRow, WeaponRow, full_name, with_mode
from skillkeeper.games.gurps.foundry.values import attribute_in, is_fencing, leading_number, texts
from skillkeeper.games.gurps.rules.names import skill_key
from skillkeeper.games.gurps.rules.sheet import ATTRIBUTES

TRAIT_LISTS = ("traits", "advantages")
_NAME_FIELDS = ("name", "specialization", "optional_specialization")


@dataclass(frozen=True)
class FileSkill:
    """A skill, technique or spell. Its names are as `skill_key` has them."""

    row: SkillRow
    node: Node
    name: str
    speciality: str
    optional_speciality: str  # An import leaves it out of the skill's name.


@dataclass(frozen=True)
class FileWeapon:
    row: WeaponRow
    defaults: list[Document]
    owner: Node


@dataclass(frozen=True)
class FileContents:
    contents: Contents
    skills: list[FileSkill]
    weapons: list[FileWeapon]


def read_contents(file: GcsFile) -> FileContents:
    values = {
        attribute_in(attribute.get("attr_id")): dig(attribute, "calc.value")
        for attribute in children(file.root, "attributes")
    }
    skills = [
        FileSkill(_skill(node), node, *(skill_key(node.field(name)) for name in _NAME_FIELDS))
        for node in file.rows("skills", "spells")
        if not is_container(node)
    ]
    owners = file.rows(*TRAIT_LISTS, "skills", "spells", "equipment")
    weapons = [weapon for owner in owners for weapon in _weapons(owner)]
    contents = Contents(
        attributes={name: (f"attributes.{name.lower()}.calc.value", values.get(name)) for name in ATTRIBUTES},
        skills=[skill.row for skill in skills],
        weapons=[weapon.row for weapon in weapons],
    )
    return FileContents(contents, skills, weapons)


def is_container(node: Node) -> bool:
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
        name=with_mode(name, skill_named(data["default"], node)) if technique else name,
        kind="spell" if node.path.startswith("spells") else "technique" if technique else "skill",
        place=_place(node),
        level=dig(data, "calc.level"),
        points=data.get("points"),
        relative=text(dig(data, "calc.rsl")),
        difficulty=text(data.get("difficulty")),
        colleges=tuple(map(node.filled, texts(data.get("college")))),
    )


def _weapons(owner: Node) -> Iterator[FileWeapon]:
    for node in nodes(owner.data.get("weapons"), f"{owner.path}.weapons"):
        data = node.data
        row = WeaponRow(
            item=owner.field("name") or owner.field("description"),
            mode=owner.filled(data.get("usage")),
            ranged=data["type"] == "ranged_weapon" if "type" in data else text(data.get("id")).startswith("W"),
            place=_place(node),
            level=as_int(dig(data, "calc.level")),
            parry=leading_number(dig(data, "calc.parry")),
            block=leading_number(dig(data, "calc.block")),
            fencing=is_fencing(dig(data, "calc.parry")),
            strength=text(data.get("strength")),
        )
        yield FileWeapon(row, children(data, "defaults"), owner)


def skill_named(default: Document, owner: Node) -> str:
    speciality = default.get("specialization")
    # A criterion that accepts any speciality may still hold the text of an earlier choice.
    chosen = "" if isinstance(speciality, dict) and speciality.get("compare") != "is" else owner.filled(speciality)
    return with_mode(owner.filled(default.get("name")), chosen)
