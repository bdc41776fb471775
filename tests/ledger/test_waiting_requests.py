"""Requests that players made with 0.1.0 can still be approved. Their files were saved by that release."""

import json
from pathlib import Path

from skillkeeper.ledger.ledger import Ledger
from tests.support.pages import blocks

SAVED = Path(__file__).with_name("requests_of_format_1")


def open_saved(table, name):
    world = json.loads((SAVED / f"{name}.world.json").read_bytes())
    table.system, table.world_state, table.actors, table.now = (
        world[key] for key in ("system", "stamp", "actors", "now")
    )
    ledger = Ledger.from_export((SAVED / f"{name}.export.json").read_bytes(), name)
    table.sidecar.folder.install(world["stamp"]["campaign"], ledger)
    assert table.pair() == "open"
    return next(iter(table.actors.values()))


def approve_all(table):
    reviews = [link for link in blocks(table.page("party").view, "link") if "request" in link["params"]]
    for link in reviews:
        table.press("step", "commit", **link["params"])
    return len(reviews)


def test_forge_requests_change_only_what_each_asked_for(table):
    hero = open_saved(table, "forge")
    assert approve_all(table) == 2
    scores = hero["flags"]["skillkeeper"]["forge"]["scores"]
    assert (scores["stamina"], scores["dexterity"]) == (8.5, 11)


def test_future_perfect_purchases(table):
    hero = open_saved(table, "future-perfect")
    assert approve_all(table) == 4
    items = {item["name"]: item for item in hero["items"]}
    assert {"Void Legs", "Language (Belt Cant)"} <= items.keys()
    assert items["Athletics"]["system"]["die"]["sides"] == 8
    assert hero["system"]["attributes"]["vigor"]["die"]["sides"] == 6
