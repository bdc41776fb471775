"""Game Aid 1.0, where skills are items and weapons are the actions of items."""

from collections.abc import Iterator

from skillkeeper.core.adapter import Location
from skillkeeper.core.documents import Document, children, dig, text
from skillkeeper.core.numbers import as_int
from skillkeeper.games.gurps.foundry.formulas import formula_bases
from skillkeeper.games.gurps.foundry.rows import Contents, Place, SkillRow, TraitRow, WeaponRow, full_name
from skillkeeper.games.gurps.foundry.values import texts
from skillkeeper.games.gurps.rules.sheet import ATTRIBUTES

_SKILL_FIELDS = ("importid", "importedLevel", "points", "relativelevel", "difficulty", "techlevel", "otf", "actions")
ITEM_FIELDS = {
    "skill": (*_SKILL_FIELDS, "specialization", "notes"),
    "spell": (*_SKILL_FIELDS, "college"),
    "feature": ("importid", "level", "notes", "disabled", "actions"),
    "*": ("actions",),
}


def holds(actor: Document) -> bool:
    return dig(actor, "system.attributes.DX.importedValue") is not None


def read(actor: Document) -> Contents:
    paths = {name: f"system.attributes.{name.upper()}.importedValue" for name in ATTRIBUTES}
    items = [item for item in children(actor, "items") if isinstance(item.get("system"), dict)]
    totals = dig(actor, "system.totalpoints")
    return Contents(
        attributes={name: (path, dig(actor, path)) for name, path in paths.items()},
        skills=[_skill(item) for item in items if item.get("type") in ("skill", "spell") and not _is_container(item)],
        weapons=[weapon for item in items for weapon in _weapons(item)],
        traits=[_trait(item) for item in items if item.get("type") == "feature" and not item["system"].get("disabled")],
        totals=totals if isinstance(totals, dict) else {},
    )


def _is_container(item: Document) -> bool:
    return not any(item["system"].get(name) for name in ("difficulty", "importedLevel", "points"))


def _place(item: Document, path: str, data: Document) -> Place:
    return Place(Location((("items", text(item.get("_id"))),), path), data, level="importedLevel")


def _skill(item: Document) -> SkillRow:
    data = item["system"]
    difficulty = text(data.get("difficulty"))
    technique = difficulty.casefold() in ("a", "h") or difficulty.casefold().startswith(("tech", "combo"))
    return SkillRow(
        # An import deletes the items and makes them anew, so their own ids are a last resort.
        id=text(data.get("importid")) or text(item.get("_id")),
        name=full_name(text(item.get("name")), text(data.get("techlevel")), text(data.get("specialization"))),
        kind="spell" if item["type"] == "spell" else "technique" if technique else "skill",
        place=_place(item, "system", data),
        level=data.get("importedLevel"),
        points=data.get("points"),
        relative=text(data.get("relativelevel")),
        difficulty=difficulty,
        formula=bool(text(data.get("otf"))),
        notes=text(data.get("notes")),
        colleges=texts(data.get("college")),
    )


def _trait(item: Document) -> TraitRow:
    data = item["system"]
    return TraitRow(
        text(data.get("importid")), text(item.get("name")), as_int(data.get("level")), text(data.get("notes"))
    )


def _weapons(item: Document) -> Iterator[WeaponRow]:
    actions = item["system"].get("actions")
    for key, data in actions.items() if isinstance(actions, dict) else ():
        if dig(data, "type") in ("meleeAttack", "rangedAttack"):
            formula, level = formula_bases(data.get("otf")), as_int(data.get("importedLevel"))
            base = 3 + (level or 0) // 2 if formula is None else 0
            parry, block = (
                base + (as_int(dig(data, f"{name}.modifier")) or 0) if dig(data, f"{name}.{able}") else None
                for name, able in (("parry", "canParry"), ("block", "canBlock"))
            )
            yield WeaponRow(
                item=text(data.get("name")) or text(item.get("name")),
                mode=text(data.get("mode")),
                ranged=data["type"] == "rangedAttack",
                place=_place(item, f"system.actions.{key}", data),
                level=level,
                parry=parry,
                block=block,
                formula=formula,
            )
