"""Which actors are tracked, and what becomes of copied and deleted ones."""

from functools import partial

from skillkeeper.campaign.campaign import Campaign
from skillkeeper.campaign.member import Member
from skillkeeper.campaign.pages import tabs
from skillkeeper.campaign.pages.visit import Visit
from skillkeeper.errors import Refusal
from skillkeeper.ledger.records import CharacterRecord
from skillkeeper.screens.blocks import Badge, Block, Grid, Line, Link, Notice, Row, View
from skillkeeper.screens.form import Done
from skillkeeper.text import say


def characters_page(visit: Visit) -> View:
    campaign, form = visit.campaign, visit.form
    other = form.actor("actor", say("roster.other"))

    def track_other() -> None:
        if not other.value:
            raise Refusal(say("roster.chooseActor"))
        if member := campaign.members.get(other.value):
            campaign.change_member(member, tracked=True)
        else:
            campaign.add_member(CharacterRecord(id=other.value, name=other.value), {})

    members = sorted(campaign.members.values(), key=lambda member: (not member.active, member.name.casefold()))
    blocks: list[Block] = [
        Line(say("roster.help"), "muted"),
        Grid(
            [say("column.character"), say("column.state"), ""],
            [_row(visit, each) for each in members],
            say("party.empty"),
        ),
        Row([other, form.button("track", say("roster.track"), track_other)]),
    ]
    return View(say("tab.characters"), blocks, tabs.party_tabs(campaign))


def notices(visit: Visit) -> list[Block]:
    campaign, form = visit.campaign, visit.form
    found: list[Block] = []
    for member in campaign.members.values():
        record = member.record
        retire = partial(campaign.change_member, member, tracked=False, copy_of=None)
        if record.tracked and record.gone:
            controls: list[Block] = [
                form.button(f"retire/{member.id}", say("roster.retire"), retire),
                Link(say("roster.handOver"), "characters"),
            ]
            found.append(Notice(say("roster.deleted", name=member.name), "warning", [Row(controls)]))
        elif record.tracked and record.copy_of in campaign.members:
            keep = partial(campaign.change_member, member, copy_of=None)
            controls = [
                form.button(f"separate/{member.id}", say("roster.separate"), keep),
                form.button(f"retire/{member.id}", say("roster.ignore"), retire),
            ]
            original = campaign.members[record.copy_of].name
            found.append(Notice(say("roster.copied", name=member.name, original=original), "warning", [Row(controls)]))
    return found


def _row(visit: Visit, member: Member) -> list[Block]:
    campaign, form, record = visit.campaign, visit.form, member.record
    history = Link(member.name, "character-history", {"character": member.id})
    if not record.gone:
        action = "retire" if record.tracked else "track"
        toggle = partial(campaign.change_member, member, tracked=not record.tracked)
        state = Badge(say("roster.tracked"), "good") if record.tracked else Badge(say("roster.retired"))
        return [history, state, form.button(f"{action}/{member.id}", say(f"roster.{action}"), toggle)]
    heirs = [(each.id, each.name) for each in campaign.party() if not each.record.last_step]
    controls: list[Block] = []
    if heirs:
        heir = form.choice(f"heir/{member.id}", say("roster.heir", name=member.name), heirs, bare=True)
        move = partial(_hand_over, campaign, member, campaign.members[heir.value])
        confirm = say("roster.handOverConfirm", name=member.name, heir=campaign.members[heir.value].name)
        controls = [heir, form.button(f"hand-over/{member.id}", say("roster.handOver"), move, confirm=confirm)]
    return [history, Badge(say("roster.gone"), "warning"), Row(controls)]


def _hand_over(campaign: Campaign, old: Member, heir: Member) -> Done:
    """For a character whose actor was deleted and made again. The heir has taken no step, so it loses nothing."""
    kept = {name: getattr(heir.record, name) for name in ("id", "name", "tracked", "gone", "linked")}
    campaign.ledger.hand_over(old.id, heir.id)
    campaign.ledger.put_character(old.record.model_copy(update=kept | {"copy_of": None, "requests": ()}))
    campaign.reload()
    return Done(say("roster.handedOver", name=heir.name))
