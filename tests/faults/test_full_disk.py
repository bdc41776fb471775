import resource

import pytest

from skillkeeper.ledger import schema
from tests.support.games import GAMES, start
from tests.support.pages import Refused
from tests.support.process import SidecarProcess
from tests.support.table import Table


def roll_until_refused(table, game, hero, rng):
    for acknowledged in range(2000):
        try:
            table.roll(game.roll(rng, hero))
        except Refused as refused:
            return acknowledged, refused
    raise AssertionError("The disk never filled up")


def count_of_uses(table):
    return len(table.press("upkeep", "export-history")["content"].splitlines()) - 1


@pytest.mark.parametrize("game", GAMES)
def test_a_full_disk_gives_a_clear_error_no_acknowledgement_and_a_ledger_that_opens(table, game, monkeypatch):
    make_durable = schema.make_durable

    def with_little_room(db):
        make_durable(db)
        db.execute("PRAGMA max_page_count = 40")  # SQLite then answers as it does to a full disk.

    with monkeypatch.context() as patch:
        patch.setattr(schema, "make_durable", with_little_room)
        (hero, _), rng = start(table, game)
    acknowledged, refused = roll_until_refused(table, game, hero, rng)
    assert "is full, so nothing was saved" in str(refused)
    assert count_of_uses(table) == acknowledged
    with pytest.raises(Refused, match="is full"):
        table.step(game.STEP)
    table.write_pending()
    assert (table.cards, table.writes, count_of_uses(table)) == ({}, [], acknowledged)

    table.sidecar.stop()
    table.sidecar.start()
    assert table.connect() == "open"
    assert count_of_uses(table) == acknowledged + 1


def test_a_write_that_the_system_refuses_part_way_loses_nothing(tmp_path):
    def limit_file_size():
        resource.setrlimit(resource.RLIMIT_FSIZE, (400_000, 400_000))

    with SidecarProcess(tmp_path, preexec_fn=limit_file_size) as sidecar:
        table = Table(sidecar)
        (hero, _), rng = start(table, GAMES[0])
        acknowledged, refused = roll_until_refused(table, GAMES[0], hero, rng)
        assert "nothing was saved. Check that the disk has room" in str(refused)
        sidecar.kill()
    with SidecarProcess(tmp_path) as table.sidecar:
        table.messages.clear()
        assert table.connect() == "open"
        assert count_of_uses(table) == acknowledged
        table.close()
