"""Creating and deleting an actor at the practice table."""

import pytest
from playwright.sync_api import Error, expect

from tests.browser.harness.generated import click


@pytest.mark.parametrize("game", ["gurps", "future-perfect", "forge"])
def test_the_gm_creates_an_unlinked_actor_for_a_player_and_deletes_it(room, game):
    gm, player = room.start(game), room.open(game, "player1")
    click(gm.page, "Create Actor")
    dialog = gm.page.get_by_role("dialog", name="Create Actor")
    dialog.get_by_label("Name").fill("<b>Newcomer</b>")
    dialog.get_by_label("Owner").select_option(player.evaluate("game.user.id"))
    click(dialog, "Create")
    sheet = player.open_sheet("<b>Newcomer</b>")
    assert player.actor("<b>Newcomer</b>")["prototypeToken"] == {"actorLink": False}

    gm.page.locator("#actors").get_by_role("button", name="Newcomer").click(button="right")
    gm.page.get_by_role("menuitem", name="Delete").click()
    click(gm.page.get_by_role("dialog", name="Delete Actor"), "Yes")
    expect(sheet).to_have_count(0)
    expect(player.page.locator("#actors")).not_to_contain_text("Newcomer")


def test_a_player_can_neither_create_nor_delete_an_actor(room):
    player = room.open("forge", "player1")
    expect(player.page.get_by_role("button", name="Create Actor")).to_have_count(0)
    with pytest.raises(Error, match="may not create this Actor"):
        player.evaluate("Actor.create({name: 'Mine', type: 'character', ownership: {default: 3}})")
    with pytest.raises(Error, match="may not delete this Actor"):
        player.evaluate("game.actors.find(actor => actor.isOwner).delete()")
