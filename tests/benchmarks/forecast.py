"""The forecast's figures for one rule set."""

import multiprocessing
import time

from tests.benchmarks.rig import Server
from tests.benchmarks.sidecar import campaign, next_roll
from tests.benchmarks.stall import roll_in_turn

SESSIONS, ROLLS_IN_A_SESSION = 6, 15


def forecast(folder, game, seed):
    """20 sessions ahead, for a usual party with six sessions behind it, while another campaign rolls."""
    with Server(folder) as server:
        table, rng = campaign(server, game, seed)
        for _ in range(SESSIONS):
            table.roll_many(game, rng, ROLLS_IN_A_SESSION)
            table.step("session")
        other, others_rng = campaign(server, game, seed + 1)
        other.wire.call("record", messages=[next_roll(other, game, others_rng)])
        server.wait_until_idle()
        first = _ask_until(table, {}, _has_every_picture)
        finished = first + _ask_until(table, {}, lambda view: not view["unfinished"])

        fork = multiprocessing.get_context("fork")
        stop, results = fork.Event(), fork.Queue()
        roller = fork.Process(target=roll_in_turn, args=([(other, others_rng)], game, stop, results))
        roller.start()
        _ask_until(table, {"sessions": 21}, lambda view: not view["unfinished"])
        stop.set()
        slowest = results.get()
        roller.join()
    return {"forecast_first_ms": first * 1000, "forecast_whole_s": finished, "forecast_stall_ms": slowest * 1000}


def _ask_until(table, values, done):
    started = time.perf_counter()
    while not done(table.wire.call("page", page="forecast", params={}, values=values, **table.sender())):
        pass
    return time.perf_counter() - started


def _has_every_picture(view):
    cards = [block for block in view["blocks"] if block["kind"] == "character"]
    return all(card["blocks"][0]["kind"] == "columns" for card in cards)
