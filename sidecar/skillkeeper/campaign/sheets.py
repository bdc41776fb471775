"""Landing sheet updates, and noticing when a sheet has moved away from them.

Nothing here is remembered about a difference: it is found by comparing the sheet with the ledger, so it goes away by
itself when the sheet comes right, as it does part-way through an import.
"""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Literal

from skillkeeper.campaign.campaign import Campaign
from skillkeeper.campaign.documents import Actor, Write, Writes
from skillkeeper.campaign.member import Member
from skillkeeper.campaign.recording import take_actor
from skillkeeper.errors import Stale
from skillkeeper.ledger.ledger import StoredUpdate, UpdateState
from skillkeeper.ledger.records import UpdateRecord
from skillkeeper.sheet_update import SheetUpdate
from skillkeeper.systems.adapter import Location
from skillkeeper.systems.documents import descendant, dig, new_id
from skillkeeper.text import say

Finding = Literal["landed", "due", "unwritten", "restored", "changed", "missing"]
# Foundry fills these in or rewrites them when it creates an item, so they say nothing of a person's edits.
BOOKKEEPING = {"_stats", "ownership", "sort", "folder"}


@dataclass(frozen=True)
class Comparison:
    stored: StoredUpdate
    finding: Finding
    location: Location | None = None
    found: dict[str, Any] | None = None

    @property
    def update(self) -> SheetUpdate:
        return self.stored.record.update


def compare(member: Member) -> list[Comparison]:
    """For each entry, its oldest pending update or else its watched one."""
    by_place: dict[object, Comparison] = {}
    for stored in sorted(member.updates, key=lambda each: each.seq if each.state == "pending" else 2**62 - each.seq):
        comparison = _compare(member, stored)
        by_place.setdefault(_place(comparison), comparison)
    return sorted(by_place.values(), key=lambda comparison: comparison.stored.seq)


def differences(member: Member) -> list[Comparison]:
    """Those that the GM has to decide."""
    return [each for each in compare(member) if each.finding not in ("landed", "due") and not _no_concern(each)]


def needs_settling(member: Member) -> bool:
    if member.record.gone or not member.pending:
        return False
    return any(each.stored.state == "pending" and each.finding in ("landed", "due") for each in compare(member))


def settle(campaign: Campaign, actor: Actor, ticket: str, *, read_back: bool) -> Writes:
    """Confirms what has landed, and returns what to write next. `read_back` says that the last writes were made.

    A ticket works once, since an old picture of a sheet could pass for an update that has landed, or been dropped.
    """
    if actor.uuid not in campaign.members or ticket != campaign.members[actor.uuid].ticket:
        raise Stale(say("error.staleButton"))
    member = take_actor(campaign, actor)
    member.ticket = new_id()
    if read_back:
        member.unwritten |= member.offered
    while landed := [each for each in compare(member) if each.stored.state == "pending" and each.finding == "landed"]:
        _confirm(campaign, member, landed)
    due = [each for each in compare(member) if each.finding == "due"]
    member.offered = {each.stored.seq for each in due}
    return Writes(writes=_writes(due), ticket=member.ticket)


def write_again(campaign: Campaign, member: Member, chosen: Iterable[Comparison]) -> None:
    for each in chosen:
        _store(campaign, member, each.stored, "pending", overwrite=each.found)
        member.unwritten.discard(each.stored.seq)


def keep_sheet(campaign: Campaign, member: Member, chosen: Iterable[Comparison]) -> None:
    watched = _watched_by_place(member)
    for each in chosen:
        if each.stored.state == "pending":
            _store(campaign, member, each.stored, "dropped")
        for stored in watched.get(_place(each), []):
            _store(campaign, member, stored, "landed")


def _no_concern(comparison: Comparison) -> bool:
    watched = comparison.stored.state == "watched"
    return watched and comparison.update.watch == "restored" and comparison.finding != "restored"


def _place(comparison: Comparison) -> object:
    return comparison.location or comparison.update.entry


