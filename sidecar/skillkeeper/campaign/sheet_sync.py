"""Landing sheet updates: the tab shows a sheet, writes what it is told to, and shows the sheet again."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from skillkeeper.campaign.actors import take_actor
from skillkeeper.campaign.campaign import Campaign
from skillkeeper.campaign.differences import Comparison, compare, old_values, watched_by_place
from skillkeeper.campaign.member import Member
from skillkeeper.campaign.update_states import UpdateEvent
from skillkeeper.campaign.world_data import Actor
from skillkeeper.core.adapter import Embedded
from skillkeeper.core.documents import Document, new_id
from skillkeeper.core.errors import Stale
from skillkeeper.core.frozen import replace
from skillkeeper.core.text import say


@dataclass(frozen=True)
class Write:
    """One call for the module to make, on the document that `embedded` leads to from the actor."""

    action: Literal["update", "create", "delete"]
    embedded: Embedded
    data: Document


@dataclass(frozen=True)
class Writes:
    writes: list[Write]
    ticket: str  # For the next sync.


def needs_sync(member: Member) -> bool:
    if member.record.gone or not member.updates.any_waiting:
        return False
    return any(found.stored.state == "pending" and found.finding in ("landed", "due") for found in compare(member))


def sync_sheet(campaign: Campaign, actor: Actor, ticket: str, *, read_back: bool) -> Writes:
    """Confirms what has landed, and returns what to write next. `read_back` says that the last writes were made.

    A ticket works once, since an old picture of a sheet could pass for an update that has landed, or been dropped.
    """
    if actor.uuid not in campaign.members or ticket != campaign.members[actor.uuid].ticket:
        raise Stale(say("error.staleButton"))
    member = take_actor(campaign, actor)
    member.ticket = new_id()
    member.updates.move_all(UpdateEvent.WRITE_MADE if read_back else UpdateEvent.WRITE_SKIPPED)
    while landed := [
        found for found in compare(member) if found.stored.state == "pending" and found.finding == "landed"
    ]:
        _confirm(member, landed)
    due = [found for found in compare(member) if found.finding == "due"]
    for found in due:
        running = member.game.adapter.holds_running_totals(found.update)
        sent = replace(found.stored.record, overwrite=found.found) if running else None
        member.updates.move(found.stored, UpdateEvent.SEND, sent)
    return Writes(_writes(due), member.ticket)


def _confirm(member: Member, landed: list[Comparison]) -> None:
    watched = watched_by_place(member)
    for found in landed:
        record, watches = found.stored.record, found.update.watch != "never"
        earlier = list(record.earlier)
        for older in watched.get(found.place, []):
            if watches or older.finding != "landed":
                earlier += [values for values in old_values(older.stored.record) if values not in earlier]
                member.updates.move(older.stored, UpdateEvent.SUPERSEDE)
        # Running totals keep theirs, which tells whether a restored world has them.
        overwrite = record.overwrite if member.game.adapter.holds_running_totals(found.update) else None
        event = UpdateEvent.CONFIRM_AND_WATCH if watches else UpdateEvent.CONFIRM
        member.updates.move(found.stored, event, replace(record, overwrite=overwrite, earlier=tuple(earlier)))


def _writes(due: Iterable[Comparison]) -> list[Write]:
    """One write to each document, so that an entry's fields land together and a sheet is redrawn once."""
    fields: dict[Embedded, Document] = {}
    items = []
    for found in due:
        update, location = found.update, found.location
        if update.before is None or update.after is None:
            items.append(Write("create" if update.after else "delete", (), update.after or update.before or {}))
        elif location:
            prefix = f"{location.path}." if location.path else ""
            fields.setdefault(location.embedded, {}).update({prefix + key: new for key, new in found.wanted.items()})
    return [*(Write("update", embedded, data) for embedded, data in fields.items()), *items]
