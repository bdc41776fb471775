"""Taking in the world's actors. A repeat changes nothing."""

from collections.abc import Collection, Iterable

from skillkeeper.campaign.campaign import Campaign
from skillkeeper.campaign.member import Member
from skillkeeper.campaign.world_data import Actor
from skillkeeper.core.frozen import replace
from skillkeeper.ledger.records import CharacterRecord


def take_actor(campaign: Campaign, actor: Actor, *, newcomer: bool = False) -> Member:
    member = campaign.members.get(actor.uuid)
    if member is None:
        original = actor.copy_of if actor.copy_of in campaign.members else None
        # A GM's tab was connected at the newest time on record, and would have sent the actor if it had had a player.
        newest = campaign.latest(0)
        untracked = ((0, newest),) if newest > max(campaign.record.started_at, campaign.record.recovered_at) else ()
        record = CharacterRecord(
            id=actor.uuid,
            name=actor.name,
            joined_later=newcomer,
            newcomer=newcomer,
            copy_of=original,
            untracked=untracked,
        )
        return campaign.add_member(record, actor.data)
    known = member.record
    if (known.name, known.gone, member.document) != (actor.name, False, actor.data):
        member.save_actor(actor.name, actor.data)
    return member


def take_actors(campaign: Campaign, actors: Iterable[Actor], present: Collection[str] | None) -> None:
    """`present`, where given, lists every actor that the world still has."""
    has_party = bool(campaign.members)  # The GM is not asked about those that the campaign starts with.
    for actor in actors:
        if actor.player_owned or actor.uuid in campaign.members:
            take_actor(campaign, actor, newcomer=has_party)
    if present is not None:
        for member in campaign.members.values():
            if member.id not in present and not member.record.gone:
                member.save(replace(member.record, gone=True))
