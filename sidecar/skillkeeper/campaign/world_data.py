"""What passes between a campaign and its world. The protocol's frames are made of these."""

from typing import Annotated

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    StringConstraints,
    ValidationError,
    ValidatorFunctionWrapHandler,
    WrapValidator,
)

from skillkeeper.core import limits
from skillkeeper.core.adapter import Filter
from skillkeeper.core.documents import Document
from skillkeeper.core.frozen import Frozen, digest

_SCALARS = (str, int, float, type(None))


def _plain_json(data: Document) -> Document:
    level: list[object] = [data]
    for _ in range(limits.NESTING):
        children: list[object] = []
        for parent in level:
            if not isinstance(parent, dict | list):
                raise ValueError("holds something that JSON cannot")
            children += (*parent, *parent.values()) if isinstance(parent, dict) else parent
        level = [child for child in children if not isinstance(child, _SCALARS)]
        if not level:
            return data
    raise ValueError(f"nested more than {limits.NESTING} deep")


def _or_none(value: object, validate: ValidatorFunctionWrapHandler) -> object:
    try:
        return validate(value)
    except ValidationError:
        return None


# A malformed document becomes None, so that it does not take the rest of its batch down with it.
OrNone = WrapValidator(_or_none)
Id = Annotated[str, StringConstraints(min_length=1, max_length=128)]
Time = Annotated[int, Field(ge=0, lt=2**45)]  # Milliseconds on the Foundry server's clock.
Data = Annotated[Document, AfterValidator(_plain_json)]


class Actor(Frozen):
    uuid: Id
    name: str
    player_owned: bool = True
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
    stand_in: bool = False
    world_time: float | None = None
    data: Document


class User(Frozen):
    """Who is reading a page. For a player, the GM's tab fills this in from the sender id that Foundry supplies."""

    name: str
    gm: bool
    owns: tuple[str, ...] = ()


class ClientClock(Frozen):
    """The time as a tab knows it, on the Foundry server and in the game."""

    now: Time
    utc_offset: Annotated[int, Field(ge=-1440, le=1440)] = 0  # Minutes east.
    world_time: float = 0
    day_length: Annotated[float, Field(ge=1)] = 86400


class WorldState(Frozen):
    """What the world keeps about its campaign, in a setting that players can read."""

    campaign: str
    ruleSet: str | None = None
    lastStep: str | None = None
    lastRoll: str | None = None  # The newest public roll, or "" for none. A secret one must leave no trace here.
    filter: Filter | None = None
    tracked: tuple[str, ...] = ()
    # The rest are copies, for when the ledger is lost.
    settings: str = "{}"
    retired: tuple[str, ...] = ()
    pausedAt: int | None = None
    sessions: int = 0  # Those that have ended.


class WorldCopies(Frozen):
    """What a world holds of its campaign: parts of its `WorldState`, and its characters with their players' copies."""

    settings: str | None = None
    tracked: tuple[str, ...] = ()
    retired: tuple[Id, ...] = ()
    pausedAt: Time | None = None
    sessions: Annotated[int, Field(ge=0, le=100_000)] = 0
    summaries: dict[str, Annotated[str, BeforeValidator(str)]] = {}  # By actor. An owner can put anything there.
    actors: list[Annotated[Actor | None, OrNone]] = []

    def fingerprint(self) -> str:
        return digest(self.model_dump_json(exclude={"actors"}))


class World(Frozen):
    """A Foundry world, as a connecting tab describes it."""

    id: str
    title: str
    system: str
    rule_set: str | None = None  # These three are from its `WorldState`.
    last_step: str | None = None
    last_roll: str | None = None  # None in a world that 0.1.0 last wrote to.
    roll_notes_lost: bool = False  # With the user whose flags held them, so that `last_roll` may be too old.
