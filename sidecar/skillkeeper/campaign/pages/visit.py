"""One reading of a page: who asks, when, and with what typed in."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from skillkeeper.campaign.campaign import Campaign
from skillkeeper.campaign.documents import Moment, User
from skillkeeper.campaign.member import AnyCharacter, Member
from skillkeeper.campaign.world import Seat
from skillkeeper.errors import Refusal
from skillkeeper.rules.play import Table
from skillkeeper.screens.form import Form
from skillkeeper.text import say


@dataclass(frozen=True)
class Visit:
    seat: Seat
    campaign: Campaign
    user: User
    moment: Moment
    form: Form

    def member(self) -> Member:
        """The character that the page is about. Every page that a player can open goes through this."""
        character = self.form.params.get("character", "")
        if not (self.user.gm or character in self.user.owns):
            raise Refusal(say("error.notYours"))
        member = self.campaign.members.get(character)
        if member is None or not (self.user.gm or member.active):
            raise Refusal(say("error.notTracked"))
        return member

    def number(self, param: str, default: int) -> int:
        text = self.form.params.get(param, "")
        return int(text) if text.isascii() and text.isdigit() and len(text) < 19 else default

    def table(self, members: Sequence[Member], *, public: bool, until: int | None = None) -> Table[Any, AnyCharacter]:
        characters = [member.character(member.uses(public=public, until=until), public=public) for member in members]
        since = self.campaign.record.world_clock
        days = 0 if since is None else max(0, int((self.moment.world_time - since) // self.moment.day_length))
        return Table(self.campaign.settings, characters, self.user.gm, days)
