"""One reading of a page: who asks, when, and with what typed in."""

from dataclasses import dataclass

from skillkeeper.campaign.campaign import Campaign
from skillkeeper.campaign.commands.base import Sender
from skillkeeper.campaign.member import Member
from skillkeeper.campaign.world_data import User
from skillkeeper.ui.form import Form


@dataclass(frozen=True)
class PageContext:
    campaign: Campaign
    sender: Sender
    form: Form

    @property
    def user(self) -> User:
        return self.sender.user

    def member(self) -> Member:
        """The character that the page is about."""
        return self.campaign.member_for(self.user, self.form.params.get("character", ""))
