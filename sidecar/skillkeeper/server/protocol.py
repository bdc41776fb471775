"""The frames that the module and the sidecar exchange. `docs/protocol.md` tells the story; these are the types."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field, GetPydanticSchema

from skillkeeper.campaign.pending_writes import PendingWrites
from skillkeeper.campaign.sheet_sync import Writes
from skillkeeper.campaign.world_data import (
    Actor,
    ClientClock,
    Data,
    Id,
    Message,
    OrNone,
    Time,
    User,
    World,
    WorldCopies,
    WorldState,
)
from skillkeeper.campaign.world_status import WorldStatus
from skillkeeper.core import limits
from skillkeeper.core.files import EncodedFile, File
from skillkeeper.core.frozen import Frozen
from skillkeeper.core.text import Text
from skillkeeper.ledger.records import CampaignId
from skillkeeper.pages.roll_effects import RollEffects
from skillkeeper.pages.verdicts import RollVerdict
from skillkeeper.server.connection_states import PushEvent
from skillkeeper.ui.blocks import View

# Raise it, here and in the module's `socket.mjs`, whenever either end could misread the other's frames or blocks.
PROTOCOL = 4
Bounded = Field(max_length=limits.BATCH_LENGTH)
Label = Annotated[str, Field(max_length=200)]
Download = Annotated[File, GetPydanticSchema(lambda _, schema_of: schema_of(EncodedFile))]  # Encoded as it is sent.


class AskToPair(Frozen):
    """Puts the question on the home page. After the push `answered`, `pair` with no code gets the answer."""

    campaign: CampaignId | None = None
    label: Label = ""
    world: World
    clock: ClientClock


@dataclass(frozen=True)
class Asked:
    id: str  # For the home page's address.
    number: str  # Shown on both sides.


class Pair(Frozen):
    code: str | None = None
    campaign: CampaignId | None = None
    label: Label = ""


@dataclass(frozen=True)
class Paired:
    campaign: str
    token: str


class Hello(Frozen):
    campaign: CampaignId
    token: str
    world: World


@dataclass(frozen=True)
class Welcome:
    status: WorldStatus
    lease: bool
    state: WorldState | None  # Only for an open world.


class Actors(Frozen):
    actors: Annotated[list[Annotated[Actor | None, OrNone]], Bounded]
    present: list[str] | None = None


class ChatLog(Frozen):
    """The id, revision and time of each roll."""

    messages: Annotated[list[tuple[Id, Time, Time]], Bounded]


class Rolls(Frozen):
    messages: Annotated[list[Annotated[Message | None, OrNone]], Bounded]
    live: bool = False  # Sent the moment that the Foundry server wrote them, so each `revision` is the time now.
    last_roll: str | None = None  # As in `WritesWanted`.


@dataclass(frozen=True)
class Taken:
    rejected: list[int]  # Positions in the batch.


@dataclass(frozen=True)
class Recorded(Taken):
    effects: RollEffects | None  # Only for one live message.


class WritesWanted(Frozen):
    held: dict[str, int] = {}  # By actor, the version of the player's copy that the world is seen to hold.
    last_roll: str | None = None  # The newest that the world has been told of, and has stored.
    server_time: Time | None = None  # When the Foundry server wrote a copy, if it has just done so.


class SheetShown(Frozen):
    actor: Actor
    ticket: str
    read_back: bool = False


class StepPosted(Frozen):
    seq: int


class PageRequest(Frozen):
    page: str
    params: dict[str, str] = {}
    values: Data = {}
    user: User
    clock: ClientClock
    copies: WorldCopies | None = None  # While the world is not open.


class CommandRequest(Frozen):
    command: Data
    user: User
    clock: ClientClock
    copies: WorldCopies | None = None


@dataclass(frozen=True)
class CommandResult:
    notice: Text
    download: Download | None
    restart: bool  # The world's status has changed: say hello again.
    paired: Paired | None


class VerdictsWanted(Frozen):
    messages: Annotated[list[Id], Bounded]
    with_controls: Annotated[list[Id], Bounded] = []


class WaitingWanted(Frozen):
    """Answered with a key for each thing that waits for the GM, which stays the same for as long as it waits."""


@dataclass(frozen=True)
class Failure:
    code: str
    text: Text


@dataclass(frozen=True)
class Push:
    event: PushEvent


# By `op`: the request, and its result.
OPERATIONS: dict[str, tuple[type[Frozen], object]] = {
    "ask_to_pair": (AskToPair, Asked),
    "pair": (Pair, Paired),
    "hello": (Hello, Welcome),
    "actors": (Actors, Taken),
    "missing_messages": (ChatLog, list[str]),
    "record": (Rolls, Recorded),
    "roll_verdicts": (VerdictsWanted, dict[str, RollVerdict]),
    "waiting_for_gm": (WaitingWanted, list[str]),
    "page": (PageRequest, View),
    "command": (CommandRequest, CommandResult),
    "pending_writes": (WritesWanted, PendingWrites),
    "sync_sheet": (SheetShown, Writes),
    "step_posted": (StepPosted, None),
}
