"""Stores a played campaign of each rule set in the current ledger format, for every later version to open."""

import copy
import json
import shutil
import tempfile
from pathlib import Path

from skillkeeper.ledger.schema import MIGRATIONS
from tests.support.documents import uuid
from tests.support.games import GAMES, start
from tests.support.table import Table
from tests.support.thread import SidecarThread

FORMATS = Path(__file__).with_name("formats")


def play(table, game):
    (hero, other), rng = start(table, game, skills=6)
    sheets_at_start = copy.deepcopy(table.actors)
    for kind in (game.STEP, "session", game.STEP):
        rolls = [table.roll(game.roll(rng, actor)) for actor in (hero, hero, other)]
        table.rule(rolls[0], "void")
        table.step(kind, {"days": 400, "move-clock": True})
    table.step("adjust", game.adjustment(rng, hero) | {"note": "A correction"}, character=uuid(hero))
    table.step("adjust", game.adjustment(rng, other) | {"note": "A mistake"}, character=uuid(other))
    table.undo()
    table.undo_for(uuid(other))
    table.draft("session", {"title": "Still to come"})
    table.roll(game.roll(rng, hero), blind=True)
    table.roll(game.roll(rng, other), attended=False)
    table.press("party", "pause")
    table.roll(game.roll(rng, hero))
    table.write_pending()
    return {
        "system": table.system,
        "stamp": {key: table.world_state[key] for key in ("campaign", "ruleSet", "lastStep", "lastRoll")},
        "now": table.now,
        "actors": table.actors,
        "actors_at_start": sheets_at_start,
        "progress": {uuid(actor): table.players_copy(actor)["skills"] for actor in (hero, other)},
        "steps": len(table.cards),
        "uses": len(table.messages),
    }


def main():
    folder = FORMATS / str(len(MIGRATIONS))
    folder.mkdir(parents=True)  # A released format's files are never made again.
    for game in GAMES:
        with tempfile.TemporaryDirectory() as data:
            with SidecarThread(Path(data)) as sidecar:
                table = Table(sidecar)
                world = play(table, game)
                (folder / f"{game.RULE_SET}.export.json").write_bytes(table.press("upkeep", "export")["content"])
                table.close()
            shutil.copy(
                sidecar.folder.backups(table.world_state["campaign"])[0].path, folder / f"{game.RULE_SET}.sqlite"
            )
        (folder / f"{game.RULE_SET}.world.json").write_text(json.dumps(world), encoding="utf-8")


if __name__ == "__main__":
    main()
