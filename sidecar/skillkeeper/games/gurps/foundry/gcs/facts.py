"""The few facts of a GCS file that maintenance needs and Game Aid's import drops."""

import operator
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from skillkeeper.core.documents import Document, children, dig, text
from skillkeeper.core.frozen import replace
from skillkeeper.core.numbers import as_int
from skillkeeper.core.play import SkillRef
from skillkeeper.games.gurps.foundry.gcs.contents import TRAIT_LISTS, FileContents, bases_in
from skillkeeper.games.gurps.foundry.gcs.file import GcsFile, Node, nodes
from skillkeeper.games.gurps.foundry.rows import SkillRow, TraitRow
from skillkeeper.games.gurps.foundry.sheet import RELATIVE
from skillkeeper.games.gurps.foundry.traits import memory_of
from skillkeeper.games.gurps.foundry.values import attribute_in
from skillkeeper.games.gurps.rules.costs import steps_for
from skillkeeper.games.gurps.rules.names import skill_key, spellings
from skillkeeper.games.gurps.rules.records import FileFacts, SkillFacts
from skillkeeper.games.gurps.rules.sheet import ATTRIBUTES, Basis, Coverage

# Where one point puts a skill, relative to its attribute.
_FIRST_STEP = {"e": 0, "a": -1, "h": -2, "vh": -3}
_HIGHEST_DEFAULT_ATTRIBUTE = 20
_TESTS: dict[str, Callable[[str, str], bool]] = {
    "is": operator.eq,
    "contains": operator.contains,
    "starts_with": str.startswith,
    "ends_with": str.endswith,
}
_NEGATIONS = {
    "is_not": "is",
    "does_not_contain": "contains",
    "does_not_start_with": "starts_with",
    "does_not_end_with": "ends_with",
}


def facts_of(file: GcsFile, read: FileContents) -> FileFacts:
    traits = list(file.rows(*TRAIT_LISTS))
    in_force = [trait for trait in traits if not trait.disabled]
    attributes = {str(name): as_int(stored) or 0 for name, (_, stored) in read.contents.attributes.items()}
    bonuses = {
        name: _bonus(row, node) for row, node in read.skills if row.kind == "skill" for name in spellings(row.name)
    }
    return FileFacts(
        file_name=file.name,
        skills=tuple(_skill(row, node, attributes, bonuses) for row, node in read.skills),
        weapons={row.id: bases for row, bases in read.weapons if bases},
        talents=tuple(_talent(trait, read.skills) for trait in in_force if "talent" in map(skill_key, trait.labels)),
        memory=memory_of(map(_trait_row, in_force)),
        disabled_traits=tuple(filter(None, (text(trait.data.get("id")) for trait in traits if trait.disabled))),
    )


def _skill(row: SkillRow, node: Node, attributes: dict[str, int], bonuses: dict[str, int]) -> SkillFacts:
    if row.kind == "technique":
        bases = bases_in([node.data["default"]], node)
    elif row.kind == "spell":
        bases = tuple(_ritual_bases(node))
    else:
        bases = tuple(_defaults(row, node, attributes, bonuses))
    return SkillFacts(
        id=row.id,
        name=row.name,
        points=as_int(row.points) or 0,
        attribute=attribute_in(row.difficulty),
        wildcard=_difficulty(row) == "w",
        head_start=_head_start(node) if _difficulty(row) in _FIRST_STEP else 0,
        bases=bases,
    )


def _difficulty(row: SkillRow) -> str:
    return row.difficulty.casefold().partition("/")[2]


def _head_start(node: Node) -> int:
    return max(0, as_int(dig(node.data, "defaulted_from.points")) or 0)


def _bonus(row: SkillRow, node: Node) -> int:
    """What Talents and the like add: the part of the relative level that points do not explain."""
    relative, points = RELATIVE.match(row.relative), as_int(row.points) or 0
    if not relative or not relative[1] or points <= 0 or _difficulty(row) not in _FIRST_STEP:
        return 0
    return (as_int(relative[2]) or 0) - (_FIRST_STEP[_difficulty(row)] + steps_for(points + _head_start(node)) - 1)


def _defaults(row: SkillRow, node: Node, attributes: dict[str, int], bonuses: dict[str, int]) -> Iterator[Basis]:
    """Those that the character can use. As in GCS, the skill keeps its own bonuses and load, and borrows none."""
    relative, attribute, level = RELATIVE.match(row.relative), attribute_in(row.relative), as_int(row.level)
    load = attributes[attribute] + (as_int(relative[2]) or 0) - level if relative and attribute and level else 0
    own = _bonus(row, node) - load
    for basis in bases_in(children(node.data, "defaults"), node):
        if basis.source in ATTRIBUTES:
            unearned = max(0, attributes[basis.source] - _HIGHEST_DEFAULT_ATTRIBUTE)
        elif skill_key(basis.source) in bonuses:
            unearned = bonuses[skill_key(basis.source)]
        else:
            continue
        yield replace(basis, modifier=basis.modifier + own - unearned)


def _ritual_bases(node: Node) -> Iterator[Basis]:
    """The skill's speciality for one of the spell's colleges, or else the skill itself at -6."""
    if skill := node.field("base_skill"):
        colleges = node.data.get("college")
        for college in colleges if isinstance(colleges, list) else ():
            yield Basis(source=f"{skill} ({node.filled(college)})")
        yield Basis(source=skill, modifier=-6)


def _modifiers(trait: Node) -> list[Node]:
    return [modifier for modifier in nodes(trait.data.get("modifiers"), "") if not modifier.disabled]


def _trait_row(trait: Node) -> TraitRow:
    return TraitRow("", trait.field("name"), None, "; ".join(modifier.field("name") for modifier in _modifiers(trait)))


def _talent(trait: Node, skills: Sequence[tuple[SkillRow, Node]]) -> Coverage:
    features = [
        feature
        for holder in (trait, *_modifiers(trait))
        for feature in children(holder.data, "features")
        if feature.get("type") == "skill_bonus"
        and feature.get("selection_type", "skills_with_name") == "skills_with_name"
        and (as_int(feature.get("amount")) or 0) > 0
    ]
    covered = tuple(
        SkillRef(id=row.id, name=row.name)
        for row, node in skills
        if row.kind == "skill" and any(_covers(feature, trait, node) for feature in features)
    )
    level = as_int(trait.data.get("levels", int(not trait.data.get("can_level"))))
    return Coverage(kind="talent", name=trait.field("name"), level=max(0, level or 0), skills=covered)


def _covers(feature: Document, trait: Node, skill: Node) -> bool:
    return (
        _meets(feature.get("name"), trait, [skill.field("name")])
        and _meets(feature.get("specialization"), trait, [skill.field("specialization")])
        and _meets(feature.get("tags", feature.get("category")), trait, skill.labels)
    )


def _meets(criterion: Any, trait: Node, values: Sequence[str]) -> bool:
    compare = text(dig(criterion, "compare")).replace(" ", "_")
    test = _TESTS.get(_NEGATIONS.get(compare, compare))
    if test is None:
        return True
    wanted = skill_key(trait.filled(criterion))
    return any(test(skill_key(value), wanted) for value in values) != (compare in _NEGATIONS)
