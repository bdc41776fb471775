"""How a rule set describes a kind of step: its preview, and what comes of committing it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, Literal, TypeVar

from skillkeeper.frozen import Frozen
from skillkeeper.rules.play import Character, SkillRef, Table
from skillkeeper.screens.blocks import Block
from skillkeeper.screens.form import Form
from skillkeeper.text import Text

TableT = TypeVar("TableT", bound=Table[Any, Any])


@dataclass
class Dice:
    """A step's only source of chance. It keeps every die, rolled or typed, for the ledger."""

    source: Callable[[int], int]  # From the number of sides to a face.
    log: list[tuple[int, int]] = field(default_factory=list)

    def roll(self, sides: int, typed: int | None = None) -> int:
        face = self.source(sides) if typed is None else typed
        self.log.append((sides, face))
        return face


class Mark(Frozen):
    """One before and after, for the history. With a `skill` and both values it is a point on that skill's chart."""

    label: Text
    before: Text
    after: Text
    skill: SkillRef | None = None
    value_before: float | None = None
    value_after: float | None = None


@dataclass(frozen=True)
class Result:
    """What a step does to one character."""

    character: str
    balance: Frozen | None = None  # None leaves it as it is.
    changes: Sequence[Any] = ()  # In the rule set's own terms, for its adapter's `updates`.
    marks: Sequence[Mark] = ()


@dataclass(frozen=True)
class Resolution:
    results: Sequence[Result]
    card: Sequence[Block]  # The working, for the chat and the history. Public, 300 pixels wide, with no controls.


@dataclass(frozen=True)
class Plan:
    """A step's preview, and the function that carries it out."""

    blocks: Sequence[Block]
    resolve: Callable[[Dice], Resolution]
    refusal: Text = ""  # Why it cannot be committed as it stands.
    summary: Text = ""  # One line, for a player's request and the history.
    days: int = 0  # Game time that it takes. The GM is offered to move the clock by this much.


def _everyone(character: Character[Any, Any, Any]) -> Text:
    return ""


@dataclass(frozen=True)
class Procedure(Generic[TableT]):
    """A kind of step. Open it with `Link(label, "step", {"kind": kind})`, adding `"character"` where it is about one.

    The campaign draws the rest of its window: who takes part, open questions, the rules in force, the commit button.
    """

    kind: str
    title: Text
    commit_label: Text
    plan: Callable[[TableT, Form], Plan]
    # "session" is a party step that takes the place of the plain session end, and sees only that session's uses.
    scope: Literal["party", "session", "character"]
    consumes: bool = False  # Whether it uses up the uses of those who take part.
    # What a player may do for a character that they own: nothing; "commit" it; "ask" the GM to; or commit it once,
    # "when_opened" by the GM (a party step only).
    players: Literal["never", "commit", "ask", "when_opened"] = "never"
    sits_out: Callable[[Any], Text] = _everyone  # Why a character starts unticked in a party step, if they do.
    noted: bool = False  # Whether the GM must give a note, which the card and the history show.
    listed: bool = True  # Whether the campaign links to it. If not, one of the rule set's own pages does.
