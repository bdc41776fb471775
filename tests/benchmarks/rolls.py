"""What rolls cost the sidecar, for one rule set. Each measure returns `{key: figure}`."""

import time
from statistics import mean, median, quantiles

from tests.benchmarks.rig import Server, TimedWire
from tests.benchmarks.sidecar import CREDITS, campaign, next_roll, roll_seconds

WARM_UP, ROLLS, EVENING, CHAT_LOG = 200, 2000, 200, 10_000
FEW_USES, MANY_USES, UNMATCHED = 50, 5000, 2000
BLOCK, EDITS, PAUSE_SECONDS = 50, 21, 0.02


def beside_the_floor(table, game, rng, bare, count):
    """The seconds of each whole roll, and of the same frame sent to the floor.

    They take turns by the block. A floor that had to wait through a whole roll after each frame would be a colder one.
    """
    ours, floors = [], []
    for _ in range(count // BLOCK):
        messages = [next_roll(table, game, rng) for _ in range(BLOCK)]
        floors += [roll_seconds(bare, message) for message in messages]
        ours += map(table.whole_roll, messages)
    return ours, floors


def after_pauses(table, game, rng, bare):
    """As in play, where each server has gone to sleep by the time that the next roll comes."""
    ours, floors = [], []
    for _ in range(EVENING):
        message = next_roll(table, game, rng)
        time.sleep(PAUSE_SECONDS)
        floors.append(roll_seconds(bare, message))
        time.sleep(PAUSE_SECONDS)
        ours.append(table.whole_roll(message))
    return median(ours) / median(floors)


def rolls(folder, game, seed):
    with Server(folder / "sidecar") as server, Server(folder / "floor", floor=True) as floor:
        (table, rng), bare = campaign(server, game, seed, credits=CREDITS), TimedWire(floor.address)
        beside_the_floor(table, game, rng, bare, WARM_UP)
        ours, floors = beside_the_floor(table, game, rng, bare, ROLLS)
        paused = after_pauses(table, game, rng, bare)
        table, rng = campaign(server, game, seed + 1)
        first, floors_of_first = beside_the_floor(table, game, rng, bare, EVENING)
    return {
        "whole_roll": median(ours) / median(floors),
        "whole_roll_mean": mean(ours) / mean(floors),
        "whole_roll_p99": quantiles(ours, n=100)[98] / quantiles(floors, n=100)[98],
        "whole_roll_first_evening": median(first) / median(floors_of_first),
        "whole_roll_after_a_pause": paused,
        "whole_roll_ms": median(ours) * 1000,
        "floor_ms": median(floors) * 1000,
    }


def catch_up(folder, game, seed):
    with Server(folder / "sidecar") as server, Server(folder / "floor", floor=True) as floor:
        (table, rng), bare = campaign(server, game, seed), TimedWire(floor.address)
        for _ in range(CHAT_LOG):
            next_roll(table, game, rng)
        one_at_a_time = sum(roll_seconds(bare, message) for message in table.messages.values())
        return {"catch_up": table.seconds(table.catch_up) / one_at_a_time}


def open_uses(folder, game, seed):
    """One character in each campaign, so that all the open uses are its own."""
    seconds = {FEW_USES: [], MANY_USES: []}
    with Server(folder) as server:
        many = campaign(server, game, seed, characters=1, credits=MANY_USES)
        for turn in range(10):
            # A new one each turn, or it would soon have many more than a few.
            few = campaign(server, game, seed + turn, characters=1, credits=FEW_USES)
            for _ in range(20):
                for count, (table, rng) in ((FEW_USES, few), (MANY_USES, many)):
                    seconds[count].append(table.whole_roll(next_roll(table, game, rng)))
    return {"open_uses": median(seconds[MANY_USES]) / median(seconds[FEW_USES])}


def sheet_edit(folder, game, seed):
    """A skill changes on the sheet of a character whose open rolls are of skills that it does not have."""
    with Server(folder) as server:
        (clean, _), (unmatched, rng) = (campaign(server, game, seed, characters=1) for _ in range(2))
        [actor] = unmatched.actors.values()
        unmatched.record_all([game.unmatched_roll(rng, actor) for _ in range(UNMATCHED)])
        unmatched.write_pending()
        assert unmatched.waiting() and not unmatched.players_copy(actor)["carried"]["uses"]
        seconds = {clean: [], unmatched: []}
        for _ in range(EDITS):
            for table in seconds:
                game.edit_a_skill(next(iter(table.actors.values())))
                seconds[table].append(table.seconds(lambda table=table: (table.sync(), table.waiting())))
    return {
        "sheet_edit": median(seconds[unmatched]) / median(seconds[clean]),
        "sheet_edit_ms": median(seconds[clean]) * 1000,
    }


MEASURES = [rolls, catch_up, open_uses, sheet_edit]
