"""Taking in the world's chat messages. A repeat, or an older revision, changes nothing."""

import logging
from collections.abc import Sequence

from skillkeeper.campaign.campaign import Campaign
from skillkeeper.campaign.clock_repair import repair_times
from skillkeeper.campaign.earlier_rulings import with_earlier_ruling
from skillkeeper.campaign.member import Member
from skillkeeper.campaign.rerolls import rolls_of_use
from skillkeeper.campaign.world_data import Message
from skillkeeper.core.errors import UnknownLayout, Unreadable
from skillkeeper.core.frozen import replace
from skillkeeper.core.play import Attempt, Match, SkillRef
from skillkeeper.core.text import say
from skillkeeper.ledger.records import RollRecord, Ruling
from skillkeeper.ledger.rows import StoredRoll

log = logging.getLogger(__name__)


def missing_messages(campaign: Campaign, offered: Sequence[tuple[str, int, int]]) -> list[str]:
    """Of the chat log's (id, revision, time rolled), those that the ledger has yet to see or to understand."""
    known = campaign.ledger.revisions([message_id for message_id, _, _ in offered])
    start = campaign.record.count_from
    return [
        message_id
        for message_id, revision, rolled_at in offered
        if revision > known.get(message_id, -1) and (rolled_at >= start or message_id in known)
    ]


def record_messages(campaign: Campaign, messages: Sequence[Message], *, live: bool = False) -> None:
    # Read first and stored after, since each of the two runs much faster when it has the processor's caches to itself.
    read = [
        (member, message, _read(campaign, member, message))
        for message in messages
        if (member := campaign.current_member(message.actor)) and member.record.tracked
    ]
    for member, message, roll in read:
        _store(campaign, member, message, roll, live=live)


def add_use(
    campaign: Campaign, member: Member, use_id: str, skill: SkillRef, ruling: Ruling, *, at: int, by: str, secret: bool
) -> None:
    """A use with no message. Its revision is 0, so a message with the same id takes its place and keeps the ruling."""
    if campaign.ledger.roll(use_id) is None:
        attempt = Attempt(rolled=skill.name, outcome=ruling.outcome)
        member.save_roll(
            RollRecord(
                id=use_id,
                revision=0,
                rolled_at=at,
                by=by,
                attempt=attempt,
                match=Match(skill=skill),
                secret=secret,
                accepted=True,
                ruling=replace(ruling, void=False),
            )
        )


def _store(campaign: Campaign, member: Member, message: Message, roll: RollRecord, *, live: bool) -> None:
    stored = campaign.ledger.roll(message.id)
    if stored is None:
        if live and not repair_times(campaign, message.revision):
            roll = replace(roll, rolled_at=campaign.latest(0) + 1)
        if live or roll.rolled_at >= max(campaign.record.count_from, member.record.count_from):
            campaign.note_time(roll.rolled_at)
            member.save_roll(with_earlier_ruling(campaign, member, roll))
    elif stored.record.lost and stored.step is None:
        found = replace(stored.record, lost=False, ruling=replace(stored.record.ruling or Ruling(), void=None))
        campaign.members[stored.character].save_roll(found)
        _store(campaign, member, message, roll, live=live)
    elif message.revision > stored.record.revision:
        _revise(campaign, member, stored, roll)
    elif message.revision == stored.record.revision and stored.step is None and _understood_now(stored.record, roll):
        understood = replace(
            stored.record,
            attempt=roll.attempt,
            match=roll.match,
            damaged=roll.damaged,
            unknown_shape=roll.unknown_shape,
        )
        campaign.members[stored.character].save_roll(understood)
    elif message.attended and not stored.record.attended and stored.step is None:
        # Another GM's browser saw it rolled, after this one had found it in the log.
        campaign.members[stored.character].save_roll(replace(stored.record, attended=True))


def _understood_now(old: RollRecord, new: RollRecord) -> bool:
    """Whether this release makes more of a message than the one that stored it."""
    return new.attempt is not None and (old.attempt is None or (old.damaged and not new.damaged))


