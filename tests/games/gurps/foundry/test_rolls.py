import json

import pytest

from skillkeeper.core.errors import Unreadable
from skillkeeper.core.play import Use
from tests.games.gurps import documents as game
from tests.games.gurps.documents import melee, ranged, sheet, skill, spell, technique
from tests.games.gurps.solo import ADAPTER, Hero


@pytest.fixture
def hero():
    return Hero(
        sheet(
            game.container("Combat", skill("Broadsword", 14, 8), skill("Axe/Mace", 14, 8), folded=True),
            *(skill("Bow", 13, 4), skill("Bow Maker", 15, 4, "IQ"), skill("Shield (Buckler)", 14, 4)),
            *(skill("Guns/TL7 (Pistol)", 14, 4), skill("Guns/TL7 (Rifle)", 14, 4), skill("Brawling", 13, 2)),
            *(skill("Climbing", 12, 2), spell("Climbing", 13, 4), skill("Sailor's Lore [Sk:Lore]", 12, 2, "IQ")),
            *(technique("Quick-Shot (Guns (Pistol))", 13), technique("Handcuffing", 11), technique("Trip (Sumo)", 9)),
            melee("Thrusting Broadsword", "Swing", 14, parry="10"),
            melee("Thrusting Broadsword", "Thrust", 14, parry="10"),
            melee("Small Buckler", "Bash", 14, block="10"),
            ranged("Holdout Special, .22 Long Rifle", 14),
        )
    )


def name_of(ref):
    return ref and ref.name


@pytest.mark.parametrize("outcome", list(game.OUTCOME_CLASSES))
def test_every_outcome_is_read_and_is_a_use(hero, outcome):
    attempt = ADAPTER.read_roll(game.skill_roll(hero.actor, "Bow", outcome=outcome))
    use = Use("use", ADAPTER.match(attempt, hero.character).skill, attempt.outcome)
    assert (use.skill.name, use.outcome) == ("Bow", outcome)
    assert hero.game.rules.judge(use, hero.character, hero.settings).counts


@pytest.mark.parametrize(
    ("rolled", "target", "expected"),
    [
        ("broadsword", 14, "Broadsword"),
        ("Broad", 9, "Broadsword"),
        ("Bow", 15, "Bow"),
        ("Bo", 15, "Bow Maker"),
        ("Guns*Rifle", 14, "Guns/TL7 (Rifle)"),
        ("Sailor's Lore", 12, "Sailor's Lore [Sk:Lore]"),
        ("Quick-Shot", 13, "Guns/TL7 (Pistol)"),
        ("Handcuffing", 11, None),
    ],
)
def test_a_rolled_name_finds_its_skill(hero, rolled, target, expected):
    match = hero.match(game.skill_roll(hero.actor, rolled, target=target))
    assert (name_of(match.skill), match.doubt) == (expected, False)


@pytest.mark.parametrize(
    ("rolled", "target", "suggested"),
    [
        ("Guns", 14, "Guns/TL7 (Pistol)"),
        ("Bo", 13, "Bow"),
        ("Braodsword", 14, "Broadsword"),
        ("Trip", 9, None),
        ("Xylophone", 12, None),
    ],
)
def test_an_ambiguous_or_unknown_name_is_a_doubt_and_not_a_guess(hero, rolled, target, suggested):
    match = hero.match(game.skill_roll(hero.actor, rolled, target=target))
    assert (match.skill, match.doubt, name_of(match.suggestion)) == (None, True, suggested)


@pytest.mark.parametrize(("prefix", "target", "kind"), [("Sk", 13, "skill"), ("Sp", 12, "spell"), ("S", 12, "skill")])
def test_a_spell_and_a_skill_of_one_name_are_kept_apart(hero, prefix, target, kind):
    ref = hero.match(game.skill_roll(hero.actor, "Climbing", prefix, target=target)).skill
    assert hero.sheet.find(ref).kind == kind
    assert hero.sheet.find(ref.model_copy(update={"id": f"{kind}:renewed"})).kind == kind


