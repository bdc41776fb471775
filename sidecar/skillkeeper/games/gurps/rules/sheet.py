"""A GURPS character, as far as skill maintenance needs one."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Literal, get_args

from skillkeeper.core.frozen import Frozen
from skillkeeper.core.play import Sheet, Skill, SkillRef
from skillkeeper.games.gurps.rules.names import Finder, skill_key, stored_key

Attribute = Literal["ST", "DX", "HT", "IQ", "Per", "Will"]
ATTRIBUTES: tuple[Attribute, ...] = get_args(Attribute)
Group = Literal["physical", "mental"]
GROUPS: tuple[Group, ...] = get_args(Group)
Memory = Literal["none", "eidetic", "photographic"]
# What keeps a skill from being lowered: a field that cannot be read, or a level that a formula overrides.
Gap = Literal["level", "points", "attribute", "formula"]
# Where one point puts a skill of each difficulty, relative to its attribute.
FIRST_STEPS = {"e": 0, "a": -1, "h": -2, "vh": -3, "w": -3}

HEAVIEST_LOAD = 4

# By attribute, and by the id of each skill and technique. None is a skill that cannot be used.
Levels = Mapping[str, int | None]


class Basis(Frozen):
    """One thing that a level can be worked out from, as in "DX-5" or "Broadsword-2"."""

    source: str  # An attribute, or a skill: by id on a sheet, and by id or name in a profile.
    modifier: int = 0
    halved: bool = False  # From the skill's parry or block.

    def starting_level(self, levels: Levels) -> int | None:
        level = levels.get(self.source)
        return level // 2 + 3 if self.halved and level is not None else level

    def level(self, levels: Levels) -> int | None:
        level = self.starting_level(levels)
        return None if level is None else level + self.modifier


def best_level(bases: Iterable[Basis], levels: Levels) -> int | None:
    return max((level for basis in bases if (level := basis.level(levels)) is not None), default=None)


class Build(Frozen):
    """What a character's file says of how one level is made."""

    # Where the first point puts a skill, relative to its attribute. For a technique it is 0, or -1 if it is Hard.
    first_step: int
    bonus: int = 0  # From Talents, other traits and equipment.
    free_points: int = 0  # Those that a trait gives, on top of the ones paid for.
    load_factor: int = 0  # How many times it takes the encumbrance penalty.
    limit: int | None = None  # The most that a technique or ritual spell can stand above what it builds on.
    chosen_default: Basis | None = None  # GCS keeps to this one for as long as it can, even if another is better.


class GurpsSkill(Skill):
    kind: Literal["skill", "spell", "technique"] = "skill"
    level: int | None
    points: int
    relative: int | None = None  # To its attribute or to what it builds on, with bonuses and without load.
    attribute: Attribute | None = None
    first_step: int | None = None  # As in `Build`, where the sheet gives the difficulty.
    wildcard: bool = False
    ritual: bool = False  # A spell that is bought like a Hard technique of a magical skill.
    colleges: tuple[str, ...] = ()
    load: int = 0  # The encumbrance penalty that an import has baked into `level`.
    # A skill's defaults, or what a technique or ritual spell builds on. None where nobody has said.
    bases: tuple[Basis, ...] | None = None
    build: Build | None = None
    head_start: int = 0  # For a file that 0.1.0 read, which has no `build`: the points that a default has saved.
    gap: Gap | None = None

    @property
    def group(self) -> Group:
        return "physical" if self.attribute in ("ST", "DX", "HT") else "mental"

    @property
    def derived(self) -> bool:
        """Whether its level is built on another skill's."""
        return self.kind == "technique" or self.ritual

    def figures(self) -> dict[str, int | None]:
        return {"level": self.level, "points": self.points}


class Weapon(Frozen):
    """One mode of one weapon."""

    id: str
    name: str  # With its mode, as a roll gives it.
    mode: str = ""
    ranged: bool = False
    level: int | None
    parry: int | None = None  # These two are 0 for a defence that it has, but cannot make without a skill.
    block: int | None = None
    load: int | None = 0  # What encumbrance takes off a fencing weapon. None where no skill shows it.
    strength_lacking: int = 0
    bases: tuple[Basis, ...] | None = None  # None where neither the sheet nor a file says which skills it uses.
    former_id: str = ""  # Its id before it was renamed.

    @property
    def item(self) -> str:
        return self.name.removesuffix(f" ({self.mode})")

    @property
    def link(self) -> str:
        return weapon_key(self.name, self.ranged)


