"""The size of what a step leaves in the chat, for one rule set."""

import json

from tests.benchmarks.rig import Server
from tests.benchmarks.sidecar import CREDITS, campaign


def cards(folder, game, seed):
    """A usual party's card, as the module's `postStep` puts it in the message's flags."""
    with Server(folder) as server:
        table, _ = campaign(server, game, seed, credits=CREDITS)
        table.press("step", "commit", kind=game.STEP, apply=False)
        pending = table.wire.call("pending_writes")
        for character, ticket in pending["sheets"].items():
            table.sync_sheet(table.actors[character.removeprefix("Actor.")], ticket)
        [step] = pending["steps"]
    card = {"kind": step["kind"], "title": step["title"], "blocks": step["card"], "characters": step["characters"]}
    text = json.dumps(card, separators=(",", ":"), ensure_ascii=False)
    return {"card_kb": len(text.encode()) / 1000}
