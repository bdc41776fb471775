from playwright.sync_api import expect

GAME = "future-perfect"
HERO = "Ilsabet Quorn"


def stored(tab, name):
    return next((item for item in tab.actor(HERO)["items"] if item["name"] == name), None)


def wait_for_item(tab, name, test="true"):
    tab.page.wait_for_function(
        f"([hero, name]) => game.actors.getName(hero).toObject().items.some(item => item.name === name && {test})",
        arg=[HERO, name],
    )


def roll(tab, button, *dice):
    """Returns the roll's chat card, by its message's id."""
    before = len(tab.messages())
    tab.force_dice(*dice)
    tab.open_sheet(HERO).get_by_role("button", name=button).click()
    tab.page.wait_for_function("before => game.messages.size > before", arg=before)
    return tab.messages()[-1]["_id"]


def reroll(tab, message_id, *dice):
    tab.force_dice(*dice)
    tab.card(message_id).get_by_role("button", name="Reroll with a Benny").click()


def enter_opening_balance(gm, fields):
    gm.open_character(HERO).get_by_role("button", name="Adjust").click()
    window = gm.window("step")
    for label, value in (fields | {"Note": "Opening balance"}).items():
        window.get_by_label(label, exact=True).fill(str(value))
        window.get_by_label(label, exact=True).blur()
    window.get_by_role("button", name="Adjust").click()
    expect(gm.window("character")).to_contain_text(f"{fields['XP']} XP to spend")
    gm.close_windows()


def test_a_session_raises_a_die_and_a_player_buys_an_edge(room):
    gm = room.start(GAME)
    player = room.open(GAME, "player1")
    enter_opening_balance(gm, {"XP": 18, "Piloting: IXP": 75})

    roll(player, "Stealth", 2, 3)
    failed = roll(player, "Notice", 2, 3)
    expect(gm.card(failed)).to_contain_text("Failure: at least 1 IXP")
    reroll(player, failed, 5, 2)
    expect(gm.card()).to_contain_text("Success: at least 3 IXP")
    # An effect makes this d6 a d8 in play.
    tagged = roll(player, "Piloting d8", 7, 2)
    gm.card(tagged).get_by_role("button", name="Strong impact").click()
    expect(gm.card(tagged)).to_contain_text("Strong impact: at least 5 IXP")

    gm.open_party().get_by_role("button", name="End session").click()
    preview = gm.window("step")
    expect(preview).to_contain_text(f"{HERO}: Piloting rises, d6 → d8")
    for skill, award in ("Stealth", "failure"), ("Notice", "success"), ("Piloting", "impact"):
        expect(preview.get_by_label(f"{HERO}: {skill}")).to_have_value(award)
    preview.get_by_label("Success +1", exact=True).check()
    expect(preview).to_contain_text("+2 XP")
    preview.get_by_role("button", name="End session").click()
    expect(player.page.locator(".chat-message").last).to_contain_text("Piloting rises, d6 → d8")
    wait_for_item(player, "Piloting", "item.system.die.sides === 8")
    expect(player.open_sheet(HERO).get_by_role("button", name="Piloting d10")).to_be_visible()

    player.close_windows()
    player.open_character(HERO).get_by_role("button", name="Spend XP").click()
    player.window("spend").get_by_role("button", name="Buy an Edge").click()
    request = player.window("step")
    expect(request).to_contain_text("Drag an Edge")
    player.page.locator("#compendium summary").click()
    player.page.locator("#compendium li", has_text="Improved Void Legs").drag_to(
        request.get_by_label("Edge", exact=True)
    )
    expect(request).to_contain_text("Improved Void Legs for 20 XP")
    request.get_by_role("button", name="Ask the GM").click()
    expect(gm.window("party")).to_contain_text("Improved Void Legs for 20 XP")
    assert stored(gm, "Improved Void Legs") is None
    gm.window("party").get_by_role("button", name="Review").click()
    gm.window("step").get_by_role("button", name="Approve").click()
    wait_for_item(player, "Improved Void Legs")
    expect(player.window("character")).to_contain_text("0 XP to spend")


def test_each_way_of_rolling_counts_a_reroll_and_an_untrained_attack_once(room):
    gm = room.start(GAME, generation=13)
    for way, skill in ("SWADE itself", "Stealth"), ("Better Rolls 2", "Notice"), ("SWADE Tools", "Repair"):
        gm.page.get_by_label("Roll with").select_option(label=way)
        failed = roll(gm, skill, 2, 3)
        expect(gm.card(failed)).to_contain_text("Failure: at least 1 IXP")
        reroll(gm, failed, 3, 5)
        expect(gm.card()).to_contain_text("Success: at least 3 IXP")
        expect(gm.card(roll(gm, "Cargo Hook", 3, 3))).to_contain_text("toward learning Fighting")
    gm.close_windows()
    gm.open_party().get_by_role("button", name="End session").click()
    for skill, successes in ("Stealth", "1 of 1"), ("Notice", "1 of 1"), ("Repair", "1 of 1"), ("Fighting", "0 of 3"):
        expect(gm.window("step").get_by_role("row").filter(has_text=skill)).to_contain_text(successes)


def test_a_newcomer_can_skip_to_where_dice_rise(room):
    gm = room.start(GAME)
    gm.page.get_by_role("button", name="Skip ahead a few months").click()
    expect(gm.window("character")).to_contain_text("Notice is 2 IXP short of d8")


def test_applying_the_skill_list_keeps_weapons_rolling_their_skill(room):
    gm = room.start(GAME)
    gm.open_party().get_by_role("button", name="Apply the skill list").click()
    gm.window("step").get_by_role("button", name="Change the sheets").click()
    wait_for_item(gm, "Flechette Pistol", "item.system.actions.trait === 'Firearms'")
    wait_for_item(gm, "Firearms")
    gm.close_windows()
    expect(gm.card(roll(gm, "Flechette Pistol (Firearms)", 5, 2))).to_contain_text("Success: at least 3 IXP")
