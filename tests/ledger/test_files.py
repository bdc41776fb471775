"""Durability settings, backups and migrations."""

import json
import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import PurePosixPath, PureWindowsPath

import pytest

from skillkeeper.campaign.campaign import import_campaign
from skillkeeper.campaign.store import CampaignStore
from skillkeeper.core.errors import Damaged, StorageError, Unreadable
from skillkeeper.core.frozen import replace
from skillkeeper.ledger import schema, transfer
from skillkeeper.ledger.backups import DAILY_BACKUPS
from tests.fourth_rule_set.documents import roll


@pytest.fixture
def stopped(ticks):
    """The data folder and campaign id of a sidecar that has stopped after one roll."""
    ticks.roll(roll(ticks.ada, "Climb"))
    ticks.close()
    ticks.sidecar.stop()
    return ticks.sidecar.folder, ticks.world_state["campaign"]


def ask(path, query):
    with closing(sqlite3.connect(path)) as db:
        return db.execute(query).fetchone()[0]


def test_a_commit_is_durable(stopped):
    folder, campaign = stopped
    with closing(folder.open(campaign)) as ledger:
        db = ledger._db  # The setting belongs to the connection, so no other can see it.
        assert [db.execute(f"PRAGMA {name}").fetchone()[0] for name in ("journal_mode", "synchronous")] == ["wal", 2]


def test_stopping_makes_a_backup_and_old_ones_rotate_out(stopped):
    folder, campaign = stopped
    (today,) = folder.backups(campaign)
    assert (today.rolls, today.steps, today.sessions, today.last_step) == (1, 0, 0, None)
    for day in range(1, 21):
        old = shutil.copy(today.path, today.path.with_name(f"{campaign}.2020-01-{day:02}.sqlite"))
        os.utime(old, (day * 86400, day * 86400))
    newest = folder.back_up(campaign)
    kept = folder.backups(campaign)
    assert (len(kept), kept[0].path, kept[-1].name) == (DAILY_BACKUPS, newest, f"{campaign}.2020-01-08.sqlite")


def test_a_backup_is_made_once_play_has_gone_quiet(stopped, monkeypatch):
    folder, campaign_id = stopped
    store = CampaignStore(folder)
    campaign = store.get(campaign_id)
    with campaign.transaction():
        campaign.save(replace(campaign.record, title="Later"))
    store.back_up_if_quiet(campaign_id)
    assert campaign.written_at is not None
    monkeypatch.setattr("skillkeeper.campaign.store.QUIET_SECONDS_BEFORE_BACKUP", 0)
    store.back_up_if_quiet(campaign_id)
    assert campaign.written_at is None
    store.close()
    assert "Later" in ask(folder.backups(campaign_id)[0].path, "SELECT record FROM campaign")


def test_a_backup_that_a_crash_prevented_is_made_at_the_next_start(stopped):
    folder, campaign = stopped
    assert not folder.needs_backup(campaign)
    folder.backups(campaign)[0].path.unlink()
    with closing(CampaignStore(folder)) as store:
        store.start()
    assert len(folder.backups(campaign)) == 1


def test_a_damaged_ledger_never_replaces_a_good_backup(stopped):
    folder, campaign = stopped
    whole = folder.path(campaign).read_bytes()
    folder.path(campaign).write_bytes(whole[:8192] + bytes(len(whole) - 8192))
    with pytest.raises(Damaged):
        folder.back_up(campaign)
    assert ask(folder.backups(campaign)[0].path, "PRAGMA integrity_check") == "ok"


def test_a_migration_is_backed_up_first_and_an_older_export_still_imports(stopped, monkeypatch):
    folder, campaign = stopped
    version = len(schema.MIGRATIONS)
    with folder.reading(campaign) as ledger:
        exported = "".join(ledger.export()).encode()
    monkeypatch.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, "ALTER TABLE rolls ADD COLUMN later TEXT;"])
    folder.open(campaign).close()
    assert ask(folder.path(campaign), "SELECT count(*) FROM rolls WHERE later IS NULL") == 1
    (before,) = (folder.root / "backups").glob(f"{campaign}.format-{version}-*.sqlite")
    assert ask(before, "PRAGMA user_version") == version
    assert transfer.load(exported, "old.json").execute("SELECT later FROM rolls").fetchall() == [(None,)]


def test_a_migration_that_fails_changes_nothing(stopped, monkeypatch):
    folder, campaign = stopped
    monkeypatch.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, "DELETE FROM rolls; SELECT * FROM nowhere;"])
    with pytest.raises(StorageError):
        folder.open(campaign)
    assert ask(folder.path(campaign), "SELECT count(*) FROM rolls") == 1


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda document: document.pop("rolls"), "its “rolls” part"),
        (lambda document: document["rolls"][0].update(revision="soon"), "its “rolls” part"),
        (lambda document: document["rolls"][0].update(character="Actor.nobody"), "its “rolls” part"),
        (lambda document: document["rolls"][0].update(step=7), "its “rolls” part"),
        (lambda document: document["campaign"][0]["record"].update(id="../elsewhere"), "its “campaign” part"),
        (lambda document: document["campaign"][0]["record"].update(settings={"gains": "x"}), "Settings.*gains"),
        (lambda document: document["characters"][0]["record"].update(balance={"checks": "x"}), "Balance.*checks"),
        (lambda document: document["campaign"].clear(), "not a campaign that was downloaded"),
        (lambda document: document.update(version=99), "newer version"),
    ],
)
def test_a_damaged_export_is_refused_with_the_cause(stopped, spoil, cause):
    folder, campaign = stopped
    with folder.reading(campaign) as ledger:
        document = json.loads("".join(ledger.export()))
    spoil(document)
    with pytest.raises(Unreadable, match=cause):
        import_campaign(json.dumps(document).encode(), "x.json")


@pytest.mark.parametrize(
    ("path", "uri"),
    [
        (PureWindowsPath(r"\\nas\games\my data\a.sqlite"), "file:////nas/games/my%20data/a.sqlite"),
        (PureWindowsPath(r"C:\Users\Zoë\a.sqlite"), "file:///C:/Users/Zo%C3%AB/a.sqlite"),
        (PurePosixPath("/home/what?#100%/a.sqlite"), "file:///home/what%3F%23100%25/a.sqlite"),
    ],
)
def test_a_ledgers_uri_has_no_authority_and_escapes_its_path(path, uri):
    assert schema.file_uri(path) == uri
