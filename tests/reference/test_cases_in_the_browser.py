"""The cases in which the module, and not the sidecar, lost the roll."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import room, sidecar, site  # noqa: F401
from tests.browser.harness.chromium import launch_chromium
from tests.browser.test_future_perfect import unfold_awards
from tests.reference.documents import case, load

HERO = "Ilsabet Quorn"


@pytest.fixture
def browser():
    with launch_chromium() as launched:
        yield launched


@case("swade-tokenbar-requested-roll")
def test_a_roll_requested_through_tokenbar_is_forwarded_and_counted(folder, room):  # noqa: F811
    gm = room.start("future-perfect")
    card = json.dumps(load(folder / "msg.json"))
    gm.post(json.loads(card.replace(load(folder / "actor.json")["_id"], gm.actor(HERO)["_id"])))
    gm.open_party().get_by_role("button", name="End session").click()
    expect(unfold_awards(gm).get_by_role("row").filter(has_text="Notice")).to_contain_text("1 of 1")
