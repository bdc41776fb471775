import json
import re

import msgpack
from playwright.sync_api import expect

from tests.browser.harness.generated import character_card, commit_button, unfold
from tests.games.future_perfect.documents import better_rolls_card, respelled

GAME = "future-perfect"
HERO, BRUTE, DOCTOR = "Ilsabet Quorn", "Brannoch Tull", "Doctor Oyelaran-Vex"


def stored(tab, name):
    return next((item for item in tab.actor(HERO)["items"] if item["name"] == name), None)


def wait_for_item(tab, name, test="true"):
    tab.page.wait_for_function(
        f"([hero, name]) => game.actors.getName(hero).toObject().items.some(item => item.name === name && {test})",
        arg=[HERO, name],
    )


def roll(tab, button, *dice, name=HERO):
    """Returns the roll's chat card, by its message's id."""
    before = len(tab.messages())
    tab.force_dice(*dice)
    tab.open_sheet(name).get_by_role("button", name=button).click()
    tab.page.wait_for_function("before => game.messages.size > before", arg=before)
    return tab.messages()[-1]["_id"]


def reroll(tab, message_id, *dice):
    tab.force_dice(*dice)
    tab.card(message_id).get_by_role("button", name="Reroll with a Benny").click()


def roll_with(tab, way):
    tab.page.get_by_label("Roll with").select_option(label=way)


def open_ruling(gm, message_id):
    gm.choose_from_menu(gm.card(message_id), "edit this roll")
    return gm.window("use")


def xp_to_spend(xp):
    return re.compile(rf"(?<!\d){xp}\s*XP to spend")


def unfold_awards(gm):
    return unfold(gm.window("step"), "See or change the IXP award for each skill")


def expect_rise(holder, skill, before, after):
    change = character_card(holder, HERO).locator(".sk-before-after.sk-good")
    expect(change).to_have_text(f"{skill} {before} → {after}")


def expect_successes(gm, expected):
    """Opens the session's preview, and checks every skill in it."""
    gm.close_windows()
    gm.open_party().get_by_role("button", name="End session").click()
    rows = unfold_awards(gm).get_by_role("row").filter(has_text=re.compile(r"\d of \d"))
    for skill, successes in expected.items():
        expect(rows.filter(has_text=skill)).to_contain_text(successes)
    expect(rows).to_have_count(len(expected))


def answer_request(tab, request, name, *dice):
    row = tab.card(request).get_by_role("group", name=name)
    tab.force_dice(*dice)
    row.get_by_role("button", name="Roll").click()
    expect(row.get_by_role("button")).to_have_count(0)


def request_roll(gm, button):
    before = len(gm.messages())
    gm.page.get_by_role("button", name=button).click()
    gm.page.wait_for_function("before => game.messages.size > before", arg=before)
    return gm.messages()[-1]["_id"]


def enter_opening_balance(gm, fields):
    gm.open_character(HERO).get_by_role("button", name="Adjust").click()
    window = gm.window("step")
    for label, value in (fields | {"Why? (Everyone sees this.)": "Opening balance"}).items():
        window.get_by_label(label, exact=True).fill(str(value))
        window.get_by_label(label, exact=True).blur()
    commit_button(gm).click()
    expect(gm.window("character")).to_contain_text(xp_to_spend(fields["XP"]))
    gm.close_windows()


def test_a_session_raises_a_die_and_a_player_buys_an_edge(room):
    gm = room.start(GAME)
    player = room.open(GAME, "player1")
    enter_opening_balance(gm, {"XP": 18, "Piloting: IXP": 75})

    roll(player, "Stealth", 2, 3)
    failed = roll(player, "Notice", 2, 3)
    expect(gm.card(failed)).to_contain_text("Failure: worth 1 IXP")
    reroll(player, failed, 5, 2)
    expect(gm.card()).to_contain_text("Success: worth 3 IXP")
    # An effect makes this d6 a d8 in play.
    tagged = roll(player, "Piloting d8", 7, 2)
    gm.controls(tagged).get_by_role("button", name="Strong impact").click()
    expect(gm.card(tagged)).to_contain_text("Strong impact: worth 5 IXP")

    gm.open_party().get_by_role("button", name="End session").click()
    preview = gm.window("step")
    expect_rise(preview, "Piloting", "d6", "d8")
    unfold_awards(gm)
    for skill, award in ("Stealth", "failure"), ("Notice", "success"), ("Piloting", "impact"):
        expect(preview.get_by_label(f"{HERO}: {skill}")).to_have_value(award)
    preview.get_by_label("Success +1", exact=True).check()
    expect(preview).to_contain_text("+2 XP")
    commit_button(gm).click()
    expect_rise(player.card(), "Piloting", "d6", "d8")
    wait_for_item(player, "Piloting", "item.system.die.sides === 8")
    expect(player.open_sheet(HERO).get_by_role("button", name="Piloting d10")).to_be_visible()

    player.close_windows()
    player.open_character(HERO).locator(".sk-tabs").get_by_role("button", name="Spend XP").click()
    player.window("spend").get_by_role("button", name="Buy an Edge").click()
    request = player.window("step")
    expect(request).to_contain_text("Choose an Edge first")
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
    expect(player.window("character")).to_contain_text(xp_to_spend(0))


