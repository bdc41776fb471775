"""The sidecar's figures for one rule set. Each measure returns `{key: figure}`."""

import copy
import shutil
import time
from statistics import median

from skillkeeper.ledger.folder import DataFolder
from tests.benchmarks.ageing import repeat_past
from tests.benchmarks.rig import Server, TimedTable
from tests.support.documents import uuid
from tests.support.games import start

PARTY, SKILLS, CREDITS = 6, 40, 200
REPEATS = 9


def campaign(server, game, seed, characters=PARTY, credits=0):
    table = TimedTable(server)
    _, rng = start(table, game, characters=characters, skills=SKILLS, seed=seed)
    if credits:
        table.roll_many(game, rng, credits)
        table.write_pending()
    return table, rng


def next_roll(table, game, rng):
    return table.post(game.roll(rng, rng.choice(list(table.actors.values()))))


def roll_seconds(wire, message):
    before = wire.waited
    wire.call("record", messages=[message])
    return wire.waited - before


def start_and_memory(folder, game, seed):
    with Server(folder / "sidecar") as server:
        table, _ = campaign(server, game, seed, credits=CREDITS)
    starts, memory = {True: [], False: []}, {}
    for floor in (True, False) * REPEATS:
        with Server(folder / ("floor" if floor else "sidecar"), floor=floor) as server:
            starts[floor].append(server.start_seconds)
            if floor not in memory:
                server.wait_until_idle()
                memory[floor] = server.memory()
                if not floor:
                    table.sidecar = server
                    first_connect = table.seconds(table.connect)
                    table.page("party")
                    time.sleep(1.5)
                    server.wait_until_idle()
                    playing = server.memory()
    return {
        "start": median(starts[False]) / median(starts[True]),
        "memory": memory[False] / memory[True],
        "memory_in_play": playing / memory[True],
        "first_connect_ms": first_connect * 1000,
    }


def aged(folder, game, seed):
    with Server(folder / "young") as server:
        young, rng = campaign(server, game, seed)
        for per_actor in (7,) * 24:
            young.roll_many(game, rng, per_actor)
            young.step(game.STEP)
        young.roll_many(game, rng, CREDITS)
        young.close()
    shutil.copytree(folder / "young", folder / "old")
    assert repeat_past(DataFolder(folder / "old").path(young.world_state["campaign"]), 500) >= 500_000
    old = copy.deepcopy(young, {id(young.sidecar): None})
    hero = uuid(next(iter(young.actors.values())))
    seconds = {}
    with Server(folder / "young") as young.sidecar, Server(folder / "old") as old.sidecar:
        old.sidecar.wait_until_idle()  # It checks and backs up the ledger that it finds.
        for _ in range(2 * REPEATS):
            for table in (young, old):
                taken = {"connect": table.seconds(table.connect)}
                taken["roll"] = median(table.whole_roll(next_roll(table, game, rng)) for _ in range(9))
                taken["preview"], taken["commit"] = table.preview_and_commit(game.STEP)
                pages = [("history", {}), ("history", {"show": "uses"}), ("character-history", {"character": hero})]
                taken["history"] = sum(table.seconds(lambda t=table, p=p: t.page(p[0], **p[1])) for p in pages)
                taken["search"] = table.seconds(lambda t=table: t.page("history", show="uses", words="no such name"))
                table.undo()
                for name, figure in taken.items():
                    seconds.setdefault(name, {young: [], old: []})[table].append(figure)
    ratios = {f"aged_{name}": median(both[old]) / median(both[young]) for name, both in seconds.items()}
    del ratios["aged_search"]
    return {"aged": max(ratios.values()), **ratios, "aged_search_ms": median(seconds["search"][old]) * 1000}


def tenfold(folder, game, seed):
    with Server(folder) as server:
        tables = [campaign(server, game, seed, size, CREDITS)[0] for size in (PARTY, 10 * PARTY)]
        seconds = {table: [] for table in tables}
        for _ in range(REPEATS):
            for table in tables:
                table.connect()
                seconds[table].append(table.preview_and_commit(game.STEP))
                table.undo()
    usual, large = ([median(column) for column in zip(*seconds[table], strict=True)] for table in tables)
    return {
        "tenfold": max(large[0] / usual[0], large[1] / usual[1]),
        "tenfold_preview": large[0] / usual[0],
        "tenfold_commit": large[1] / usual[1],
        "preview_ms": usual[0] * 1000,
        "commit_ms": usual[1] * 1000,
    }


MEASURES = [start_and_memory, aged, tenfold]
