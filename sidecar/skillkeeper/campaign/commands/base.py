"""The two kinds of shared command: those for an open campaign, and those that bring a world and its ledger together."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from skillkeeper.campaign.campaign import Campaign
from skillkeeper.campaign.world_data import ClientClock, User
from skillkeeper.campaign.world_status import Remedy, WorldBinding
from skillkeeper.core import limits
from skillkeeper.core.commands import Command
from skillkeeper.core.errors import Stale
from skillkeeper.core.files import File
from skillkeeper.core.text import Text, say

TypedText = Annotated[str, Field(max_length=limits.FIELD_CHARACTERS)]


@dataclass(frozen=True)
class Sender:
    """Who sent a command or asks for a page, from which world, and when."""

    binding: WorldBinding
    user: User
    clock: ClientClock


@dataclass(frozen=True)
class Reply:
    """What a command did, and what the server has to do about it."""

    notice: Text = ""
    download: File | None = None
    push: Literal["changed", "restart"] = "changed"  # What the campaign's tabs are told.
    pair_with: str | None = None  # Another campaign, which the sender's tab now belongs to.
    revoke: str | None = None  # A paired browser that may no longer connect.


class CampaignCommand(Command, ABC):
    def check(self, campaign: Campaign, sender: Sender) -> None:
        """Raises `Stale` if what the command expects to find has moved."""

    def repeat_of(self, campaign: Campaign) -> Reply | None:
        """The reply to give if this very command has been carried out already, and its answer was lost."""
        return None

    @abstractmethod
    def run(self, campaign: Campaign, sender: Sender) -> Reply | None:
        """Runs inside the dispatcher's transaction. Raises `Refusal` to leave everything as it was."""


class RecoveryCommand(Command, ABC):
    """Runs only where `world_status.REMEDIES` lists its remedy for the world's status."""

    remedy: ClassVar[Remedy]

    @abstractmethod
    def run(self, campaign: Campaign | None, sender: Sender) -> Reply | None:
        """`campaign` is there in every status that has a readable ledger."""


def expect(still_true: object) -> None:
    if not still_true:
        raise Stale(say("error.staleButton"))
