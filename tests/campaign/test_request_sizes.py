"""Nothing that a player asks for makes the GM's page, or the player's own copy, large."""

from contextlib import suppress

import msgpack
import pytest

from skillkeeper.core import limits
from tests.games.forge import documents as forge
from tests.games.future_perfect import documents as future_perfect
from tests.games.gurps import documents as gurps
from tests.support.documents import uuid
from tests.support.games import start
from tests.support.pages import Page, Refused

LONG = "x" * (limits.REQUEST_BYTES - 2000)
NAME = "長" * (len(LONG) // 6)  # Three bytes each, and stored twice: as asked, and in the summary.
MOST_BYTES = 40_000  # Twenty ordinary requests come to about half of this.


def edge(name, **system):
    return {"edge": {"data": future_perfect.edge("Edge", **system) | {"name": name}}}


def leave(table, number, params, values):
    command = {"type": "LeaveRequest", "character": table.hero, "id": f"{number}", "page": "step"}
    table.send(command | {"params": params, "values": values}, player=True)


def ask_for_a_language(table, number, *, by="Player", **inputs):
    page = table.page("step", {"name": f"Tongue {number}"}, kind="buy-language", character=table.hero, player=True)
    command, sender = page.command("ask"), table.sender(player=True)
    sender["user"]["name"] = by
    table.wire.call("command", command=command | {"inputs": command["inputs"] | inputs}, **sender)


def mark(table, number):
    use = table.roll(future_perfect.core_roll(table.actor, "Athletics", [5, 2], flavor=LONG))
    table.send({"type": "RequestMark", "character": table.hero, "use": use, "tag": "unique"}, player=True)


# For each: how many of twenty are left waiting, and how to send one.
REQUESTS = {
    "an Edge's name": (0, lambda table, n: table.ask("buy-edge", edge(f"{n}{NAME}"), character=table.hero)),
    "an Edge's text": (20, lambda table, n: table.ask("buy-edge", edge(f"E{n}", notes=LONG), character=table.hero)),
    "a left Edge's name": (0, lambda table, n: leave(table, n, {"kind": "buy-edge"}, edge(f"{n}{NAME}"))),
    "what is no Edge": (0, lambda table, n: leave(table, n, {"kind": "buy-edge"}, {"edge": {"data": {"name": NAME}}})),
    "an unknown kind": (0, lambda table, n: leave(table, n, {"kind": LONG}, {})),
    "unknown fields": (
        20,
        lambda table, n: leave(table, n, {"kind": "buy-language", "odd": LONG}, {"name": f"T{n}", "odd": LONG}),
    ),
    "an unknown input": (0, lambda table, n: ask_for_a_language(table, n, odd=LONG)),
    "a quoted price": (20, lambda table, n: ask_for_a_language(table, n, quoted=LONG)),
    "the player's name": (20, lambda table, n: ask_for_a_language(table, n, by=LONG)),
    "a mark": (20, mark),
}


def party_bytes(table):
    return len(msgpack.packb(table.page("party").view))


@pytest.fixture
def buyer(table):
    (table.actor, _), _ = start(table, future_perfect)
    table.hero = uuid(table.actor)
    table.step("adjust", {"xp": 300, "note": "Opening balance"}, character=table.hero)
    return table


@pytest.mark.parametrize("long_part", REQUESTS)
def test_twenty_requests_just_under_the_limit_leave_the_pages_small(buyer, long_part):
    waiting, send = REQUESTS[long_part]
    for number in range(limits.REQUESTS_PER_CHARACTER):
        with suppress(Refused):
            send(buyer, number)
    assert len(buyer.waiting()) == waiting
    assert party_bytes(buyer) < MOST_BYTES
    assert len(msgpack.packb(buyer.players_copy(buyer.actor)["view"])) < MOST_BYTES


def test_a_player_is_told_what_was_too_long(buyer):
    with pytest.raises(Refused, match="up to 256 KB"):
        buyer.ask("buy-edge", edge("Edge", notes=LONG * 2), character=buyer.hero)
    with pytest.raises(Refused, match="is too long"):
        buyer.ask("buy-edge", edge(NAME), character=buyer.hero)
    leave(buyer, 1, {"kind": "buy-edge"}, edge(NAME))
    assert "is too long" in Page(buyer.players_copy(buyer.actor)["view"]).text


def test_a_request_for_very_many_skills_is_named_briefly_and_approved_whole(table):
    (hero, _), _ = start(table, forge, skills=2)
    forge.prepare(table, 80)
    values = {}
    for skill in forge.skill_list(80)[2:]:
        values |= {f"{skill.id}/learn": True, f"{skill.id}/base": "30"}
    before = party_bytes(table)
    table.ask("enter", values, character=uuid(hero))
    assert party_bytes(table) - before < 2000
    assert "too many changes to list here" in table.page("party").text
    table.approve()
    assert len(forge.learned(hero)) == 80


def test_plans_with_the_longest_note_and_unknown_fields_take_each_others_place(table):
    (hero, _), _ = start(table, gurps)
    plan = {"type": "RequestPlan", "character": uuid(hero), "kind": "downtime"}
    before = party_bytes(table)
    for number in range(limits.REQUESTS_PER_CHARACTER):
        note = f"{number}".ljust(limits.FIELD_CHARACTERS, "x")
        table.send(plan | {"values": {"note": note, "odd": LONG}}, player=True)
    assert party_bytes(table) - before < limits.FIELD_CHARACTERS + 2000
    with pytest.raises(Refused, match="2000"):
        table.send(plan | {"values": {"note": LONG}}, player=True)
