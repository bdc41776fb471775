"""Tokens are unlinked unless someone links them. That matters only once a token has its own copy of the skills."""

import pytest
from playwright.sync_api import expect

from tests.browser.harness.generated import click

KNIGHT = "Dame Orsolya"
PLACE = """async ([name, data]) => {
    return (await TokenDocument.create({ name, actorId: game.actors.getName(name).id, ...data })).id;
}"""
WOUNDED = {"system": {"HP": {"value": 3}, "wounds": {"value": 2}}, "effects": [{"_id": "shaken0000000000"}]}


def place_token(gm, name, delta=None):
    return gm.evaluate(PLACE, [name, {"delta": delta or {}}])


def token(gm, token_id):
    return gm.evaluate("id => game.scenes.contents[0].tokens.get(id).toObject()", token_id)


def party_page(gm):
    gm.close_windows()
    party = gm.open_party()
    expect(party).to_contain_text(gm.evaluate("game.actors.contents[0].name"))
    return party


def place_a_token_with_its_own_skill(gm):
    key = next(iter(gm.actor(KNIGHT)["system"]["skills"]))
    return key, place_token(gm, KNIGHT, {"system": {"HP": {"value": 3}, "skills": {key: {"points": 44}}}})


@pytest.mark.parametrize("game", ["gurps", "future-perfect", "forge"])
def test_nothing_is_said_of_unlinked_tokens_that_show_their_actors_skills(room, game):
    gm = room.start(game)
    name = gm.evaluate("game.actors.contents[0].name")
    assert not gm.actor(name)["prototypeToken"]["actorLink"]
    place_token(gm, name)
    place_token(gm, name, WOUNDED | {"name": "In disguise"})
    expect(party_page(gm)).not_to_contain_text("token")


def test_linking_a_token_that_has_its_own_skills_keeps_its_sheet_as_an_actor(room):
    gm = room.start("gurps")
    before = gm.actor(KNIGHT)["system"]
    key, apart = place_a_token_with_its_own_skill(gm)
    plain, wounded = place_token(gm, KNIGHT), place_token(gm, KNIGHT, WOUNDED)
    party = party_page(gm)
    expect(party).to_contain_text(f"{KNIGHT} has a token in The Crossroads")
    click(party, "Link the token")
    click(gm.page.locator("dialog"), "No")
    assert not token(gm, apart)["actorLink"]

    click(party, "Link the token")
    click(gm.page.locator("dialog"), "Yes")
    expect(party).not_to_contain_text("has a token")
    assert [token(gm, placed)["actorLink"] for placed in (apart, plain, wounded)] == [True, False, False]
    assert token(gm, wounded)["delta"] == WOUNDED
    assert gm.actor(KNIGHT)["prototypeToken"]["actorLink"]
    assert gm.actor(KNIGHT)["system"] == before
    kept = gm.actor(f"{KNIGHT} (token in The Crossroads)")
    assert (kept["system"]["HP"]["value"], kept["system"]["skills"][key]["points"]) == (3, 44)
    expect(party_page(gm)).not_to_contain_text("The Crossroads")


def test_a_token_is_not_linked_if_its_sheet_cannot_be_kept(room):
    gm = room.start("gurps")
    _, apart = place_a_token_with_its_own_skill(gm)
    gm.evaluate("Hooks.on('preCreateActor', () => false)")
    click(party_page(gm), "Link the token")
    click(gm.page.locator("dialog"), "Yes")
    expect(gm.notifications).to_contain_text("The token was not linked")
    assert token(gm, apart)["delta"]["system"]["HP"] == {"value": 3}


def test_a_tokens_copy_of_a_skill_item_is_pointed_out_once_it_differs_even_if_the_prototype_is_linked(room):
    gm = room.start("future-perfect")
    name = gm.evaluate("game.actors.contents[0].name")
    gm.update_actor(name, {"prototypeToken.actorLink": True})
    items = gm.actor(name)["items"]
    skill = [item for item in items if item["type"] == "skill"][-1]
    weapon = next(item for item in items if item["type"] == "weapon")
    place_token(gm, name, {"items": [skill, weapon | {"name": "Dented " + weapon["name"]}]})
    expect(party_page(gm)).not_to_contain_text("token")

    raise_it = (
        "async ([name, id]) => void await game.actors.getName(name).items.get(id).update({'system.die.sides': 12})"
    )
    gm.evaluate(raise_it, [name, skill["_id"]])
    expect(party_page(gm)).to_contain_text(f"{name} has a token")