def test_each_way_of_rolling_counts_a_reroll_and_an_untrained_attack_once(room):
    gm = room.start(GAME, generation=13)
    for way, skill in ("SWADE itself", "Stealth"), ("Better Rolls 2", "Notice"), ("SWADE Tools", "Repair"):
        roll_with(gm, way)
        failed = roll(gm, skill, 2, 3)
        expect(gm.card(failed)).to_contain_text("Failure: worth 1 IXP")
        reroll(gm, failed, 3, 5)
        expect(gm.card()).to_contain_text("Success: worth 3 IXP")
        expect(gm.card(roll(gm, "Cargo Hook", 3, 3)).locator(".sk-said strong")).to_have_text("Fighting")
        for button in "Damage", "Soak":
            roll(gm, button, 5, 2)
        power = gm.card(roll(gm, "Nerve Lance", 5, 2, name=DOCTOR))
        expect(power).to_contain_text("Success: worth 3 IXP" if way == "SWADE itself" else "Only its best roll earns")
        gm.close_windows()
    expect_successes(
        gm, {"Stealth": "1 of 1", "Notice": "1 of 1", "Repair": "1 of 1", "Fighting": "0 of 3", "Psionics": "3 of 3"}
    )


def test_a_swade_tools_reroll_joins_the_card_that_was_pressed(room):
    gm = room.start(GAME)
    player = room.open(GAME, "player1")
    roll_with(player, "SWADE Tools")
    first = roll(player, "Notice", 2, 3)
    roll(player, "Notice", 5, 2)
    reroll(player, first, 3, 2)
    player.page.wait_for_function("game.messages.contents.at(-1).flags['swade-tools']?.edgebonus === false")
    player.force_dice(5, 3)
    player.card().get_by_role("button", name="Reroll for free").click()
    expect(gm.card()).to_contain_text("Success: worth 3 IXP")

    unskilled = {"Repair": roll(player, "Unskilled Attempt", 2, 3), "Stealth": roll(player, "Unskilled Attempt", 2, 3)}
    for skill, card in unskilled.items():
        open_ruling(gm, card).get_by_label("Skill", exact=True).select_option(label=skill)
        gm.window("use").get_by_role("button", name="Save").click()
        expect(gm.card(card)).to_contain_text("Failure: worth 1 IXP")
        gm.close_windows()
    reroll(player, unskilled["Repair"], 3, 6, 2)
    expect(gm.card()).to_contain_text("Repair Success: worth 3 IXP")
    expect_successes(gm, {"Notice": "2 of 2", "Repair": "1 of 1", "Stealth": "0 of 1"})


def test_the_gms_target_number_holds_for_a_benny(room):
    gm = room.start(GAME)
    player = room.open(GAME, "player1")
    attack = roll(player, "Breaching Maul", 5, 2, name=BRUTE)
    expect(gm.controls(attack)).to_contain_text("5 against an assumed 4")
    target = open_ruling(gm, attack).get_by_label("Target number")
    target.fill("7")
    target.blur()
    gm.window("use").get_by_role("button", name="Save").click()
    expect(gm.card(attack)).to_contain_text("Failure: worth 1 IXP")
    reroll(player, attack, 6, 2)
    expect(gm.controls()).to_contain_text("6 against 7")
    reroll(player, attack, 8, 3, 2)
    expect(gm.controls(attack)).to_contain_text("11 against 7, with a raise")
    expect_successes(gm, {"Fighting": "1 of 1"})


