"""Giving a deleted actor's progress to the actor that was made in its place, and taking that back.

The heir keeps all that is its own. Past steps and used rolls stay under the old id, and its history lists both.
"""

from pydantic import JsonValue

from skillkeeper.campaign.assessment import was_tracked
from skillkeeper.campaign.campaign import Campaign
from skillkeeper.campaign.differences import compare_update
from skillkeeper.campaign.member import Member
from skillkeeper.core.frozen import JsonObject, replace
from skillkeeper.ledger.records import Handover, UpdateRecord


def possible_heirs(campaign: Campaign, old: Member) -> list[Member]:
    """Likeliest first. An actor whose place this one took may be back, with a restored world."""
    returned = [campaign.members[actor] for actor in old.record.predecessors if not campaign.members[actor].record.gone]
    return returned + sorted(campaign.party(), key=lambda other: (other.name != old.name, other.record.last_step))


def plan_handover(campaign: Campaign, old: Member, heir: Member) -> Handover:
    model = campaign.game.rules.profile_model
    own_profile = model.model_validate(heir.record.profile).model_dump(mode="json", exclude_defaults=True)
    return Handover(
        rolls=tuple(old.rolls),
        updates=tuple(update.seq for update in old.updates.live if update.state == "watched"),
        answers=tuple(old.record.answers.keys() - heir.record.answers.keys()),
        profile_before=heir.record.profile,
        profile_after=old.record.profile | own_profile,
        predecessors_before=heir.record.predecessors,
        was_tracked=old.record.tracked,
        heirs_heir=heir.record.heir,
    )


def added_balances(old: JsonObject, heir: JsonObject) -> JsonObject:
    """A balance is what steps have awarded, so two of them add up part by part."""
    return old | {key: _added(old.get(key), value) for key, value in heir.items()}


def hand_over(campaign: Campaign, old: Member, heir: Member, handover: Handover, step: int) -> None:
    """All but the balances, which the step's record holds."""
    # Updates that never reached the deleted sheet follow what is copied from it.
    waiting = [update for update in old.updates.live if update.state == "pending"]
    unlanded = [update.record for update in waiting if compare_update(heir, update).finding != "landed"]
    inherited = [] if old.problem else campaign.game.adapter.inherited_updates(old.document, heir.document)
    heir.updates.add(step, [*(UpdateRecord(update=update) for update in inherited), *unlanded])
    old.updates.hand_over(handover.updates, heir.updates)

    # A step of the heir's makes these late only if it paid for rolls, which may have been of the same evening.
    paid_until = heir.record.consumed_until if campaign.ledger.last_consuming_step(heir.id) else 0
    # What was too late for the deleted actor's last step stays so, but that makes none of the heir's own rolls late.
    late_until = min([old.record.consumed_until, *(roll.rolled_at - 1 for roll in heir.rolls.values())])
    counting = {
        roll.id
        for use in old.uses()
        if use.use and not use.question and use.rolled_at > paid_until
        for roll in use.rolls
    }
    for roll in list(old.rolls.values()):
        accepted = roll.accepted or roll.id in counting
        heir.save_roll(replace(roll, accepted=accepted, tracked=was_tracked(old.record, roll)))
    old.reload_rolls()
    old.save(replace(old.record, tracked=False, heir=heir.id))
    heir.save(
        replace(
            heir.record,
            profile=handover.profile_after,
            answers=old.record.answers | heir.record.answers,
            predecessors=tuple(dict.fromkeys(actor for actor in (*old.lineage, *heir.lineage) if actor != heir.id)),
            consumed_until=max(heir.record.consumed_until, late_until),
            tracked=True,
            heir=None,
            companion=old.record.companion if heir.record.newcomer else heir.record.companion,
            newcomer=False,
            copy_of=None,
        )
    )


def take_back(old: Member, heir: Member, handover: Handover) -> None:
    """A profile or an answer that has been changed since stays with the heir."""
    heir.updates.hand_over(handover.updates, old.updates)
    for roll_id in handover.rolls:
        if roll_id in heir.rolls:
            old.save_roll(heir.rolls[roll_id])
    heir.reload_rolls()
    old.save(replace(old.record, tracked=handover.was_tracked, heir=None))
    inherited = {key: old.record.answers.get(key) for key in handover.answers}
    unchanged = heir.record.profile == handover.profile_after
    heir.save(
        replace(
            heir.record,
            profile=handover.profile_before if unchanged else heir.record.profile,
            answers={key: answer for key, answer in heir.record.answers.items() if inherited.get(key) != answer},
            predecessors=handover.predecessors_before,
            tracked=heir.record.tracked and not handover.heirs_heir,
            heir=handover.heirs_heir,
        )
    )


def _added(one: JsonValue, other: JsonValue) -> JsonValue:
    if one is None:
        return other
    if isinstance(one, dict) and isinstance(other, dict):
        return added_balances(one, other)
    if isinstance(one, list) and isinstance(other, list):
        return one + other
    if isinstance(one, bool) or not (isinstance(one, int | float) and isinstance(other, int | float)):
        return other or one
    return one + other
