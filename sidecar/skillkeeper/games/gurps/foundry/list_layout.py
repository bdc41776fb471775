"""Game Aid 0.18, where entries are in nested lists on the actor."""

from collections.abc import Iterator
from typing import Any, Literal

from skillkeeper.core.adapter import Location
from skillkeeper.core.documents import Document, children, dig, text
from skillkeeper.core.numbers import as_int
from skillkeeper.games.gurps.foundry.formulas import formula_bases
from skillkeeper.games.gurps.foundry.rows import Contents, Place, SkillRow, TraitRow, WeaponRow
from skillkeeper.games.gurps.foundry.values import is_fencing, leading_number, texts
from skillkeeper.games.gurps.rules.sheet import ATTRIBUTES

ITEM_PARTS = {"skill": "system.ski", "spell": "system.spl"}


def holds(actor: Document) -> bool:
    dexterity = dig(actor, "system.attributes.DX")
    return isinstance(dexterity, dict) and ("import" in dexterity or isinstance(dig(actor, "system.skills"), dict))


def read(actor: Document) -> Contents:
    paths = {name: f"system.attributes.{name.upper()}.import" for name in ATTRIBUTES}
    totals = dig(actor, "system.totalpoints")
    return Contents(
        attributes={name: (path, dig(actor, path)) for name, path in paths.items()},
        skills=[*_skills(actor, "skill"), *_skills(actor, "spell")],
        weapons=[_weapon(place, name == "ranged") for name in ("melee", "ranged") for place in _entries(actor, name)],
        traits=[
            TraitRow(text(data.get("uuid")), text(data.get("name")), as_int(data.get("level")), text(data.get("notes")))
            for data in (place.data for place in _entries(actor, "ads"))
        ],
        totals=totals if isinstance(totals, dict) else {},
    )


def _entries(actor: Document, name: str) -> Iterator[Place]:
    """In the sheet's order. A folded container keeps its children under another key."""
    waiting = _listed(dig(actor, f"system.{name}"), f"system.{name}")
    while waiting:
        path, data = waiting.pop()
        if text(data.get("name")):
            yield Place(Location(path=path), data)
        for key in ("collapsed", "contains"):
            if data.get(key):
                waiting += _listed(data[key], f"{path}.{key}")


def _listed(entries: Any, path: str) -> list[tuple[str, Document]]:
    pairs = reversed(entries.items()) if isinstance(entries, dict) else ()
    return [(f"{path}.{key}", data) for key, data in pairs if isinstance(data, dict) and "." not in str(key)]


def _skills(actor: Document, kind: Literal["skill", "spell"]) -> Iterator[SkillRow]:
    items = {text(item.get("_id")): item for item in children(actor, "items") if item.get("type") == kind}
    for place in _entries(actor, f"{kind}s"):
        data = place.data
        stored_type, level = text(data.get("type")), _level(data)
        if not (stored_type or level or data.get("difficulty")) and data.get("points") in (None, "", 0, "0"):
            continue  # A container.
        item_id = text(data.get("itemid"))
        part = dig(items.get(item_id), ITEM_PARTS[kind])
        yield SkillRow(
            id=text(data.get("uuid")),
            name=text(data["name"]),
            kind="technique" if stored_type.casefold().startswith(("tech", "combo")) else kind,
            place=place,
            level=level,
            points=data.get("points"),
            relative=text(data.get("relativelevel")),
            difficulty=text(data.get("difficulty")) or stored_type,
            formula=bool(text(data.get("otf"))),
            colleges=texts(data.get("college")),
            twin=Place(Location((("items", item_id),), ITEM_PARTS[kind]), part) if isinstance(part, dict) else None,
        )


def _level(data: Document) -> Any:
    # As the system has it: `level` may include bonuses from items, and stands only where `import` is empty.
    return data.get("import") or data.get("level")


def _weapon(place: Place, ranged: bool) -> WeaponRow:
    data = place.data
    formula = formula_bases(data.get("otf"))
    parry, block = (leading_number(data.get(name)) if formula is None else None for name in ("parry", "block"))
    return WeaponRow(
        item=text(data["name"]),
        mode=text(data.get("mode")),
        ranged=ranged,
        place=place,
        level=as_int(_level(data)),
        parry=parry,
        block=block,
        formula=formula,
        fencing=is_fencing(data.get("parry")),
        strength=text(data.get("st")),
    )
