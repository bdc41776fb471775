"""Taking in the world's actors and chat messages. A repeat, or an older revision, changes nothing."""

import logging
from collections.abc import Collection, Iterable, Sequence

from skillkeeper.campaign.campaign import Campaign
from skillkeeper.campaign.documents import Actor, Message
from skillkeeper.campaign.member import Member
from skillkeeper.errors import UnknownLayout, Unreadable
from skillkeeper.ledger.ledger import StoredRoll
from skillkeeper.ledger.records import CharacterRecord, RollRecord
from skillkeeper.rules.play import Attempt, Match
from skillkeeper.text import say

log = logging.getLogger(__name__)


def take_actor(campaign: Campaign, actor: Actor) -> Member:
    member = campaign.members.get(actor.uuid)
    if member is None:
        original = actor.copy_of if actor.copy_of in campaign.members else None
        record = CharacterRecord(id=actor.uuid, name=actor.name, linked=actor.linked, copy_of=original)
        return campaign.add_member(record, actor.data)
    known = member.record
    if (known.name, known.linked, known.gone, member.document) != (actor.name, actor.linked, False, actor.data):
        campaign.change_member(member, actor.data, name=actor.name, linked=actor.linked, gone=False)
    return member


def take_actors(campaign: Campaign, actors: Iterable[Actor], present: Collection[str] | None) -> None:
    """`present`, where given, lists every actor that the world still has."""
    for actor in actors:
        if actor.player_owned or actor.uuid in campaign.members:
            take_actor(campaign, actor)
    if present is not None:
        for member in campaign.members.values():
            if member.id not in present and not member.record.gone:
                campaign.change_member(member, gone=True)


def wanted(campaign: Campaign, offered: Sequence[tuple[str, int, int]]) -> list[str]:
    """Of the chat log's (id, revision, time rolled), those that the ledger has yet to see or to understand."""
    known = campaign.ledger.revisions([message_id for message_id, _, _ in offered])
    start = campaign.record.count_from
    return [each for each, revision, at in offered if revision > known.get(each, -1) and (at >= start or each in known)]


def record(campaign: Campaign, messages: Sequence[Message]) -> None:
    # Read first and stored after, since each of the two runs much faster when it has the processor's caches to itself.
    read = [
        (member, message, _read(campaign, member, message))
        for message in messages
        if (member := campaign.members.get(message.actor)) and member.record.tracked
    ]
    for member, message, roll in read:
        _store(campaign, member, message, roll)


def _store(campaign: Campaign, member: Member, message: Message, roll: RollRecord) -> None:
    stored = campaign.ledger.roll(message.id)
    if stored is None:
        if message.rolled_at >= max(campaign.record.count_from, member.record.count_from):
            campaign.put_roll(member, roll)
    elif message.revision > stored.record.revision:
        _revise(campaign, member, stored, roll)
    elif message.revision == stored.record.revision and stored.step is None and _understood_now(stored.record, roll):
        read = {name: getattr(roll, name) for name in ("attempt", "match", "damaged", "unknown_shape")}
        campaign.put_roll(campaign.members[stored.character], stored.record.model_copy(update=read))
    elif message.attended and not stored.record.attended and stored.step is None:
        # Another GM's browser saw it rolled, after this one had found it in the log.
        campaign.put_roll(campaign.members[stored.character], stored.record.model_copy(update={"attended": True}))


def _understood_now(old: RollRecord, new: RollRecord) -> bool:
    """Whether this release makes more of a message than the one that stored it."""
    return new.attempt is not None and (old.attempt is None or (old.damaged and not new.damaged))


def _read(campaign: Campaign, member: Member, message: Message) -> RollRecord:
    attempt: Attempt | None
    match: Match | None = None
    damaged = False
    shape: tuple[str, ...] = ()
    try:
        attempt = campaign.adapter.read_roll(message.data)
        if attempt and member.bare:
            match = campaign.adapter.match(attempt, member.bare)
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
        attempt=attempt,
        match=match if match and match.skill else None,
        secret=message.secret,
        owned=message.owned,
        # The GM chose the date from which the older log counts, and is not asked about it twice.
        attended=message.attended or message.rolled_at <= campaign.record.started_at,
        damaged=damaged,
        unknown_shape=shape,
    )


def _revise(campaign: Campaign, member: Member, stored: StoredRoll, new: RollRecord) -> None:
    old = stored.record
    moved = stored.character != member.id
    # Some cards are posted first and rolled later, perhaps after a step has swept them up.
    rolled_now = old.attempt is None and new.attempt is not None
    kept: dict[str, object] = {"ruling": old.ruling, "accepted": old.accepted}
    if rolled_now:
        kept["rolled_at"] = new.revision
    elif old.revision:
        kept |= {"rolled_at": old.rolled_at, "attended": old.attended}
    if old.attempt and new.attempt and old.attempt.rolled == new.attempt.rolled and not moved:
        # The skill may have been renamed since, and the author may have left the table.
        kept |= {"match": old.match or new.match, "owned": old.owned}
    new = new.model_copy(update=kept)
    if stored.step is None or (rolled_now and stored.spent is None):
        campaign.ledger.reopen(new.id)
        campaign.put_roll(member, new)
        if moved:
            campaign.members[stored.character].forget("rolls")
        return
    campaign.ledger.put_roll(stored.character, new)
    if (new.attempt != old.attempt or (moved and new.attempt)) and new.id not in campaign.record.disputed:
        campaign.change(disputed=(*campaign.record.disputed, new.id))
