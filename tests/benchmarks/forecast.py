"""The forecast's figures for one rule set."""

import time

from tests.benchmarks.rig import Server
from tests.benchmarks.sidecar import campaign

ROLLS_IN_A_SESSION = 15


def after_six_sessions(server, game, seed):
    table, rng = campaign(server, game, seed)
    for _ in range(6):
        table.roll_many(game, rng, ROLLS_IN_A_SESSION)
        table.step("session")
    return table


def forecast(folder, game, seed):
    """20 sessions ahead, for a usual party."""
    with Server(folder) as server:
        table = after_six_sessions(server, game, seed)
        server.wait_until_idle()
        first = _ask_until(table, _has_every_picture)
        finished = first + _ask_until(table, lambda view: not view["unfinished"])
    return {"forecast_first_ms": first * 1000, "forecast_whole_s": finished}


def _ask_until(table, done):
    started = time.perf_counter()
    while not done(table.wire.call("page", page="forecast", params={}, values={}, **table.sender())):
        pass
    return time.perf_counter() - started


def _has_every_picture(view):
    cards = [block for block in view["blocks"] if block["kind"] == "character"]
    return all(card["blocks"][0]["kind"] == "columns" for card in cards)