def _watched_by_place(member: Member) -> dict[object, list[StoredUpdate]]:
    watched: dict[object, list[StoredUpdate]] = {}
    for stored in member.updates:
        if stored.state == "watched":
            watched.setdefault(_place(_compare(member, stored)), []).append(stored)
    return watched


def _confirm(campaign: Campaign, member: Member, landed: list[Comparison]) -> None:
    watched = _watched_by_place(member)
    for each in landed:
        earlier = list(each.stored.record.earlier)
        for older in watched.get(_place(each), []):
            earlier += [values for values in _old_values(older.record) if values not in earlier]
            _store(campaign, member, older, "landed")
        member.unwritten.discard(each.stored.seq)
        state: UpdateState = "landed" if each.update.watch == "never" else "watched"
        _store(campaign, member, each.stored, state, overwrite=None, earlier=tuple(earlier))


def _store(campaign: Campaign, member: Member, stored: StoredUpdate, state: UpdateState, **fields: Any) -> None:
    campaign.ledger.put_update(stored.seq, state, stored.record.model_copy(update=fields))
    member.forget_updates()


def _old_values(record: UpdateRecord) -> Iterator[dict[str, Any]]:
    yield from record.earlier
    if record.update.before is not None:
        yield record.update.before


def _compare(member: Member, stored: StoredUpdate) -> Comparison:
    record, update = stored.record, stored.record.update
    due: Finding = "unwritten" if stored.seq in member.unwritten else "due"
    if update.before is None or update.after is None:
        data = update.before or update.after or {}
        location = Location((("items", data["_id"]),))
        item = descendant(member.document, location.embedded)
        if (item is None) == (update.after is None):
            return Comparison(stored, "landed", location)
        untouched = item is None or item == record.overwrite or _agrees(data, item)
        return Comparison(stored, due if untouched and stored.state == "pending" else "changed", location, item)
    place = member.locate(update.entry) if member.bare else None
    holder = place and descendant(member.document, place.embedded)
    if place is None or holder is None:
        return Comparison(stored, "missing")
    entry = dig(holder, place.path)
    found = {path: dig(entry, path) for path in update.after}
    finding: Finding = "changed"
    # An import may leave out a zero that Skillkeeper had to write.
    if _same(found, update.after) or (stored.state == "watched" and _same(_zeroed(found), _zeroed(update.after))):
        finding = "landed"
    elif stored.state == "pending" and _same(found, record.overwrite or update.before):
        finding = due
    elif any(_same(found, values) for values in _old_values(record)):
        finding = "restored"
    return Comparison(stored, finding, place, found)


def _same(found: Mapping[str, Any], expected: Mapping[str, Any]) -> bool:
    return all(_equal(value, expected.get(path)) for path, value in found.items())


def _zeroed(values: Mapping[str, Any]) -> dict[str, Any]:
    return {path: 0 if value in (None, "") else value for path, value in values.items()}


def _equal(one: Any, other: Any) -> bool:
    """Sheets store 14 or "14" as the mood takes them."""
    return bool(one == other) or (
        isinstance(one, int | str) and isinstance(other, int | str) and f"{one}" == f"{other}"
    )


def _agrees(made: Any, found: Any) -> bool:
    """Whether an item is as it was made, judged by the fields that both have."""
    if isinstance(made, dict) and isinstance(found, dict):
        return all(_agrees(made[key], found[key]) for key in made.keys() & found.keys() - BOOKKEEPING)
    if isinstance(made, list) and isinstance(found, list):
        return len(made) == len(found) and all(map(_agrees, made, found))
    return _equal(made, found)


def _writes(due: Iterable[Comparison]) -> list[Write]:
    """One write to each document, so that an entry's fields land together and a sheet is redrawn once."""
    fields: dict[Any, dict[str, Any]] = {}
    items = []
    for each in due:
        update, location = each.update, each.location
        if update.before is None or update.after is None:
            items.append(Write(action="create" if update.after else "delete", data=update.after or update.before or {}))
        elif location:
            prefix = f"{location.path}." if location.path else ""
            fields.setdefault(location.embedded, {}).update({prefix + key: new for key, new in update.after.items()})
    return [*(Write(action="update", embedded=embedded, data=data) for embedded, data in fields.items()), *items]
