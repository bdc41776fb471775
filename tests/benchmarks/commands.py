"""How long each command takes, from start to exit."""

import json
import subprocess
import sys
import time
from statistics import median

from tests.benchmarks.rig import Server
from tests.benchmarks.sidecar import CREDITS, campaign

ODDS = {
    "gurps": "--base 12 --skills 40 --days 90",
    "future-perfect": "--die 6 --attribute 8",
    "forge": "--base 30 --credits 200 --level 1 --formula-value 30",
}


def milliseconds(*words):
    started = time.perf_counter()
    subprocess.run([sys.executable, "-m", "skillkeeper", *map(str, words)], check=True, stdout=subprocess.DEVNULL)
    return (time.perf_counter() - started) * 1000


def commands(folder, game, seed):
    data = ("--data-dir", folder / "data")
    with Server(folder / "data") as server:
        table, rng = campaign(server, game, seed, credits=CREDITS)
        (folder / "export.json").write_bytes(table.press("upkeep", "export")["content"])
    actor = next(iter(table.actors.values()))
    (folder / "actor.json").write_text(json.dumps(actor))
    (folder / "roll.json").write_text(json.dumps(game.roll(rng, actor)))
    (folder / "foundry/Data").mkdir(parents=True)
    lines = {
        "odds": ("odds", game.RULE_SET, *ODDS[game.RULE_SET].split()),
        "inspect": ("inspect", folder / "actor.json", folder / "roll.json"),
        "install": ("install", "--foundry-data", folder / "foundry"),
        "campaigns": ("campaigns", *data),
        "export": ("export", table.world_state["campaign"], *data),
        "import": ("import", folder / "export.json", "--replace", *data),
    }
    return {f"{name}_command_ms": median(milliseconds(*words) for _ in range(5)) for name, words in lines.items()}
