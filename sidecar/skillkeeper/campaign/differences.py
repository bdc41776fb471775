"""Comparing a sheet with its updates.

Nothing is remembered about a difference: it is found afresh each time, so it goes away by itself when the sheet comes
right, as it does part-way through an import.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Literal

from skillkeeper.campaign import running_totals
from skillkeeper.campaign.member import Member
from skillkeeper.campaign.update_states import UpdateState
from skillkeeper.core.adapter import Location
from skillkeeper.core.documents import Document, descendant, dig
from skillkeeper.core.frozen import digest
from skillkeeper.core.sheet_update import SheetUpdate
from skillkeeper.ledger.records import UpdateRecord
from skillkeeper.ledger.rows import StoredUpdate

Finding = Literal["landed", "due", "unwritten", "restored", "changed", "missing"]
# Foundry fills these in or rewrites them when it creates an item, so they say nothing of a person's edits.
BOOKKEEPING = {"_stats", "ownership", "sort", "folder"}


@dataclass(frozen=True)
class Comparison:
    stored: StoredUpdate
    finding: Finding
    location: Location | None = None
    found: Document | None = None
    wanted: Document = field(default_factory=dict)  # The fields that were compared, as they should be.

    @property
    def update(self) -> SheetUpdate:
        return self.stored.record.update

    @property
    def place(self) -> object:
        """The same for two updates to one entry."""
        return self.location or self.update.entry


def compare(member: Member) -> list[Comparison]:
    """For each entry, its oldest waiting update or else its newest watched one."""
    waiting = [update for update in member.updates.live if update.state == "pending"]
    watched = [update for update in reversed(member.updates.live) if update.state == "watched"]
    by_place: dict[object, Comparison] = {}
    for stored in (*waiting, *watched):
        comparison = compare_update(member, stored)
        by_place.setdefault(comparison.place, comparison)
    return sorted(by_place.values(), key=lambda comparison: comparison.stored.seq)


def differences(member: Member) -> list[Comparison]:
    """Those that the GM has to decide."""
    return [comparison for comparison in compare(member) if _needs_the_gm(comparison)]


def differences_digest(shown: Iterable[Comparison]) -> str:
    """So that a value which has moved again since the GM saw it is not written over."""
    return digest([(comparison.stored.seq, comparison.found) for comparison in shown])


def watched_by_place(member: Member) -> dict[object, list[Comparison]]:
    watched: dict[object, list[Comparison]] = {}
    for stored in member.updates.live:
        if stored.state == "watched":
            comparison = compare_update(member, stored)
            watched.setdefault(comparison.place, []).append(comparison)
    return watched


def _needs_the_gm(comparison: Comparison) -> bool:
    if comparison.stored.state == "watched" and comparison.update.watch == "restored":
        return comparison.finding == "restored"
    return comparison.finding not in ("landed", "due")


def old_values(record: UpdateRecord) -> Iterator[Document]:
    yield from record.earlier
    if record.update.before is not None:
        yield record.update.before


def compare_update(member: Member, stored: StoredUpdate) -> Comparison:
    record, update = stored.record, stored.record.update
    due: Finding = "unwritten" if member.updates.state_of(stored) is UpdateState.UNWRITTEN else "due"
    if update.before is None or update.after is None:
        data = update.before or update.after or {}
        location = Location((("items", data["_id"]),))
        item = descendant(member.document, location.embedded)
        if (item is None) == (update.after is None):
            return Comparison(stored, "landed", location)
        untouched = item is None or item == record.overwrite or _agrees(data, item)
        return Comparison(stored, due if untouched and stored.state == "pending" else "changed", location, item)
    adapter = member.game.adapter
    compared = adapter.watched_fields(update) if stored.state == "watched" else update.after
    place = member.locate(update.entry)
    holder = place and descendant(member.document, place.embedded)
    if place is None or holder is None:
        return Comparison(stored, "missing" if compared else "landed", wanted=update.after)
    entry = dig(holder, place.path)
    found = {path: dig(entry, path) for path in update.after}
    if stored.state == "pending" and adapter.holds_running_totals(update):
        progress = running_totals.progress(update, record.overwrite, found)
        return Comparison(
            stored, due if progress == "due" else progress, place, found, running_totals.shifted(update, found)
        )
    shown = {path: found[path] for path in compared}
    finding: Finding = "changed"
    # An import may leave out a zero that Skillkeeper had to write.
    if _same(shown, update.after) or (stored.state == "watched" and _same(_zeroed(shown), _zeroed(update.after))):
        finding = "landed"
    elif stored.state == "pending" and _same(found, record.overwrite or update.before):
        finding = due
    elif any(_same(_zeroed(shown), _zeroed(values)) for values in old_values(record)):
        finding = "restored"
    return Comparison(stored, finding, place, found, {path: update.after[path] for path in compared})


def _same(found: Document, expected: Document) -> bool:
    return all(_equal(value, expected.get(path)) for path, value in found.items())


def _zeroed(values: Document) -> Document:
    return {path: 0 if value in (None, "") else value for path, value in values.items()}


def _equal(one: object, other: object) -> bool:
    """Sheets store 14 or "14" as the mood takes them."""
    return bool(one == other) or (
        isinstance(one, int | str) and isinstance(other, int | str) and f"{one}" == f"{other}"
    )


def _agrees(made: object, found: object) -> bool:
    """Whether an item is as it was made, judged by the fields that both have."""
    if isinstance(made, dict) and isinstance(found, dict):
        return all(_agrees(made[key], found[key]) for key in made.keys() & found.keys() - BOOKKEEPING)
    if isinstance(made, list) and isinstance(found, list):
        return len(made) == len(found) and all(map(_agrees, made, found))
    return _equal(made, found)
