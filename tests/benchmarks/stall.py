"""How long a roll waits while another campaign on the same sidecar does something long."""

import multiprocessing
import time

from skillkeeper.ledger.folder import DataFolder
from tests.benchmarks.rig import Server
from tests.benchmarks.sidecar import CREDITS, campaign, next_roll, roll_seconds


def roll_in_turn(others, game, stop, results):
    slowest, deadline = 0.0, time.monotonic() + 60
    while not stop.is_set() and time.monotonic() < deadline:
        for table, rng in others:
            slowest = max(slowest, roll_seconds(table.wire, next_roll(table, game, rng)))
            time.sleep(0.002)
    results.put(slowest)


def stall(folder, game, seed):
    with Server(folder) as server:
        busy, _ = campaign(server, game, seed, credits=CREDITS)
        others = [campaign(server, game, seed + index) for index in range(1, 21)]
        for table, rng in others:
            table.connect()
            table.wire.call("record", messages=[next_roll(table, game, rng)])
        time.sleep(1.5)  # Nobody runs a downtime in the second after connecting.
        server.wait_until_idle()
        fork = multiprocessing.get_context("fork")
        stop, results = fork.Event(), fork.Queue()
        roller = fork.Process(target=roll_in_turn, args=(others, game, stop, results))
        roller.start()
        time.sleep(0.2)
        busy.preview_and_commit(game.STEP)
        busy.press("upkeep", "back-up")
        while not DataFolder(folder).backups(busy.world_state["campaign"]):
            time.sleep(0.01)
        stop.set()
        slowest = results.get()
        roller.join()
    return {"stall_ms": slowest * 1000}
