"""The forecast at the practice table."""

from playwright.sync_api import expect

from tests.browser.harness.generated import click, open_step


def test_a_forecast_leads_to_a_changed_setting_which_the_next_downtime_follows(room):
    gm, player = room.start("gurps"), room.open("gurps", "player1")
    click(gm.open_party(), "Forecast")
    window = gm.window("forecast")
    window.get_by_label("Sessions ahead").fill("8")
    window.get_by_label("Length of each").fill("1 year")
    window.get_by_label("Compare with").select_option("gentlest")
    expect(window.locator(".sk-spread .sk-series-1 polyline")).to_have_count(6)

    click(player.open_sheet("Dame Orsolya"), "Stealth")
    expect(gm.card().locator(".skillkeeper-verdict")).not_to_be_empty()

    expect(window.locator(".sk-footer")).to_contain_text("playing the campaign forward 100 times", timeout=90_000)
    losses = [int(loss.lstrip("−")) for loss in window.locator(".sk-figure strong").all_inner_texts()]
    present, changed = losses[0::4], losses[2::4]
    assert sum(changed) < sum(present)
    click(window, "Use the changed rules")
    expect(window).to_contain_text("Your campaign uses the pace “Gentlest")
    expect(window.get_by_label("Length of each")).to_have_value("1 year")

    open_step(gm, "downtime")
    expect(gm.window("step")).to_contain_text("one roll lowers at most 1 skill")