def weapon_key(name: str, ranged: bool) -> str:
    """Weapons have no ids. This names one with its mode, and is the key of the GM's choice of skill for it."""
    return f"{'ranged' if ranged else 'melee'}:{stored_key(name)}"


class Coverage(Frozen):
    """A Talent or a Job Training advantage, and the skills that come under it. Level 0 switches it off."""

    kind: Literal["talent", "training"]
    name: str
    level: int = 1
    skills: tuple[SkillRef, ...] = ()

    @property
    def key(self) -> str:
        return f"{self.kind}:{skill_key(self.name)}"


class GurpsSheet(Sheet[GurpsSkill]):
    """`skills` holds skills and spells. Memory and coverage are as detected, before the GM's own entries."""

    attributes: dict[Attribute, int]
    half_attributes: bool = False  # The optional rule by which skills start from half an attribute, plus 5.
    techniques: tuple[GurpsSkill, ...] = ()
    weapons: tuple[Weapon, ...] = ()
    memory: Memory = "none"
    coverage: tuple[Coverage, ...] = ()
    totals: dict[str, int] = {}  # Those of skills, spells, total and unspent that the sheet gives.

    def find(self, ref: SkillRef) -> GurpsSkill | None:
        return self._finder.find(ref)

    def label(self, skill: Skill) -> str:
        # Labelling goes through the whole sheet, so it is kept for the few that need it.
        return super().label(skill) if len(self.by_key.get(skill_key(skill.name), ())) > 1 else skill.name

    def other_entries(self) -> dict[str, list[dict[str, str | int | None]]]:
        return {
            "weapons": [
                {
                    "name": weapon.name,
                    "level": weapon.level,
                    "parry": weapon.parry or None,
                    "block": weapon.block or None,
                }
                for weapon in sorted(self.weapons, key=lambda weapon: weapon.ranged)
            ]
        }

    @property
    def counted(self) -> int | None:
        """What it says that its skills and spells have cost."""
        return self.totals["skills"] + self.totals.get("spells", 0) if "skills" in self.totals else None

    @property
    def entries(self) -> tuple[GurpsSkill, ...]:
        return *self.skills, *self.techniques

    def find_entry(self, ref: SkillRef) -> GurpsSkill | None:
        """As `find`, with the techniques."""
        return self._entry_finder.find(ref)

    def ids(self, refs: Iterable[SkillRef]) -> set[str]:
        return {skill.id for ref in refs if (skill := self.find(ref))}

    def trained_behind(self, bases: Iterable[Basis]) -> list[GurpsSkill]:
        """The skill with points that gives the best level among `bases`, or all that tie for it."""
        ranked = [
            ((level, basis.modifier), skill)
            for basis in bases
            if (level := basis.level(self.levels)) is not None
            for skill in self._trained(basis.source)
        ]
        best = max((rank for rank, _ in ranked), default=None)
        return list({skill.id: skill for rank, skill in ranked if rank == best}.values())

    def _trained(self, source: str) -> list[GurpsSkill]:
        technique = self._techniques_by_id.get(source)
        sources = [basis.source for basis in technique.bases or ()] if technique else [source]
        return [skill for skill_id in sources if (skill := self.by_id.get(skill_id)) and skill.points > 0]

    @cached_property
    def levels(self) -> Levels:
        attributes = {str(name): value for name, value in self.attributes.items()}
        return attributes | {skill.id: skill.level for skill in self.entries}

    @cached_property
    def rituals(self) -> list[GurpsSkill]:
        return [spell for spell in self.skills if spell.ritual]

    @cached_property
    def by_key(self) -> dict[str, list[GurpsSkill]]:
        entries: dict[str, list[GurpsSkill]] = {}
        for entry in self.entries:
            entries.setdefault(skill_key(entry.name), []).append(entry)
        return entries

    @cached_property
    def weapons_by_item(self) -> dict[tuple[str, bool], list[Weapon]]:
        """By name without the mode, and by whether they are ranged."""
        modes: dict[tuple[str, bool], list[Weapon]] = {}
        for weapon in self.weapons:
            modes.setdefault((weapon.item, weapon.ranged), []).append(weapon)
        return modes

    @cached_property
    def _techniques_by_id(self) -> dict[str, GurpsSkill]:
        return {technique.id: technique for technique in self.techniques}

    @cached_property
    def _finder(self) -> Finder[GurpsSkill]:
        return Finder(self.skills)

    @cached_property
    def _entry_finder(self) -> Finder[GurpsSkill]:
        return Finder(self.entries)


def skill_base(attribute: int, *, halved: bool) -> int:
    """What an attribute's skills are counted from."""
    return attribute // 2 + 5 if halved else attribute
