"""What goes on while a command is half-way through. It is held there until the test lets it go."""

import asyncio
import base64
import json
import threading
from contextlib import closing

import pytest
from websockets.exceptions import ConnectionClosed

from skillkeeper.campaign.commands.upkeep import ExportCampaign, RevokeBrowser
from skillkeeper.campaign.commands.uses import SetPaused
from skillkeeper.home import campaigns
from skillkeeper.server import encoding, frames
from skillkeeper.server.pairing import Pairings
from tests.support.documents import upload
from tests.support.games import GAMES, start
from tests.support.home import HomeWire, clock
from tests.support.pages import Refused
from tests.support.table import Table

GAME = GAMES[0]
PAUSE = SetPaused(paused=True).as_data()
SECONDS = 20


class Hold:
    """Stops the sidecar just after a function has run, so a command's writes are made but not committed."""

    def __init__(self, monkeypatch, owner, name):
        self._reached, self._released = threading.Event(), threading.Event()
        self.is_over = False
        original = getattr(owner, name)

        def held(*args):
            result = original(*args)
            self._reached.set()
            self._released.wait(SECONDS)
            self.is_over = True
            return result

        monkeypatch.setattr(owner, name, held)

    def send(self, wire, op, **fields):
        wire.socket.send(wire.frame(op, **fields))
        assert self._reached.wait(SECONDS)

    def release(self):
        assert not self.is_over, "Something has waited for the held work"
        self._released.set()


class Playing(Table):
    def __init__(self, sidecar, world):
        super().__init__(sidecar, world)
        (self.hero, _), self.rng = start(self, GAME)

    def next_roll(self):
        return self.post(GAME.roll(self.rng, self.hero))

    def second_tab(self):
        wire = self.dial()
        self.hello(wire)
        return wire

    def stored(self):
        """Whether the campaign is paused, and how many rolls it has, as its file says."""
        with self.sidecar.folder.reading(self.world_state["campaign"]) as ledger:
            return bool(ledger.campaign().pauses), ledger.roll_count()


@pytest.fixture
def busy(table):
    with closing(Playing(table.sidecar, "busy")) as playing:
        yield playing


@pytest.fixture
def other(table):
    with closing(Playing(table.sidecar, "other")) as playing:
        yield playing


@pytest.fixture
def pausing(monkeypatch):
    return Hold(monkeypatch, SetPaused, "run")


def send_unanswered(wire, op, **fields):
    """Returns once the sidecar has taken the frame up, which it has by the time it answers a second ping."""
    wire.socket.send(wire.frame(op, **fields))
    for _ in range(2):
        assert wire.socket.ping().wait(SECONDS)


def test_another_campaign_plays_on(busy, other, pausing):
    pausing.send(busy.wire, "command", command=PAUSE, **busy.sender())
    other.connect()
    other.roll(GAME.roll(other.rng, other.hero))
    assert len(other.use_rows()) == 1
    pausing.release()
    busy.wire.receive()
    assert (busy.stored(), other.stored()) == ((True, 0), (False, 1))


def test_a_roll_in_the_same_campaign_waits_and_then_counts(busy, pausing):
    with closing(busy.second_tab()) as second:
        roll = busy.next_roll()
        busy.now += 1000
        pausing.send(busy.wire, "command", command=PAUSE, **busy.sender())
        send_unanswered(second, "record", messages=[roll])
        assert busy.stored() == (False, 0)  # Its commit would have taken the half-made command along.
        pausing.release()
        second.receive()
    busy.wire.receive()
    assert busy.stored() == (True, 1)
    assert len(busy.use_rows()) == 1


def test_a_roll_waits_for_the_home_page_too(busy, other, pausing):
    with closing(HomeWire(busy.sidecar.port, busy.sidecar.key)) as home:
        pausing.send(home, "campaign_command", campaign=busy.world_state["campaign"], command=PAUSE, clock=clock())
        send_unanswered(busy.wire, "record", messages=[busy.next_roll()])
        other.roll(GAME.roll(other.rng, other.hero))
        assert (busy.stored(), other.stored()) == ((False, 0), (False, 1))
        pausing.release()
        busy.wire.receive()
    assert busy.stored() == (True, 1)


