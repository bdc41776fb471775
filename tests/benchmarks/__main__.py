"""`make bench`. docs/performance.md gives the method."""

import argparse
import json
import sys
import tempfile
from pathlib import Path

from tests.benchmarks import rolls, sidecar
from tests.benchmarks.browser import in_the_browser, world
from tests.benchmarks.cards import cards
from tests.benchmarks.commands import commands
from tests.benchmarks.forecast import forecast
from tests.benchmarks.stall import stall
from tests.support.games import GAMES

BUILD = Path(__file__).parents[2] / "build"
MEASURES = {
    measure.__name__: measure
    for measure in (*rolls.MEASURES, *sidecar.MEASURES, stall, forecast, cards, world, in_the_browser, commands)
}
GOALS = {
    "whole_roll": 4,
    "open_uses": 1.3,
    "sheet_edit": 2,
    "world_bytes": 1000,
    "world_writes": 1,
    "start": 2,
    "memory": 1.6,
    "catch_up": 0.5,
    "aged": 1.3,
    "tenfold": 11,
    "stall_ms": 50,
    "forecast_first_ms": 1000,
    "module_per_roll_ms": 1,
    "sheets_redrawn": 0,
    "card_kb": 20,
} | {f"open_{page}_usual_ms": 100 for page in ("party", "step", "character", "history", "slowest")}

parser = argparse.ArgumentParser(prog="make bench ARGS=")
parser.add_argument("--seed", type=int, default=1)
parser.add_argument("--only", nargs="+", choices=MEASURES, default=MEASURES)
args = parser.parse_args()

BUILD.mkdir(exist_ok=True)
figures = {}
for name in args.only:
    for game in GAMES:
        print(f"Measuring {name} for {game.RULE_SET}", file=sys.stderr)
        # Beside the checkout, since the system's temporary folder may be in memory, where a commit costs nothing.
        with tempfile.TemporaryDirectory(dir=BUILD) as folder:
            for key, figure in MEASURES[name](Path(folder), game, args.seed).items():
                figures.setdefault(key, []).append(figure)

print(f"{'':28}", *(f"{title:>15}" for title in (*(game.RULE_SET for game in GAMES), "goal")))
for key, row in figures.items():
    missed = "  missed" if max(row) > GOALS.get(key, float("inf")) else ""
    print(f"{key:28}", *(f"{figure:15.2f}" for figure in row), f"{GOALS.get(key, ''):>15}{missed}")
(BUILD / "bench.json").write_text(json.dumps({key: round(max(row), 3) for key, row in figures.items()}, indent=2))
