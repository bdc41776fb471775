"""Recovery as a GM sees it."""

from playwright.sync_api import expect

from tests.browser.harness.generated import Generated, click, expect_uses
from tests.games.forge import documents as forge


def test_a_world_restored_to_between_two_rolls_stops_and_asks(room):
    table = Generated(room, forge)
    gm = table.gm
    table.roll_and_wait(gm)
    backup = gm.practice("snapshot")
    for _ in range(3):
        table.roll_and_wait(gm)
    expect_uses(gm, 4)
    gm.restore(backup)
    expect(gm.window()).to_contain_text("This world is missing the latest rolls")
    expect(gm.window()).to_contain_text("On the actor now")
    click(gm.window(), "Keep the rolls")
    expect_uses(gm, 4)
