"""Which backups are kept, which are offered, and what the GM hears of one that fails."""

import os
import shutil
import time
from contextlib import closing
from datetime import datetime, timedelta

import msgpack
import pytest

from skillkeeper.campaign.store import CampaignStore
from skillkeeper.core.errors import Refusal
from skillkeeper.ledger import backups
from skillkeeper.ledger.ledger import Ledger
from tests.fourth_rule_set.documents import roll
from tests.support.waiting import eventually

YEAR = 365 * 86400


@pytest.fixture
def played(ticks):
    """A stopped sidecar's folder and campaign id, with one backup of two rolls."""
    for _ in range(2):
        ticks.roll(roll(ticks.ada, "Climb"))
    ticks.close()
    ticks.sidecar.stop()
    return ticks.sidecar.folder, ticks.world_state["campaign"]


@pytest.fixture
def move_clock(monkeypatch):
    """Sets by how many days the clock that names backups is ahead."""

    class Clock(datetime):
        ahead = timedelta()

        @classmethod
        def now(cls):
            return datetime.now() + cls.ahead

    monkeypatch.setattr(backups, "datetime", Clock)
    return lambda days: setattr(Clock, "ahead", timedelta(days))


def rolls_in(folder, campaign):
    return [backup.rolls for backup in folder.backups(campaign)]


def install_empty_ledger(folder, campaign):
    with folder.reading(campaign) as ledger:
        record = ledger.campaign()
    with closing(Ledger.new_in_memory(record)) as empty:
        folder.install(campaign, empty)


def test_the_last_backup_before_a_recovery_outlives_every_later_one(played, move_clock):
    folder, campaign = played
    (good,) = folder.backups(campaign)
    folder.path(campaign).unlink()
    with Ledger.reading(good.path) as ledger, closing(Ledger.new_in_memory(ledger.campaign())) as empty:
        folder.install(campaign, empty)
    for day in range(20):
        move_clock(day)
        folder.back_up(campaign)
    assert rolls_in(folder, campaign) == [0] * backups.DAILY_BACKUPS + [2]


def test_a_ledger_that_is_replaced_can_be_had_back(played):
    folder, campaign = played
    folder.backups(campaign)[0].path.unlink()
    install_empty_ledger(folder, campaign)
    install_empty_ledger(folder, campaign)
    assert rolls_in(folder, campaign) == [0, 2]
    with closing(CampaignStore(folder)) as store:
        restored = store.install(campaign, store.read_backup(campaign, store.backups(campaign)[1].name))
        assert restored.ledger.roll_count() == 2


def test_one_evening_leaves_one_daily_backup(played):
    folder, campaign = played
    newest = [folder.back_up(campaign) for _ in range(3)][-1]
    assert [backup.path for backup in folder.backups(campaign)] == [newest]


def test_a_backup_that_the_gm_asked_for_is_never_replaced(ticks, move_clock):
    folder, campaign = ticks.sidecar.folder, ticks.world_state["campaign"]
    for _ in range(2):
        ticks.roll(roll(ticks.ada, "Climb"))
        before = len(folder.backups(campaign))
        ticks.press("upkeep", "back-up")
        eventually(lambda before=before: len(folder.backups(campaign)) > before)
    ticks.roll(roll(ticks.ada, "Climb"))
    ticks.sidecar.stop()
    for day in range(20):
        move_clock(day)
        folder.back_up(campaign)
    assert rolls_in(folder, campaign) == [3] * backups.DAILY_BACKUPS + [2, 1]


def test_backups_made_while_the_clock_was_ahead_do_not_stay_newest(played, move_clock):
    folder, campaign = played
    for day in range(365, 380):
        move_clock(day)
        folder.back_up(campaign)
    move_clock(0)
    newest = folder.back_up(campaign)
    kept = folder.backups(campaign)
    assert (kept[0].path, len(kept)) == (newest, backups.DAILY_BACKUPS)


def test_the_first_releases_backups_are_found_and_those_from_the_future_come_last(played):
    folder, campaign = played
    (made,) = folder.backups(campaign)
    ages = {"replaced-2024-03-02-101500-123456": 100, "2024-03-01": 200, "format-1": 300, "2099-01-01": -YEAR}
    for label, age in ages.items():
        copy = shutil.copy(made.path, made.path.with_name(f"{campaign}.{label}.sqlite"))
        os.utime(copy, (time.time() - age,) * 2)
    assert [backup.name for backup in folder.backups(campaign)[1:]] == [f"{campaign}.{label}.sqlite" for label in ages]
    assert folder.backups(campaign)[0] == made


@pytest.mark.parametrize(
    "spoil",
    [
        lambda whole: b"",
        lambda whole: whole[: len(whole) // 2],
        lambda whole: b"Not a database" * 100,
        lambda whole: whole.replace(b'"rule_set"', b'"rule_xyz"'),
    ],
    ids=["empty", "cut short", "overwritten", "a record that cannot be read"],
)
def test_a_damaged_backup_is_passed_over_and_left_alone(played, spoil):
    folder, campaign = played
    (good,) = folder.backups(campaign)
    newest = folder.back_up(campaign, keep=True)
    assert len(folder.backups(campaign)) == 2
    damaged = spoil(newest.read_bytes())
    newest.write_bytes(damaged)
    with closing(CampaignStore(folder)) as store:
        assert store.backups(campaign) == [good]
        with pytest.raises(Refusal, match="gone or damaged"):
            store.read_backup(campaign, newest.name)
    folder.back_up(campaign)
    assert newest.read_bytes() == damaged


def test_a_failed_backup_is_shown_to_the_gm_until_one_succeeds(ticks):
    place = ticks.sidecar.data_dir / "backups"
    place.rmdir()
    place.touch()
    ticks.wire.call("command", command=ticks.page("upkeep").command("back-up", None), **ticks.sender())
    assert ticks.wire.events[-1:] == ["changed"] or msgpack.unpackb(ticks.wire.socket.recv(20)) == {"event": "changed"}
    for page in ("party", "upkeep"):
        eventually(lambda page=page: "The last backup could not be made (File exists)" in ticks.page(page).text)
    place.unlink()
    ticks.press("party", "new-backup")
    eventually(lambda: "could not be made" not in ticks.page("party").text)
    assert "The newest backup is" in ticks.page("upkeep").text
