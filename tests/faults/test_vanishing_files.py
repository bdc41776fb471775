"""Files of the data folder that are deleted, replaced or damaged, mostly while the sidecar runs."""

import os
import re
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from skillkeeper.core.errors import FolderInUse
from skillkeeper.ledger.folder import DataFolder
from tests.fourth_rule_set.documents import roll
from tests.support.games import GAMES, start
from tests.support.pages import Refused
from tests.support.process import SidecarProcess
from tests.support.table import Table
from tests.support.waiting import eventually


def ledger_path(table):
    return DataFolder(table.sidecar.data_dir).path(table.world_state["campaign"])


def rolls_on_disk(table):
    with DataFolder(table.sidecar.data_dir).reading(table.world_state["campaign"]) as ledger:
        return ledger.roll_count()


def swap_folder_for_a_copy(path):
    root = path.parents[1]
    shutil.copytree(root.rename(root.with_name("moved")), root)


MISHAPS = {
    "the folder deleted": lambda path: shutil.rmtree(path.parents[1]),
    "the folder moved": lambda path: path.parents[1].rename(path.parents[2] / "moved"),
    "the folder swapped for a copy": swap_folder_for_a_copy,
    "the ledger deleted": Path.unlink,
    "its log deleted": lambda path: Path(f"{path}-wal").unlink(),
}


@pytest.mark.parametrize("mishap", MISHAPS)
def test_no_roll_is_acknowledged_until_the_ledger_is_back_and_none_is_lost(ticks, mishap):
    for _ in range(3):
        ticks.roll(roll(ticks.ada, "Climb"))
    ticks.messages.clear()
    MISHAPS[mishap](ledger_path(ticks))
    with pytest.raises(Refused, match="deleted, moved or replaced"):
        ticks.roll(roll(ticks.ada, "Climb"))
    assert rolls_on_disk(ticks) == 3
    assert ticks.connect() == "open"
    assert "has written it again in full" in ticks.page("party").text
    with pytest.raises(FolderInUse), DataFolder(ticks.sidecar.data_dir).locked():
        pass
    ticks.sidecar.stop()
    ticks.sidecar.start()
    ticks.messages.clear()
    assert (ticks.connect(), len(ticks.use_rows())) == ("open", 4)


def test_a_file_put_in_the_open_ledgers_place_is_kept_as_it_was(ticks):
    folder, campaign = ticks.sidecar.folder, ticks.world_state["campaign"]
    ticks.roll(roll(ticks.ada, "Climb"))
    older = folder.back_up(campaign, keep=True)
    ticks.roll(roll(ticks.ada, "Climb"))
    older.replace(ledger_path(ticks))
    with pytest.raises(Refused):
        ticks.roll(roll(ticks.ada, "Climb"))
    assert rolls_on_disk(ticks) == 2
    assert [backup.rolls for backup in folder.backups(campaign) if "replaced" in backup.name] == [1]


def test_a_ledger_cut_short_takes_no_more_rolls(ticks):
    os.truncate(ledger_path(ticks), 100)
    with pytest.raises(Refused):
        ticks.roll(roll(ticks.ada, "Climb"))


def test_a_deleted_ledger_is_put_back_with_nobody_playing(ticks, monkeypatch):
    ticks.sidecar.stop()
    monkeypatch.setattr("skillkeeper.server.sidecar.SECONDS_BETWEEN_FILE_CHECKS", 0.02)
    ticks.sidecar.start()
    ticks.connect()
    ticks.roll(roll(ticks.ada, "Climb"))
    ledger_path(ticks).unlink()
    eventually(ledger_path(ticks).exists)
    assert rolls_on_disk(ticks) == 1


def test_a_ledger_is_held_until_its_folder_can_be_made_again(ticks):
    ticks.roll(roll(ticks.ada, "Climb"))
    ticks.messages.clear()
    place = ledger_path(ticks).parent
    shutil.rmtree(place)
    place.touch()
    with pytest.raises(Refused):
        ticks.roll(roll(ticks.ada, "Climb"))
    assert ticks.connect() == "unusable"
    assert "Leave the Skillkeeper app running" in ticks.page("party").text
    place.unlink()
    assert (ticks.connect(), rolls_on_disk(ticks)) == ("open", 2)


@pytest.fixture
def served(tmp_path, monkeypatch):
    """A sidecar in a process of its own, which has taken one roll."""
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    with SidecarProcess(tmp_path / "data") as sidecar:
        table = Table(sidecar)
        (hero, _), rng = start(table, GAMES[0])
        table.roll(GAMES[0].roll(rng, hero))
        table.messages.clear()
        yield table
        table.close()


def test_stopping_just_after_the_folder_is_deleted_saves_everything(served):
    shutil.rmtree(served.sidecar.data_dir)
    assert served.sidecar.stop() == 0
    assert served.sidecar.output[-1].endswith("Everything is saved.\n")
    served.sidecar.start()
    assert (served.connect(), rolls_on_disk(served)) == ("open", 1)


def test_stopping_with_no_folder_to_write_to_says_where_the_campaign_is(served):
    root = served.sidecar.data_dir
    shutil.rmtree(root)
    root.touch()
    assert served.sidecar.stop() == 1
    copy = re.search(r"not everything is saved.* the temporary file (\S+)\. ", served.sidecar.output[-1])[1]
    root.unlink()
    DataFolder(root).prepare()
    shutil.move(copy, ledger_path(served))
    assert rolls_on_disk(served) == 1


def test_stopping_says_that_the_last_backup_failed(served):
    place = served.sidecar.data_dir / "backups"
    place.rmdir()
    place.touch()
    served.sidecar.stop()
    assert served.sidecar.output[-1].startswith("Skillkeeper has stopped. The last backup could not be made")


@pytest.mark.parametrize("running", [False, True])
@pytest.mark.parametrize("length", [0, 50, 5000])
def test_pairings_that_are_cut_short_cost_only_a_new_pairing(ticks, length, running):
    ticks.roll(roll(ticks.ada, "Climb"))
    ticks.messages.clear()
    if not running:
        ticks.sidecar.stop()
    os.truncate(ticks.sidecar.data_dir / "pairings.sqlite", length)
    if not running:
        ticks.sidecar.start()
    assert (ticks.pair(), len(ticks.use_rows())) == ("open", 1)


def test_a_damaged_lock_file_does_not_stop_a_start(ticks):
    ticks.sidecar.stop()
    (ticks.sidecar.data_dir / "lock").write_text("Not a database" * 100)
    ticks.sidecar.start()
    assert ticks.connect() == "open"


def test_damage_that_a_backup_finds_stops_the_recording(ticks, monkeypatch):
    ticks.sidecar.stop()
    monkeypatch.setattr("skillkeeper.server.sidecar.SECONDS_BETWEEN_FILE_CHECKS", 0.02)
    ticks.sidecar.start()
    ticks.connect()
    back_up = ticks.page("upkeep").command("back-up", None)
    with closing(sqlite3.connect(ledger_path(ticks))) as db, db:
        db.execute("UPDATE characters SET record = '{'")
    ticks.send(back_up, apply=False)

    def status():
        # A greeting alone, since the damage may be found between any two requests of a whole connection.
        with closing(ticks.dial()) as wire:
            return ticks.hello(wire)["status"]

    eventually(lambda: status() == "damaged")
    assert ticks.connect() == "damaged"
    assert "is damaged" in ticks.page("party").text
