"""Every cell of the table of a sheet update's life."""

import pytest

from skillkeeper.campaign.update_states import SheetUpdates, UpdateEvent, UpdateState
from skillkeeper.core.sheet_update import SheetUpdate
from skillkeeper.ledger.ledger import Ledger
from skillkeeper.ledger.records import CampaignRecord, CharacterRecord, StepRecord, UpdateRecord
from tests.support.cells import cells

# A row for each event, and a column for the state that it finds. A dash is a fault in the caller.
TABLE = """
                   PENDING  SENT       UNWRITTEN  WATCHED  LANDED   DROPPED
SEND               SENT     -          -          -        -        -
WRITE_MADE         -        UNWRITTEN  -          -        -        -
WRITE_SKIPPED      -        PENDING    -          -        -        -
CONFIRM            LANDED   -          LANDED     -        -        -
CONFIRM_AND_WATCH  WATCHED  -          WATCHED    -        -        -
SUPERSEDE          -        -          -          LANDED   -        -
NEW_LEASE          -        PENDING    PENDING    -        -        -
WRITE_AGAIN        PENDING  PENDING    PENDING    PENDING  -        -
KEEP_SHEET         DROPPED  DROPPED    DROPPED    LANDED   -        -
UNDO               DROPPED  DROPPED    DROPPED    LANDED   LANDED   -
REPLAY             PENDING  PENDING    PENDING    PENDING  PENDING  -
TAKE_AS_WRITTEN    LANDED   LANDED     LANDED     LANDED   LANDED   -
WATCH_AGAIN        -        -          -          -        WATCHED  -
"""
WAYS_IN = {
    "PENDING": [],
    "SENT": ["SEND"],
    "UNWRITTEN": ["SEND", "WRITE_MADE"],
    "WATCHED": ["CONFIRM_AND_WATCH"],
    "LANDED": ["CONFIRM"],
    "DROPPED": ["KEEP_SHEET"],
}
AFTER_A_RESTART = {"SENT": "PENDING", "UNWRITTEN": "PENDING"}
CELLS = cells(TABLE)


def test_the_table_has_every_state_and_event():
    assert {cell[:2] for cell in CELLS} == {(event.name, state.name) for event in UpdateEvent for state in UpdateState}


@pytest.mark.parametrize(("event", "state", "expected"), CELLS)
def test_cell(event, state, expected):
    ledger = Ledger.new_in_memory(CampaignRecord(id="c" * 16, world="w", title="W", rule_set="ticks"))
    ledger.put_character(CharacterRecord(id="ada", name="Ada"), {})
    step = ledger.add_step(StepRecord(id="s", kind="k", title="", at=0, by=""), [], preview=None, search="")
    updates = SheetUpdates(ledger, "ada")
    update = SheetUpdate(entry=("climb",), label="Climb", before={"chance": 1}, after={"chance": 2})
    updates.add(step, [UpdateRecord(update=update)])

    def stored():
        return ledger.updates_of(step)[0]

    for earlier in WAYS_IN[state]:
        updates.move(stored(), UpdateEvent[earlier])
    if expected is None:
        with pytest.raises(ValueError, match="cannot take"):
            updates.move(stored(), UpdateEvent[event])
    else:
        updates.move(stored(), UpdateEvent[event])
    now = expected or state
    assert updates.state_of(stored()).name == now
    assert SheetUpdates(ledger, "ada").state_of(stored()).name == AFTER_A_RESTART.get(now, now)
