"""A campaign's uses and steps as one table, for a spreadsheet."""

from collections.abc import Iterator
from datetime import datetime
from itertools import chain

from skillkeeper.campaign.campaign import Campaign
from skillkeeper.core.english import english
from skillkeeper.core.spreadsheet import write_csv
from skillkeeper.ledger.history import Search
from skillkeeper.ledger.ledger import Ledger
from skillkeeper.ledger.records import RollRecord, SpentUse

HEADER = ("When", "Kind", "Character", "By", "Entry", "Result", "Before", "After", "Counts", "Detail")
Row = tuple[int, str, str, str, str, str, str, str, str, str]


def history_csv(campaign: Campaign) -> bytes:
    rows = sorted([*_use_rows(campaign), *_step_rows(campaign.ledger)], key=lambda row: row[0])
    dated = ((f"{datetime.fromtimestamp(at / 1000):%Y-%m-%d %H:%M:%S}", *rest) for at, *rest in rows)
    return write_csv(chain([HEADER], dated))


def _use_rows(campaign: Campaign) -> Iterator[Row]:
    for stored, state in campaign.ledger.history.spent_uses(Search(public=False)):
        yield _use_row(campaign.members[stored.character].name, stored.record, state)
    for member in campaign.members.values():
        for use in member.uses():
            yield _use_row(member.name, use.rolls[0], use.as_spent())


def _use_row(name: str, roll: RollRecord, state: SpentUse) -> Row:
    result = " ".join(filter(None, (state.outcome, english(state.detail), *state.tags)))
    counts = "yes" if state.counts else "no"
    detail = " ".join(filter(None, (english(state.reason), state.note)))
    return roll.rolled_at, "Use", name, roll.by, state.skill, result, "", "", counts, detail


def _step_rows(ledger: Ledger) -> Iterator[Row]:
    for step in ledger.history.all_steps():
        record, stands = step.record, "no" if step.undone else "yes"
        title, names = english(record.title), {delta.character: delta.name for delta in record.shares}
        dice = " ".join(f"d{sides}:{face}" for sides, face in record.dice)
        yield record.at, title, "", record.by, english(record.summary), dice, "", "", stands, record.note
        for character, entry in ledger.history_of(step.seq):
            label, before, after = map(english, (entry.label, entry.before, entry.after))
            counts = "no" if character in record.undone_for else stands
            yield record.at, title, names[character], record.by, label, "", before, after, counts, ""
