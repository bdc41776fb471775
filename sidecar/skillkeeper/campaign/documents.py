"""What passes between a campaign and its world. The protocol's frames are made of these."""

from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field, StringConstraints

from skillkeeper import limits
from skillkeeper.frozen import Frozen
from skillkeeper.screens.blocks import Block
from skillkeeper.systems.adapter import Filter
from skillkeeper.text import Text

SCALARS = {str, int, float, bool, type(None)}


def _plain_json(data: dict[str, Any]) -> dict[str, Any]:
    level: list[Any] = [data]
    for _ in range(limits.NESTING):
        inner = ((*parent, *parent.values()) if isinstance(parent, dict) else parent for parent in level)
        level = [child for parts in inner for child in parts if type(child) not in SCALARS]
        if not all(isinstance(child, dict | list) for child in level):
            raise ValueError("holds something that JSON cannot")
        if not level:
            return data
    raise ValueError(f"nested more than {limits.NESTING} deep")


Id = Annotated[str, StringConstraints(min_length=1, max_length=128)]
Time = Annotated[int, Field(ge=0, lt=2**45)]  # Milliseconds on the Foundry server's clock.
Data = Annotated[dict[str, Any], AfterValidator(_plain_json)]


class Actor(Frozen):
    uuid: Id
    name: str
    player_owned: bool = True
    linked: bool = True
    copy_of: str | None = None
    data: Data


class Message(Frozen):
    id: Id
    revision: Time
    rolled_at: Time
    actor: Id
    by: str = ""
    owned: bool = True
    secret: bool = False
    attended: bool = True
    data: dict[str, Any]


class User(Frozen):
    """Who is reading a page. For a player, the GM's tab fills this in from the sender id that Foundry supplies."""

    name: str
    gm: bool
    owns: tuple[str, ...] = ()


class Moment(Frozen):
    now: Time
    utc_offset: Annotated[int, Field(ge=-1440, le=1440)] = 0  # Minutes east.
    world_time: float = 0
    day_length: Annotated[float, Field(ge=1)] = 86400


class Stamp(Frozen):
    """What the world keeps about its campaign, in a setting that players can read."""

    campaign: str
    ruleSet: str | None = None
    lastStep: str | None = None
    filter: Filter | None = None
    tracked: tuple[str, ...] = ()
    settings: str = "{}"  # A copy, for when the ledger is lost.


class Write(Frozen):
    """One call for the module to make, on the document that `embedded` leads to from the actor."""

    action: Literal["update", "create", "delete"]
    embedded: tuple[tuple[Literal["items", "effects"], str], ...] = ()
    data: dict[str, Any]


class Writes(Frozen):
    writes: list[Write]
    ticket: str


class Announcement(Frozen):
    """A committed step that the world has not heard of yet."""

    seq: int
    id: str
    kind: str
    title: Text
    card: list[Block]
    dice: tuple[tuple[int, int], ...]
    clock: tuple[float, float] | None
    undoes: str | None


class Work(Frozen):
    """All that the tab with the lease has to do in the world."""

    stamp: Stamp
    steps: list[Announcement]
    settle: dict[str, str]  # By actor, the ticket for its next `settle`.
    summaries: dict[str, str]