@pytest.mark.parametrize(
    ("action", "thing", "expected"),
    [
        (game.skill_action("Swimming", next=game.attribute_action("HT")), "HT", None),
        (game.attribute_action("DX", next=game.skill_action("Climbing")), "Climbing", "Climbing"),
        (game.skill_action("Rapier", next=game.skill_action("Broadsword")), "Broadsword", "Broadsword"),
        (game.attribute_action("DX"), "Dexterity", None),
        (game.attribute_action("Dodge"), "DODGE", None),
        (game.skill_action("Bow&#x3D;12"), "Bow", "Bow"),
        ({"type": "controlroll", "desc": "Greed"}, "Greed", None),
    ],
)
def test_the_link_that_won_a_chain_is_the_one_that_counts(hero, action, thing, expected):
    match = hero.match(game.message(hero.actor, action, thing))
    assert (name_of(match.skill), match.doubt) == (expected, False)


@pytest.mark.parametrize(
    ("weapon", "kind", "suggested"),
    [
        ("Thrusting Broadsword (Swing)", "attack", "Broadsword"),
        ("Thrusting Broadsword (Swing)", "weapon-parry", "Broadsword"),
        ("Small Buckler (Bash)", "weapon-block", "Shield (Buckler)"),
        ("Borrowed Hatchet (Swing)", "attack", "Axe/Mace"),
        ("Natural Attacks (Kick)", "attack", "Brawling"),
    ],
)
def test_an_unlinked_weapon_waits_with_a_suggestion(hero, weapon, kind, suggested):
    message = game.weapon_roll(hero.actor, weapon, kind, target=14)
    match = hero.match(message)
    assert (match.doubt, name_of(match.suggestion), match.link) == (True, suggested, f"melee:{weapon.lower()}")
    hero.answers[match.link] = match.suggestion
    assert name_of(hero.match(message).skill) == suggested


def test_a_calibre_does_not_make_a_pistol_a_rifle(hero):
    message = game.weapon_roll(hero.actor, "Holdout Special, .22 Long Rifle", is_ranged=True, target=14)
    assert name_of(hero.match(message).suggestion) == "Guns/TL7 (Pistol)"


def test_a_sheet_in_another_language_gets_suggestions_from_its_levels():
    hero = Hero(sheet(skill("Furtividade", 12, 2), skill("Espadas", 15, 12), melee("Montante", "Balanço", 15)))
    assert name_of(hero.match(game.weapon_roll(hero.actor, "Montante (Balanço)")).suggestion) == "Espadas"


def test_a_bare_parry_or_block_is_traced_by_its_score(hero):
    parry, block = (
        game.message(hero.actor, game.attribute_action(defence), defence, 10) for defence in ("PARRY", "BLOCK")
    )
    assert hero.match(block).link == "melee:small buckler (bash)"
    assert (hero.match(parry).doubt, name_of(hero.match(parry).suggestion)) == (True, "Broadsword")
    hero.answers = {
        f"melee:thrusting broadsword ({mode})": hero.skill("Broadsword").ref for mode in ("swing", "thrust")
    }
    assert name_of(hero.match(parry).skill) == "Broadsword"


@pytest.mark.parametrize(
    "content",
    [
        "Good evening",
        '<div class="roll-message"><div class="prefix">3d6</div><span class="roll-detail"><span>cut',
        '<div class="roll-message"><div class="prefix">Fright Check</div><p class="roll-detail"><span class="failure">',
    ],
)
def test_talk_damage_and_fright_checks_are_no_attempts(content):
    assert ADAPTER.read_roll({"content": content, "rolls": [{"formula": "3d6"}]}) is None


def test_a_roll_reads_the_same_however_it_was_serialised(hero):
    message = game.skill_roll(hero.actor, "Bow")
    other = {"content": message["content"].replace('"', "'"), "rolls": [json.loads(message["rolls"][0])]}
    assert ADAPTER.read_roll(other) == ADAPTER.read_roll(message)


def test_a_damaged_roll_is_read_from_what_is_left_or_named(hero):
    message = game.skill_roll(hero.actor, "Bow")
    no_action = message | {"content": message["content"].replace('data-action="', 'data-action="A')}
    assert name_of(hero.match(no_action).skill) == name_of(hero.match(message | {"rolls": []}).skill) == "Bow"
    with pytest.raises(Unreadable, match="does not say what was rolled"):
        ADAPTER.read_roll(no_action | {"rolls": []})
