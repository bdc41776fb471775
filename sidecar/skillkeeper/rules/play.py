"""What every rule set knows about play: skills, attempts, uses and characters."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Generic, Literal, TypeVar

from skillkeeper.frozen import Frozen
from skillkeeper.text import Text

Outcome = Literal["critical_success", "success", "failure", "critical_failure"]
SUCCESSES: tuple[Outcome, ...] = ("critical_success", "success")


class SkillRef(Frozen):
    """Names a skill. The name is kept because ids can change on an import, and skills can be deleted."""

    id: str
    name: str


class Skill(SkillRef):
    """A skill on a sheet. Each rule set adds its own fields."""

    @property
    def ref(self) -> SkillRef:
        return SkillRef(id=self.id, name=self.name)

    def figures(self) -> dict[str, int | None]:
        """The numbers that `skillkeeper inspect` prints beside the name."""
        return {}


SkillT = TypeVar("SkillT", bound=Skill)


class Sheet(Frozen, Generic[SkillT]):
    """What a rule set reads from an actor, without temporary effects. Each rule set adds its own fields.

    Build a changed sheet anew: `model_copy` would carry the look-up tables over.
    """

    skills: tuple[SkillT, ...] = ()

    @property
    def usable(self) -> Sequence[SkillT]:
        """The skills that a use can be given to."""
        return self.skills

    def find(self, ref: SkillRef) -> SkillT | None:
        """By id, which survives a rename; else by name, which survives an import that renews the ids."""
        return self.by_id.get(ref.id) or self._by_name.get(ref.name)

    def label(self, skill: SkillT) -> str:
        """Its name, with what tells it from others of that name: its figures, and its place among them if need be."""
        namesakes = [each for each in self.skills if each.name.casefold() == skill.name.casefold()]
        if len(namesakes) < 2 or skill not in namesakes:
            return skill.name
        figures = ", ".join(f"{name} {value}" for name, value in skill.figures().items() if value is not None)
        alike = sum(each.figures() == skill.figures() for each in namesakes) > 1
        name = f"{skill.name} #{namesakes.index(skill) + 1}" if alike else skill.name
        return f"{name} ({figures})" if figures else name

    @cached_property
    def by_id(self) -> dict[str, SkillT]:
        return {skill.id: skill for skill in self.skills}

    @cached_property
    def _by_name(self) -> dict[str, SkillT]:
        return {skill.name: skill for skill in self.skills}


class Attempt(Frozen):
    """What one chat message says was rolled, before any sheet is consulted. Stored, so it must stay readable."""

    rolled: str  # The name as the message gives it.
    outcome: Outcome | None
    detail: Text = ""  # The dice in a few words, such as "11 against 13".
    # Whatever else the adapter and its rule set need. A use that the GM adds by hand has none.
    facts: dict[str, Any] = {}
    # Attempts that share a group are one use, and so are a reroll and the message that it `amends`. A reroll with
    # neither joins the session's attempt with the same `rolled`, and the GM is asked where there are several.
    group: str | None = None
    amends: str | None = None
    reroll: bool = False


class Match(Frozen):
    """Which skill an attempt used. With no `skill` it is in `doubt`, and goes to the GM, or is plainly no skill's."""

    skill: SkillRef | None = None
    reason: Text = ""
    doubt: bool = False
    suggestion: SkillRef | None = None
    # The GM's answer is remembered under this key, and then outranks the match for every attempt that has the key.
    link: str | None = None
    link_label: Text = ""


@dataclass(frozen=True)
class Use:
    """One attempt at one skill that is on the sheet now, with the GM's ruling applied."""

    id: str
    skill: SkillRef
    outcome: Outcome | None
    tags: frozenset[str] = frozenset()
    facts: Mapping[str, Any] = field(default_factory=dict)
    session: int = 1
    secret: bool = False  # Whether only secret rolls show this outcome, so that no card may state it.


@dataclass(frozen=True)
class Verdict:
    counts: bool
    reason: Text


SettingsT = TypeVar("SettingsT", bound=Frozen)
SheetT = TypeVar("SheetT", bound=Sheet[Any])
ProfileT = TypeVar("ProfileT", bound=Frozen)
BalanceT = TypeVar("BalanceT", bound=Frozen)


@dataclass(frozen=True)
class Character(Generic[SheetT, ProfileT, BalanceT]):
    id: str  # The actor's UUID.
    name: str
    sheet: SheetT
    profile: ProfileT  # What people enter about the character. Pages change it; undo leaves it alone.
    balance: BalanceT  # What the character has earned. Only steps change it; undo puts it back.
    # The uses that count and that no step has consumed, oldest first. For a player, without the secret ones.
    uses: Sequence[Use] = ()
    rolled: bool = False  # Whether they rolled anything in the open in that time, counted or not.
    links: Mapping[str, SkillRef | None] = field(default_factory=dict)  # The GM's answers, by `Match.link`.


CharacterT = TypeVar("CharacterT", bound=Character[Any, Any, Any])


@dataclass(frozen=True)
class Table(Generic[SettingsT, CharacterT]):
    """All that a page or a step may read."""

    settings: SettingsT
    characters: Sequence[CharacterT]
    gm: bool = True  # Whether the GM is the one reading or acting.
    clock_days: int = 0  # Whole days that the world clock has moved since the last session end or downtime.

    @property
    def character(self) -> CharacterT:
        """The only character, on a page or step that is about one."""
        return self.characters[0]