def test_an_evening_of_better_rolls_cards_beside_another_calendar_plays_through_to_a_session_end(room):
    gm = room.start(GAME, calendar="calendaria")
    player = room.open(GAME, "player1", calendar="calendaria")
    enter_opening_balance(gm, {"XP": 1, "Notice: IXP": 158})
    roll_with(player, "Better Rolls 2")

    noticed = roll(player, "Notice", 5, 2)
    expect(gm.card(noticed)).to_contain_text("Success: worth 3 IXP")
    assert "traitRoll" in gm.messages()[-1]["flags"]["betterrolls-swade2"]["br_data"]
    reroll(player, noticed, 2, 3)
    expect(gm.card(noticed)).to_contain_text("Failure: worth 1 IXP")
    player.card(noticed).get_by_role("button", name="Keep the 5").click()
    expect(player.card(noticed)).to_contain_text("Success: worth 3 IXP")

    player.page.get_by_label("Target number").fill("6")
    shot = roll(player, "Flechette Pistol", 5, 2)
    expect(gm.card(shot)).to_contain_text("Failure: worth 1 IXP")
    expect(gm.controls(shot)).to_contain_text("5 against 6")
    gm.card(shot).get_by_label("Against").fill("5")
    gm.card(shot).get_by_label("Against").blur()
    expect(gm.card(shot)).to_contain_text("Success: worth 3 IXP")
    player.force_dice(3, 4)
    player.card(shot).get_by_role("button", name="Roll damage").click()
    expect(gm.card(shot)).to_contain_text("7 damage")
    player.page.get_by_label("Target number").fill("4")
    roll(player, "Soak", 5, 2)
    roll(player, "Cargo Hook", 3, 3)

    player.set_visibility("Blind GM roll")
    blind = roll(player, "Stealth", 2, 3)
    expect(gm.card(blind)).to_contain_text("Failure: worth 1 IXP")
    expect(player.card(blind)).to_contain_text("???")
    expect(player.card(blind)).not_to_contain_text("IXP")
    player.set_visibility("Public roll")
    expect(gm.card(roll(player, "Nerve Lance", 5, 2, name=DOCTOR))).to_contain_text("Success: worth 3 IXP")
    player.close_windows()
    expect(player.open_character(HERO)).to_contain_text("Notice")

    expect_successes(
        gm, {"Notice": "1 of 1", "Shooting": "1 of 1", "Fighting": "0 of 1", "Stealth": "0 of 1", "Psionics": "1 of 1"}
    )
    commit_button(gm).click()
    expect_rise(player.card(), "Notice", "d6", "d8")
    wait_for_item(player, "Notice", "item.system.die.sides === 8")


def test_a_card_with_renamed_keys_reaches_the_gm_and_its_text_stays_in_the_browser(room):
    gm = room.open(GAME)
    sent = []
    gm.page.on("websocket", lambda socket: socket.on("framesent", lambda frame: sent.append(msgpack.unpackb(frame))))
    gm.reload()
    gm.pair(GAME)
    card = better_rolls_card(gm.actor(HERO), stored(gm, "Notice"), [5, 2], newest=True)
    flags = card["flags"]["betterrolls-swade2"]
    flags["br_data"] |= {"extra_text": "Private words", "actionSections": {"none": {"name": "Private words"}}}
    flags["render_data"] |= {"description": "<p>Private words</p>"}
    posted = gm.post(respelled(card, lambda key: "skillCheck" if key == "traitRoll" else key))
    expect(gm.card(posted)).to_contain_text("Better Rolls")
    assert "skillCheck" in json.dumps(sent) and "Private words" not in json.dumps(sent)


def test_rolls_requested_through_token_bar_count_once_for_each_token(room):
    gm = room.start(GAME)
    player = room.open(GAME, "player1")
    gm.page.get_by_label("Target number").fill("6")
    request = request_roll(gm, "Request Notice from the party")
    # This one is posted by SWADE as well, with no target, where it looks like a success.
    answer_request(player, request, HERO, 5, 2)
    for tab in (gm, player):
        expect(tab.card(request).locator(".skillkeeper-verdict", has_text=HERO)).to_contain_text("worth 1 IXP")
    contest = request_roll(gm, "Request an Athletics contest")
    answer_request(gm, contest, HERO, 4, 1, 2)
    answer_request(gm, contest, BRUTE, 4, 3, 2)
    gm.close_windows()
    gm.open_party().get_by_role("button", name="End session").click()
    preview = unfold_awards(gm)
    expect(preview.get_by_role("row").filter(has_text="Notice")).to_contain_text("0 of 1")
    expect(preview.get_by_label(f"{HERO}: Athletics")).to_have_value("failure")
    expect(preview.get_by_label(f"{BRUTE}: Athletics")).to_have_value("success")
    commit_button(gm).click()
    expect(unfold(gm.card(), "Details")).to_contain_text("Athletics")

    # The request is still in the chat, and one who answers it late earns in the new session.
    gm.close_windows()
    answer_request(gm, request, DOCTOR, 4, 3, 2)
    expect_successes(gm, {"Notice": "1 of 1"})
    expect(gm.window("step").get_by_label(f"{DOCTOR}: Notice")).to_have_value("success")


