"""The frames that the module and the sidecar exchange. `docs/protocol.md` tells the story; these are the types."""

from typing import Annotated, Any, Literal

from pydantic import Field, ValidationError, ValidatorFunctionWrapHandler, WrapValidator

from skillkeeper import limits
from skillkeeper.campaign.documents import Actor, Data, Id, Message, Moment, Stamp, Time, User, Work, Writes
from skillkeeper.campaign.world import Status, World
from skillkeeper.frozen import Frozen
from skillkeeper.ledger.records import CampaignId
from skillkeeper.screens.blocks import Block, Link, View
from skillkeeper.text import Text

PROTOCOL = 1
Batch = Field(max_length=limits.BATCH_LENGTH)


def _or_none(value: Any, validate: ValidatorFunctionWrapHandler) -> Any:
    try:
        return validate(value)
    except ValidationError:
        return None


class Pair(Frozen):
    code: str
    campaign: CampaignId | None = None
    label: Annotated[str, Field(max_length=200)] = ""


class Paired(Frozen):
    campaign: str
    token: str


class Hello(Frozen):
    campaign: CampaignId
    token: str
    world: World


class Welcome(Frozen):
    status: Status
    lease: bool
    stamp: Stamp | None


class Actors(Frozen):
    # A malformed document becomes None, so that it does not take the rest of its batch down with it.
    actors: Annotated[list[Annotated[Actor | None, WrapValidator(_or_none)]], Batch]
    present: list[str] | None = None


class Offer(Frozen):
    messages: Annotated[list[tuple[Id, Time, Time]], Batch]


class Rolls(Frozen):
    messages: Annotated[list[Annotated[Message | None, WrapValidator(_or_none)]], Batch]


class Taken(Frozen):
    rejected: list[int]  # Positions in the batch.


class Settle(Frozen):
    actor: Actor
    ticket: str
    read_back: bool = False


class Announced(Frozen):
    seq: int


class Nothing(Frozen):
    pass


class PageRequest(Frozen):
    page: str
    params: dict[str, str] = {}
    values: Data = {}
    press: str | None = None
    user: User
    moment: Moment


class Strips(Frozen):
    messages: Annotated[list[Id], Batch]
    user: User
    moment: Moment


class Download(Frozen):
    name: str
    base64: str


class Screen(Frozen):
    """A drawn page has a `view`. A press has the rest, and the module then asks for the page that comes next."""

    view: View | None = None
    notice: Text = ""
    download: Download | None = None
    then: Link | None = None
    saved: bool = False  # What was typed is now stored, so the fields start afresh.
    restart: bool = False  # The world's standing has changed: say hello again.
    paired: Paired | None = None


class Failure(Frozen):
    code: str
    text: Text


class Push(Frozen):
    event: Literal["lease", "standby", "changed", "restart"]


# By `op`: the request, and its result.
OPERATIONS: dict[str, tuple[type[Frozen], Any]] = {
    "pair": (Pair, Paired),
    "hello": (Hello, Welcome),
    "actors": (Actors, Taken),
    "offer": (Offer, list[str]),
    "record": (Rolls, Taken),
    "work": (Nothing, Work),
    "settle": (Settle, Writes),
    "announced": (Announced, None),
    "page": (PageRequest, Screen),
    "strips": (Strips, dict[str, list[Block]]),
}
