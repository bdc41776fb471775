"""Servers as their own processes, and a client light enough that its cost does not hide theirs."""

import signal
import socket
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

import msgpack
import psutil
from websockets.client import ClientProtocol
from websockets.frames import Frame, Opcode
from websockets.uri import parse_uri

from skillkeeper.server.pairing import Pairings
from tests.support.table import BATCH, Table
from tests.support.wire import ORIGIN, Wire


class Server:
    def __init__(self, folder, *, floor=False):
        self.data_dir, self.floor = folder, floor
        folder.mkdir(exist_ok=True)

    @property
    def address(self):
        return f"ws://127.0.0.1:{self.port}"

    def __enter__(self):
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        if self.floor:
            words = [Path(__file__).with_name("floor.py"), self.port, self.data_dir / "floor.sqlite"]
        else:
            words = ["-m", "skillkeeper", "serve", "--port", self.port, "--data-dir", self.data_dir]
        started = time.perf_counter()
        quiet = {"stdin": subprocess.DEVNULL, "stdout": subprocess.DEVNULL}
        errors = subprocess.DEVNULL if self.floor else None
        self.process = subprocess.Popen([sys.executable, *map(str, words)], stderr=errors, **quiet)
        while self.process.poll() is None:
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", self.port)) == 0:
                    self.start_seconds = time.perf_counter() - started
                    return self
            time.sleep(0.001)
        raise AssertionError("The server did not start")

    def __exit__(self, *error):
        self.process.send_signal(signal.SIGTERM)
        self.process.wait()

    def code(self):
        with closing(Pairings(self.data_dir)) as pairings:
            return pairings.new_code()

    def memory(self):
        return psutil.Process(self.process.pid).memory_info().rss

    def wait_until_idle(self):
        process = psutil.Process(self.process.pid)
        while process.cpu_percent(0.3) > 0:
            pass


class TimedWire(Wire):
    """A blocking socket with no threads. `waited` adds up the time from sending a frame to the end of its answer."""

    def __init__(self, address):
        uri = parse_uri(address)
        self._ids, self.events, self.waited = iter(range(1, 2**31)), [], 0.0
        self._tcp = socket.create_connection((uri.host, uri.port))
        self._tcp.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._protocol = ClientProtocol(uri, origin=ORIGIN, max_size=None)
        self._protocol.send_request(self._protocol.connect())
        self._flush()
        self._protocol.receive_data(self._tcp.recv(65536))
        self._protocol.events_received()

    def call(self, op, **fields):
        self._protocol.send_binary(self.frame(op, **fields))
        data = b"".join(self._protocol.data_to_send())
        started = time.perf_counter()
        self._tcp.sendall(data)
        fragments = []
        while True:
            received = self._tcp.recv(2**20)
            arrived = time.perf_counter()
            assert received, "The server hung up"
            self._protocol.receive_data(received)
            self._flush()
            for frame in self._protocol.events_received():
                if not (isinstance(frame, Frame) and frame.opcode in (Opcode.BINARY, Opcode.CONT)):
                    continue
                fragments = [*fragments, frame.data] if frame.opcode is Opcode.CONT else [frame.data]
                if frame.fin and "event" not in (answer := msgpack.unpackb(b"".join(fragments))):
                    assert "error" not in answer, answer
                    self.waited += arrived - started
                    return answer["result"]

    def close(self):
        self._tcp.close()

    def _flush(self):
        for data in self._protocol.data_to_send():
            self._tcp.sendall(data)


class TimedTable(Table):
    def dial(self):
        return TimedWire(self.sidecar.address)

    def seconds(self, action):
        """How long the sidecar kept this tab waiting during an action."""
        wire, before = self.wire, self.wire and self.wire.waited
        action()
        return self.wire.waited - (before if self.wire is wire else 0)

    def whole_roll(self, message):
        """The seconds of all that the module asks for after a roll."""

        def roll():
            effects = self.send_roll(message)
            # Applying its patch here would push the sidecar out of the processor's caches, but not the floor.
            if effects:
                self.world_state["lastRoll"] = effects["last_roll"]
            if effects is None:
                self.write_pending()
                self.verdict(message["id"])
            if effects is None or effects["questions_changed"]:
                self.waiting()

        return self.seconds(roll)

    def roll_many(self, game, rng, per_actor):
        for actor in self.actors.values():
            self.record_all([game.roll(rng, actor) for _ in range(per_actor)])

    def record_all(self, rolls):
        for start in range(0, len(rolls), BATCH):
            self.wire.call("record", messages=[self.post(roll) for roll in rolls[start : start + BATCH]])
        self.messages.clear()

    def preview_and_commit(self, kind):
        """The seconds of each. The commit's include writing the sheets and refreshing the players' copies."""
        self.send_actors()
        pages = []
        preview = self.seconds(lambda: pages.append(self.page("step", kind=kind)))
        return preview, self.seconds(lambda: self.send(pages[0].command("commit")))
