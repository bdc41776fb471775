"""What the skills, techniques, ritual spells and weapons of a GCS file can be worked out from."""

import operator
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from skillkeeper.core.documents import Document, children, dig, text
from skillkeeper.core.numbers import as_int
from skillkeeper.games.gurps.foundry.gcs.contents import FileSkill, skill_named
from skillkeeper.games.gurps.foundry.gcs.criteria import ANY, Criterion, SkillIndex
from skillkeeper.games.gurps.foundry.gcs.file import Node
from skillkeeper.games.gurps.foundry.values import attribute_in, leading_number
from skillkeeper.games.gurps.rules.names import skill_key
from skillkeeper.games.gurps.rules.sheet import Basis

_OUTSIDE_OPTIONAL_SPECIALITY = -2
_OUTSIDE_COLLEGE = -6
_NUMBER_TESTS = {"is": operator.eq, "is_not": operator.ne, "at_least": operator.ge, "at_most": operator.le}


@dataclass(frozen=True)
class Defaults:
    """A skill of the file is given by its id. A default from any other than the six attributes is left out."""

    index: SkillIndex
    tech_level: str  # The character's.

    def of_skill(self, skill: FileSkill) -> tuple[Basis, ...]:
        """One with no optional speciality also defaults from the same skill with one, unasked."""
        bases = [
            basis
            for default in children(skill.node.data, "defaults")
            for basis in self._in_file(default, skill.node, for_skill=True)
        ]
        bases += [
            Basis(source=other.row.id, modifier=_OUTSIDE_OPTIONAL_SPECIALITY)
            for other in self.index.defaulted_to(Criterion("is", skill.name), ANY)
            if other.optional_speciality and not skill.optional_speciality and other.speciality == skill.speciality
        ]
        return tuple(dict.fromkeys(basis for basis in bases if basis.source != skill.row.id))

    def chosen_by(self, skill: FileSkill, bases: Iterable[Basis]) -> Basis | None:
        stored = skill.node.data.get("defaulted_from")
        if not (isinstance(stored, dict) and skill.node.data.get("defaults")):
            return None
        named = list(self._in_file(stored, skill.node))
        return next((basis for basis in bases if basis in named), None)

    def built_on(self, defaults: Iterable[Document], owner: Node) -> tuple[Basis, ...]:
        """For a weapon or technique. A skill that the file lacks is given by name, since it may be learnt later."""
        return tuple(
            basis
            for default in defaults
            for basis in list(self._in_file(default, owner)) or self._by_name(default, owner)
        )

    def of_ritual(self, spell: FileSkill) -> tuple[Basis, ...]:
        """The skill's speciality for one of the spell's colleges, or else the skill with no speciality."""
        skill, modifier = spell.node.field("base_skill"), -(as_int(spell.node.data.get("prereq_count")) or 0)
        ways = [(college, modifier) for college in spell.row.colleges or [""]] + [("", modifier + _OUTSIDE_COLLEGE)]
        bases = []
        for college, penalty in ways if skill else ():
            found = self.index.defaulted_to(Criterion("is", skill_key(skill)), Criterion("is", skill_key(college)))
            sources = [other.row.id for other in found] or [f"{skill} ({college})" if college else skill]
            bases += [Basis(source=source, modifier=penalty) for source in sources]
        return tuple(bases)

    def _in_file(self, default: Document, owner: Node, *, for_skill: bool = False) -> Iterator[Basis]:
        kind, modifier = text(default.get("type")).casefold(), as_int(default.get("modifier")) or 0
        if kind not in ("skill", "parry", "block"):
            if (attribute := attribute_in(kind)) and self._at_tech_level(default, ""):
                yield Basis(source=attribute, modifier=modifier)
            return
        name, speciality = (Criterion.read(default.get(part), owner) for part in ("name", "specialization"))
        for other in self.index.defaulted_to(name, speciality) if name != ANY else ():
            if self._at_tech_level(default, other.node.field("tech_level")):
                outside = for_skill and other.optional_speciality and speciality.accepts(other.speciality)
                penalty = _OUTSIDE_OPTIONAL_SPECIALITY if outside else 0
                yield Basis(source=other.row.id, modifier=modifier + penalty, halved=kind != "skill")

    def _by_name(self, default: Document, owner: Node) -> list[Basis]:
        kind, name = text(default.get("type")).casefold(), skill_named(default, owner)
        if kind not in ("skill", "parry", "block") or not name or "when_tl" in default:
            return []
        return [Basis(source=name, modifier=as_int(default.get("modifier")) or 0, halved=kind != "skill")]

    def _at_tech_level(self, default: Document, of_source: str) -> bool:
        test = _NUMBER_TESTS.get(text(dig(default, "when_tl.compare")))
        level, wanted = (
            leading_number(of_source or self.tech_level) or 0,
            as_int(dig(default, "when_tl.qualifier")) or 0,
        )
        return test is None or bool(test(level, wanted))
