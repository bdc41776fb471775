"""The sidecar's figures for one rule set. Each measure returns `{key: figure}`."""

import copy
import shutil
import time
from statistics import median, quantiles

from skillkeeper.ledger.folder import DataFolder
from tests.benchmarks.ageing import repeat_past
from tests.benchmarks.rig import Server, TimedTable, TimedWire
from tests.support.documents import uuid
from tests.support.games import start

PARTY, SKILLS, CREDITS = 6, 40, 200
WARM_UP, ROLLS, CHAT_LOG = 200, 2000, 10_000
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


def rolls(folder, game, seed):
    with Server(folder / "sidecar") as server, Server(folder / "floor", floor=True) as floor:
        (table, rng), bare = campaign(server, game, seed), TimedWire(floor.address)
        ours, floors, copies = [], [], []
        for _ in range(WARM_UP + ROLLS):
            message = next_roll(table, game, rng)
            floors.append(roll_seconds(bare, message))
            ours.append(roll_seconds(table.wire, message))
        # Apart, since a floor that had to wait through this between two rolls would be a colder, slower floor.
        for _ in range(100):
            message = next_roll(table, game, rng)
            table.wire.call("record", messages=[message])
            copies.append(table.seconds(lambda roll=message: (table.verdict(roll["id"]), table.write_pending())))
        ours, floors = (quantiles(seconds[WARM_UP:], n=100) for seconds in (ours, floors))

        table, rng = campaign(server, game, seed + 1)
        for _ in range(CHAT_LOG):
            next_roll(table, game, rng)
        one_at_a_time = sum(roll_seconds(bare, message) for message in table.messages.values())
        return {
            "roll_p50": ours[49] / floors[49],
            "roll_p99": ours[98] / floors[98],
            "catch_up": table.seconds(table.catch_up) / one_at_a_time,
            "roll_p50_ms": ours[49] * 1000,
            "floor_p50_ms": floors[49] * 1000,
            "verdict_and_copy_ms": median(copies) * 1000,
        }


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
                taken["roll"] = median(roll_seconds(table.wire, next_roll(table, game, rng)) for _ in range(9))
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


MEASURES = [rolls, start_and_memory, aged, tenfold]
