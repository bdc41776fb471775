"""All that follows from a roll made in play, so that one answer can carry it."""

from dataclasses import dataclass

from skillkeeper.campaign.campaign import Campaign
from skillkeeper.campaign.member import Member
from skillkeeper.campaign.pending_writes import CopyToWrite
from skillkeeper.campaign.world_data import Message
from skillkeeper.pages.copy_feed import CopyFeed
from skillkeeper.pages.verdicts import RollVerdict, open_verdict, roll_verdicts


@dataclass(frozen=True)
class RollEffects:
    verdicts: dict[str, RollVerdict]  # For its card, and for the others whose lines it has changed.
    questions_changed: bool
    # These two are empty, except for the tab with the lease.
    copies: dict[str, CopyToWrite]  # By actor.
    last_roll: str | None  # For the world's state.


class RollWatch:
    """Made just before a message is recorded, to tell afterwards what it did."""

    def __init__(self, campaign: Campaign, message: Message) -> None:
        self._campaign, self._message = campaign, message
        self._rows_written = campaign.ledger.rows_written
        self._versions = {member.id: member.version for member in campaign.members.values()}
        if member := campaign.current_member(message.actor):
            member.open_uses()  # So that no earlier change is taken for this one's.

    def effects(self, feed: CopyFeed | None, last_roll: str) -> RollEffects | None:
        """None if it did more than change a few of one character's uses. The tab then asks for everything."""
        campaign = self._campaign
        if campaign.ledger.rows_written == self._rows_written:
            return RollEffects(roll_verdicts(campaign, [self._message.id]), False, {}, None)
        member = self._only_member_changed()
        if member is None or (changed := (uses := member.open_uses()).last_changed) is None:
            return None
        verdicts = {
            roll.id: open_verdict(member, use) for use in map(uses.of_roll, changed) if use for roll in use.rolls
        }
        if feed is None:
            return RollEffects(verdicts, uses.questions_changed, {}, None)
        if not member.active or member.open_uses(public=True).last_changed is None:
            return None
        # The tab checks that the world holds that version, and asks for the whole copy if it does not.
        copy = feed.next_write(campaign, member, feed.last_version(member))
        return RollEffects(verdicts, uses.questions_changed, {member.id: copy} if copy else {}, last_roll)

    def _only_member_changed(self) -> Member | None:
        """And in nothing but its rolls."""
        changed = [member for member in self._campaign.members.values() if member.version != self._versions[member.id]]
        if len(changed) != 1 or changed[0].record_version > self._versions[changed[0].id]:
            return None
        return None if changed[0].updates.any_waiting else changed[0]
