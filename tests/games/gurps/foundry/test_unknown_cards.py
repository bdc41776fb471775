"""A roll against something is read or asked about, whatever becomes of its layout. Other dice stay quiet."""

import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from skillkeeper.core.errors import UnknownLayout
from tests.games.gurps import documents as game
from tests.games.gurps.solo import ADAPTER

HERO = game.sheet(game.skill("Forgery", 13, 4, "IQ"))
ROLL = game.skill_roll(HERO, "Forgery", target=13, total=9)
CLASSES = sorted({name for names in re.findall(r'class="([^"]*)"', ROLL["content"]) for name in names.split()})
DRAWN = '<div class="dice-roll"><div class="dice-formula">3d6</div><li class="roll die success">4</li></div>'


def card(content, formula="3d6", **more):
    return ROLL | {"content": content, "rolls": [json.dumps({"formula": formula, "total": 9} | more)]}


def renamed(*classes):
    def rename(found):
        return 'class="{}"'.format(" ".join(f"x{CLASSES.index(c)}" if c in classes else c for c in found[1].split()))

    return re.sub(r'class="([^"]*)"', rename, ROLL["content"])


def unknown(message):
    with pytest.raises(UnknownLayout) as raised:
        ADAPTER.read_roll(message)
    return raised.value


NAMED_DIE = {"number": 3, "faces": 6, "options": {"flavor": "Forgery"}}
UNKNOWN = {
    "every class renamed": ROLL | {"content": renamed(*CLASSES)},
    "a new verdict": ROLL | {"content": renamed("success")},
    "a new verdict and new dice": card(renamed("success"), "{1d6,1d6,1d6}"),
    "a new verdict and no dice": ROLL | {"content": renamed("success"), "rolls": []},
    "a new link and unnamed dice": card(renamed("gurpslink")),
    "a new frame and unnamed dice": card(renamed("roll-message", "prefix", "roll-value")),
    "a new kind of action": game.message(HERO, {"type": "skill", "name": "Forgery"}, "Forgery"),
    "a card drawn from other data": ROLL | {"content": ""},
    "no formula": card("<p>Forgery</p>", "", terms=[NAMED_DIE]),
}


@pytest.mark.parametrize("message", UNKNOWN.values(), ids=UNKNOWN)
def test_a_changed_card_is_reported_by_its_structure_without_its_text(message):
    error = unknown(message)
    assert error.source == "GURPS Game Aid"
    assert any(line.startswith("rolls") for line in error.shape)
    assert not re.search("Forgery|Rosamund|margin|13", "\n".join(error.shape))


def test_the_report_outlines_the_markup():
    shape = unknown(card('<p class="odd Forgery" title="Forgery">13<!-- Forgery --><b>9</b></p>', "3d6[Forgery]")).shape
    assert shape == ("p.odd[title]", "  b", "rolls[].formula: str", "rolls[].total: int")


def test_the_report_of_a_huge_card_is_short():
    assert len(unknown(card("<div>" * 5000, "3d6[Forgery]")).shape) < 100


@pytest.mark.parametrize("content", ['<p class="check-failed">Forgery</p>', f"Forgery 13: Success! {DRAWN}"])
def test_a_verdict_on_three_dice_from_elsewhere_is_another_kind(content):
    assert unknown(card(content)).source == "a module or macro"


@given(st.sets(st.sampled_from(CLASSES)))
def test_no_renaming_of_classes_loses_a_roll(classes):
    try:
        attempt = ADAPTER.read_roll(ROLL | {"content": renamed(*classes)})
    except UnknownLayout:
        assert classes
    else:
        assert (attempt.rolled, attempt.outcome) == ("Forgery", "success")


PLAIN = '<div class="roll-message gga-chat-message"><div class="prefix">3d to see what fails</div></div>'
DAMAGE = """<div class="prefix">3d cut</div><div class="damage-chat-message"><div class="roll-message">
    <span class="roll-value">9</span><span class="roll-detail">9 points</span></div></div>"""
FRIGHT = """<div class="roll-message"><div class="prefix">Fright Check (13)</div><span class="roll-value">9</span>
    <span class="roll-detail"><span class="success">Made it</span></span></div>"""
QUIET = {
    "dice typed in the chat": card("9"),
    "named dice": card("9", "3d6[Hit Location]"),
    "dice that a macro drew": card(DRAWN, "3d6[Loot]"),
    "dice with a caption": card("<p>How many wolves?</p>"),
    "other dice with a verdict": card('<p class="success">Heads</p>', "1d2"),
    "the system's plain dice": card(PLAIN, "3d6 + 0"),
    "damage": card(DAMAGE, "3d6[Damage]"),
    "a table": card('<div class="table-draw">The weapon fails</div>', "3d6[Mishap]"),
    "a Fright Check": card(FRIGHT, "3d6[Fright Check]"),
    "a bare number": card(re.sub("<span class=.gga.*?</span>", "", ROLL["content"])),
    "a roll that is only offered": {"content": 'Try <span class="gurpslink">Forgery</span>, or fail', "rolls": []},
}


@pytest.mark.parametrize("message", QUIET.values(), ids=QUIET)
def test_dice_against_nothing_stay_quiet(message):
    assert ADAPTER.read_roll(message) is None


def test_an_unknown_card_holds_the_downtime_until_the_gm_has_seen_it(table):
    table.start("gurps", "gurps", [HERO])
    table.roll(QUIET["damage"])
    assert "GURPS Game Aid" not in table.page("step", kind="downtime").text
    table.roll(UNKNOWN["every class renamed"])
    page = table.page("step", kind="downtime")
    assert "GURPS Game Aid" in page.text
    assert f"part/Actor.{HERO['_id']}" not in page.fields