def test_a_private_token_bar_roll_is_secret_though_its_message_is_public(room):
    gm = room.start(GAME)
    player = room.open(GAME, "player1")
    gm.set_visibility("Private GM roll")
    private = request_roll(gm, "Request Notice from the party")
    answer_request(gm, private, HERO, 5, 2)
    gm.set_visibility("Public roll")
    public = request_roll(gm, "Request an Athletics contest")
    answer_request(gm, public, HERO, 3, 5)
    expect_successes(gm, {"Notice": "1 of 1", "Athletics": "1 of 1"})
    flags = "JSON.stringify([...game.actors, ...game.users].map((document) => document.flags))"
    player.page.wait_for_function(f"id => {flags}.includes(id)", arg=public)
    assert private not in player.evaluate(flags)


def test_a_world_with_the_first_releases_filter_keeps_its_rolls_until_it_connects(room):
    gm = room.start(GAME)
    player = room.open(GAME, "player1")
    room.sidecar.stop()
    gm.evaluate("""async () => {
        const stamp = JSON.parse(game.settings.get("skillkeeper", "stamp"));
        delete stamp.filter.parts;
        delete stamp.filter.outline_paths;
        await game.settings.set("skillkeeper", "stamp", JSON.stringify(stamp));
    }""")
    gm.reload()
    roll(player, "Stealth", 2, 5)
    answer_request(gm, request_roll(gm, "Request Notice from the party"), HERO, 5, 2)
    room.sidecar.start()
    gm.reload()
    expect_successes(gm, {"Stealth": "1 of 1", "Notice": "1 of 1"})


def test_a_newcomer_can_skip_to_where_dice_rise(room):
    gm = room.start(GAME)
    gm.page.get_by_role("button", name="Skip ahead a few months").click()
    expect(gm.window("character").get_by_role("row").filter(has_text="Notice")).to_contain_text("158 / 160")


def test_applying_the_skill_list_keeps_weapons_rolling_their_skill(room):
    gm = room.start(GAME)
    gm.open_party().get_by_role("button", name="Apply the skill list").click()
    gm.window("step").get_by_role("button", name="Apply to the sheets").click()
    wait_for_item(gm, "Flechette Pistol", "item.system.actions.trait === 'Firearms'")
    wait_for_item(gm, "Firearms")
    gm.close_windows()
    expect(gm.card(roll(gm, "Flechette Pistol (Firearms)", 5, 2))).to_contain_text("Success: worth 3 IXP")


def test_a_price_that_moves_while_a_request_waits_is_told_to_the_gm_and_the_player(room):
    gm = room.start(GAME)
    player = room.open(GAME, "player1")
    enter_opening_balance(gm, {"XP": 40})
    for language in ("Old Martian", "Language (Dock Sign)"):
        player.close_windows()
        player.open_character(HERO).locator(".sk-tabs").get_by_role("button", name="Spend XP").click()
        player.window("spend").get_by_role("button", name="Learn a language").click()
        request = player.window("step")
        request.get_by_label("Language", exact=True).fill(language)
        request.get_by_label("Native language").check()
        expect(request).to_contain_text("for 0 XP")
        request.get_by_role("button", name="Ask the GM").click()
        expect(player.window("character")).to_contain_text(language)
    gm.open_party().get_by_role("button", name="Review").first.click()
    gm.window("step").get_by_role("button", name="Approve").click()
    wait_for_item(gm, "Language (Old Martian)")
    gm.window("party").get_by_role("button", name="Review").click()
    expect(gm.window("step")).to_contain_text("for 0 XP, and is now Language (Dock Sign) for 40 XP")
    gm.window("step").get_by_role("button", name="Approve").click()
    expect(player.card()).to_contain_text("The request was for Language (Dock Sign) for 0 XP")
