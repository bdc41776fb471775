"""Every remedy, sent in every status of a world against its ledger."""

import sqlite3
from contextlib import closing
from datetime import date

import pytest

from skillkeeper.campaign.commands.base import RecoveryCommand
from skillkeeper.campaign.commands.dispatcher import SHARED_COMMANDS
from skillkeeper.campaign.world_status import REMEDIES, Remedy, WorldStatus
from skillkeeper.ledger.ledger import Ledger
from tests.campaign.test_out_of_step import ledger_path, raise_climb, while_stopped
from tests.support.cells import cells
from tests.support.documents import upload
from tests.support.pages import Refused

# The status that follows. A dash is refused, and changes nothing.
CELLS = cells("""
                     open  new   missing  damaged  unusable  copied  other_address  ledger_behind  world_behind
START                -     open  -        -        -         -       -              -              -
RESTORE_BACKUP       -     -     open     open     -         -       -              open           -
IMPORT_EXPORT        -     -     open     open     -         -       -              open           -
REBUILD_FROM_SHEETS  -     -     open     open     -         -       -              open           -
MOVE                 -     -     -        -        -         open    -              -              -
BRANCH               -     -     -        -        -         open    open           -              -
ADD_ADDRESS          -     -     -        -        -         -       open           -              -
CARRY_ON             -     -     -        -        -         -       -              open           -
REPLAY               -     -     -        -        -         -       -              -              open
REWIND               -     -     -        -        -         -       -              -              open
""")
COMMANDS = {model.remedy.name: model.__name__ for model in SHARED_COMMANDS if issubclass(model, RecoveryCommand)}


def bring_about(status, table, older_export):
    """From a campaign that has taken one step, and has a backup of that."""
    path = ledger_path(table)

    def from_a_newer_version():
        with closing(sqlite3.connect(path)) as db:
            db.execute("PRAGMA user_version = 99")

    spoil = {
        "new": path.unlink,
        "missing": path.unlink,
        "damaged": lambda: path.write_bytes(b"no ledger" * 999),
        "ledger_behind": lambda: table.sidecar.folder.install(path.stem, Ledger.from_export(older_export, "")),
        "unusable": from_a_newer_version,
    }
    while_stopped(table, spoil.get(status, lambda: None))
    if status == "new":
        table.world_state |= {"ruleSet": None, "lastStep": None, "lastRoll": None}
    elif status == "copied":
        table.world = "a-copy"
    elif status == "other_address":
        table.origin = "http://localhost:30001"
        table.pair()
    elif status == "world_behind":
        table.world_state["lastStep"] = None
    assert table.connect() == status


def test_the_table_has_every_status_and_remedy():
    assert {cell[:2] for cell in CELLS} == {(remedy.name, status.value) for remedy in Remedy for status in WorldStatus}


@pytest.mark.parametrize(("remedy", "status", "expected"), CELLS)
def test_cell(ticks, dice, remedy, status, expected):
    older_export = ticks.press("upkeep", "export")["content"]
    raise_climb(ticks, dice)
    exported = ticks.press("upkeep", "export")["content"]
    bring_about(status, ticks, older_export)
    backups = ticks.sidecar.folder.backups(ticks.world_state["campaign"])
    fields = {
        "START": {"rule_set": "ticks", "count_from": str(date(2020, 1, 1))},
        "RESTORE_BACKUP": {"backup": max(backups, key=lambda backup: backup.steps).name},
        "IMPORT_EXPORT": {"file": upload("campaign.json", exported)},
    }
    command = {"type": COMMANDS[remedy]} | fields.get(remedy, {})
    if expected is None:
        with pytest.raises(Refused, match="nothing was done"):
            ticks.send(command)
    else:
        ticks.send(command)
        assert ticks.status in REMEDIES[WorldStatus(status)][Remedy[remedy]]
    assert ticks.connect() == (expected or status)