def test_no_campaign_waits_while_the_home_page_reads_an_export(busy, monkeypatch):
    file = upload("campaign.json", busy.press("upkeep", "export")["content"])
    reading = Hold(monkeypatch, campaigns, "import_campaign")
    with closing(HomeWire(busy.sidecar.port, busy.sidecar.key)) as home:
        reading.send(home, "import_campaign", file=file)
        busy.roll(GAME.roll(busy.rng, busy.hero))
        reading.release()
        assert home.receive()["text"]["key"] == "home.import.replaceWithLess"


def test_a_download_lets_rolls_in_and_loses_no_push(busy, monkeypatch):
    begun, rolled, in_fragments = threading.Event(), threading.Event(), frames.encode_in_fragments

    async def held(*args):
        async for fragment in in_fragments(*args):
            yield fragment
            begun.set()
            await asyncio.to_thread(rolled.wait, SECONDS)

    monkeypatch.setattr(frames, "encode_in_fragments", held)
    monkeypatch.setattr(encoding, "BYTES_IN_A_FRAGMENT", 300)
    with closing(busy.second_tab()) as second:
        busy.wire.socket.send(busy.wire.frame("command", command=ExportCampaign().as_data(), **busy.sender()))
        assert begun.wait(SECONDS)
        busy.wire.events.clear()
        second.call("record", messages=[busy.next_roll()])
        rolled.set()
        exported = json.loads(base64.b64decode(busy.wire.receive()["download"]["base64"], validate=True))
    busy.waiting()
    assert (len(exported["characters"]), exported["rolls"], busy.wire.events) == (2, [], ["changed"])


def test_a_tab_that_leaves_has_its_command_finished_and_passes_the_lease_on(busy, pausing):
    with closing(busy.second_tab()) as second:
        pausing.send(busy.wire, "command", command=PAUSE, **busy.sender())
        busy.close()
        pausing.release()
        while "lease" not in second.events:
            second.call("waiting_for_gm")
    assert busy.stored() == (True, 0)


def test_a_request_that_has_waited_is_refused_if_its_tab_has_lost_the_lease(busy, pausing):
    with closing(busy.second_tab()) as second:
        pausing.send(second, "command", command=PAUSE, **busy.sender())
        send_unanswered(busy.wire, "pending_writes")
        pausing.release()
        with pytest.raises(Refused, match="Another tab"):
            busy.wire.receive()
    assert busy.wire.events[-2:] == ["standby", "changed"]


def test_a_hello_that_has_waited_is_refused_if_its_pairing_has_been_revoked(busy, monkeypatch):
    campaign = busy.world_state["campaign"]
    with closing(Pairings(busy.sidecar.data_dir)) as pairings:
        [browser] = pairings.browsers(campaign)
    revoking = Hold(monkeypatch, RevokeBrowser, "run")
    revoking.send(busy.wire, "command", command=RevokeBrowser(browser=browser.id).as_data(), **busy.sender())
    with closing(busy.dial()) as late:
        world = {"id": busy.world, "title": "Busy", "system": busy.system}
        send_unanswered(late, "hello", campaign=campaign, token=busy.token, world=world)
        revoking.release()
        with pytest.raises(Refused) as refusal:
            late.receive()
    assert refusal.value.code == "denied"


def test_stopping_finishes_the_command_and_the_roll_behind_it_and_backs_both_up(busy, pausing):
    with closing(busy.second_tab()) as second:
        pausing.send(busy.wire, "command", command=PAUSE, **busy.sender())
        send_unanswered(second, "record", messages=[busy.next_roll()])
        stopping = threading.Thread(target=busy.sidecar.stop)
        stopping.start()
        with pytest.raises(ConnectionClosed):
            second.receive()
    pausing.release()
    stopping.join()
    assert busy.stored() == (True, 1)
    assert busy.sidecar.folder.backups(busy.world_state["campaign"])[0].rolls == 1