def _read(campaign: Campaign, member: Member, message: Message) -> RollRecord:
    attempt: Attempt | None
    match: Match | None = None
    damaged = False
    shape: tuple[str, ...] = ()
    try:
        attempt = campaign.game.adapter.read_roll(message.data)
        if attempt and member.without_uses:
            match = member.assessor.match(attempt)
    except UnknownLayout as error:
        attempt, damaged, shape = Attempt(rolled=error.source, outcome=None, detail=error.text), True, error.shape
    except Exception as error:
        # It goes to the GM as a doubt, and the messages behind it go on.
        if not isinstance(error, Unreadable):
            log.exception("Message %s could not be read", message.id)
        cause = error.text if isinstance(error, Unreadable) else say("error.oddMessage")
        attempt, damaged = Attempt(rolled="?", outcome=None, detail=cause), True
    return RollRecord(
        id=message.id,
        revision=message.revision,
        rolled_at=message.rolled_at,
        by=message.by,
        world_time=message.world_time,
        attempt=attempt,
        match=match if match and match.skill else None,
        secret=message.secret,
        owned=message.owned,
        # The GM chose the date from which the older log counts, and is not asked about it twice.
        attended=message.attended or message.rolled_at <= campaign.record.started_at,
        stand_in=message.stand_in,
        damaged=damaged,
        unknown_shape=shape,
    )


def _revise(campaign: Campaign, member: Member, stored: StoredRoll, new: RollRecord) -> None:
    old = stored.record
    moved = stored.character != member.id
    # Some cards are posted first and rolled later, perhaps after a step has swept them up.
    rolled_now = old.attempt is None and new.attempt is not None
    new = replace(new, ruling=old.ruling, accepted=old.accepted, tracked=None if moved else old.tracked)
    new = replace(new, stand_in=new.stand_in if rolled_now else old.stand_in)
    if rolled_now:
        new = replace(new, rolled_at=new.revision)
        campaign.note_time(new.rolled_at)
    elif old.revision:
        # New dice on an old card need the GM's word too, if no GM saw them rolled.
        unseen = new.attempt is not None and not new.attended and _dice_of(old) != _dice_of(new)
        attended, accepted = old.attended and not unseen, old.accepted and not unseen
        new = replace(new, rolled_at=old.rolled_at, world_time=old.world_time, attended=attended, accepted=accepted)
    if old.attempt and new.attempt and old.attempt.rolled == new.attempt.rolled and not moved:
        # The skill may have been renamed since, and the author may have left the table.
        new = replace(new, match=old.match or new.match, owned=old.owned)
    if stored.step is None or (rolled_now and stored.spent is None):
        campaign.ledger.reopen(new.id)
        member.save_roll(new)
        if moved:
            campaign.members[stored.character].reload_rolls()
        return
    campaign.ledger.put_roll(stored.character, new)
    if old.secret and not new.secret:
        _show_whole_use(campaign, stored.character, stored.step, new)
    if (new.attempt != old.attempt or (moved and new.attempt)) and new.id not in campaign.record.disputed:
        campaign.save(replace(campaign.record, disputed=(*campaign.record.disputed, new.id)))


def _dice_of(roll: RollRecord) -> object:
    return roll.attempt and (roll.attempt.outcome, roll.attempt.detail)


def _show_whole_use(campaign: Campaign, character: str, step: int, revealed: RollRecord) -> None:
    """Once the last secret roll of a used use is revealed, players see it as the GM does."""
    rolls = rolls_of_use(revealed, campaign.ledger.used_rolls(character, step))
    first = campaign.ledger.roll(rolls[0].id)
    if first and first.spent and not any(roll.secret for roll in rolls):
        rerolls = ((roll.id, None) for roll in rolls[1:])
        campaign.ledger.put_spent([(rolls[0].id, replace(first.spent, public=None)), *rerolls])
