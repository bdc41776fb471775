"""The forecast beside the exact odds of one step, and beside real campaigns that are played through commands."""

import copy
import random
import statistics
from collections import Counter

import pytest

from skillkeeper.campaign import steps
from skillkeeper.core import forecast
from skillkeeper.core.forecast import Evening, Habits, Sampling, Schedule
from skillkeeper.core.play import Use
from skillkeeper.games.forge.rules.odds import spread
from skillkeeper.games.future_perfect.rules.costs import sessions_to_earn
from skillkeeper.games.gurps.rules.roll import drop_odds
from tests.games.forge import documents as forge
from tests.games.forge import solo as forge_solo
from tests.games.future_perfect import documents as future_perfect
from tests.games.future_perfect import solo as future_perfect_solo
from tests.games.gurps import documents as gurps
from tests.games.gurps import solo as gurps_solo
from tests.support.documents import uuid
from tests.support.pages import blocks


def futures_of(hero, evenings, schedule):
    sampling = Sampling(hero.game.forecaster.rules, hero.context, Habits(evenings, False, False), schedule)
    while not sampling.finished:
        sampling.work()
    return sampling


def evening(*skills, outcome="success"):
    return Evening([Use(f"use {index}", skill.ref, outcome) for index, skill in enumerate(skills)], present=True)


@pytest.fixture
def many_futures(monkeypatch):
    monkeypatch.setattr(forecast, "FUTURES", 1500)


def test_one_gurps_downtime_has_the_exact_odds(many_futures):
    names = {"Broadsword": (15, 12), "Stealth": (14, 8), "Climbing": (13, 4), "Riding": (11, 1), "Knife": (12, 2)}
    hero = gurps_solo.Hero(gurps.sheet(*(gurps.skill(name, *figures, "DX") for name, figures in names.items())))
    before = hero.game.forecaster.rules.end_state(hero.character, hero.settings)
    futures = futures_of(hero, [evening(hero.skill("Knife"))], Schedule(1, 1, 90)).futures
    drops = Counter(sum(level < before[key] for key, level in future.end_state.items()) for future in futures)
    assert [drops[count] / len(futures) for count in range(5)] == pytest.approx(drop_odds(10, 4), abs=0.03)


def test_one_forge_advancement_has_the_exact_odds(many_futures):
    hero = forge_solo.Hero(pike=(1, 97))
    [pike] = hero.sheet.skills
    futures = futures_of(hero, [evening(*[pike] * 8)], Schedule(1)).futures
    ranks, odds = Counter(future.end_state["pike"] for future in futures), spread(pike.ladder, pike.rank, 8)
    assert [ranks[rank] / len(futures) for rank in odds.ranks] == pytest.approx(odds.chances, abs=0.03)


def test_future_perfect_is_exact_when_every_evening_is_alike_and_looks_past_the_end_for_the_first_die():
    hero = future_perfect_solo.Hero(future_perfect.skill("Notice", 4, "smarts"), ixp={"Notice": 7})
    sampling = futures_of(hero, [evening(hero.skill("Notice"))], Schedule(5))
    [future] = sampling.futures
    assert sampling.exact
    assert future.first_change == (sessions_to_earn(60, 7, 3), ["Notice"])
    assert (future.end_state.xp, future.end_state.skills[hero.skill("Notice").id]) == (5 * 4, (4, 7 + 5 * 3))


@pytest.mark.parametrize("seed", range(6))
def test_a_gurps_future_ends_on_the_sheet_that_its_dice_would_really_leave(seed):
    hero = gurps_solo.Hero(gurps.actor(random.Random(seed), "hero000000000001", "Hero", 12))
    used = hero.sheet.skills[3:6]
    [future, *_] = futures_of(hero, [evening(*used)], Schedule(8, 1, 400)).futures
    points, rng = sum(skill.points for skill in hero.sheet.skills), random.Random("dice 0")
    for _ in range(8):
        hero.uses = list(evening(*used).uses)
        hero.commit("downtime", {"days": 400}, dice=iter(lambda: rng.randint(1, 6), None))
    assert future.end_state == {skill.id: skill.level or 0 for skill in hero.sheet.skills}
    assert future.path[8] == points - sum(skill.points for skill in hero.sheet.skills) > 0


CAMPAIGNS, HISTORY, AHEAD = 24, 4, 8


def gurps_points(table, actor):
    return -sum(int(row["points"]) for row in actor["system"]["skills"].values())


def future_perfect_dice(table, actor):
    return sum(skill["die"] for skill in table.players_copy(actor)["skills"]) // 2


def forge_points(table, actor):
    return sum(skill["base"] for skill in forge.learned(actor).values())


@pytest.mark.parametrize(
    ("game", "settings", "step", "values", "figure"),
    [
        (gurps, {}, "downtime", {"days": "6 months"}, gurps_points),
        (future_perfect, {"cost_percent": 10}, None, {}, future_perfect_dice),
        (forge, {}, "advance", {}, forge_points),
    ],
    ids=["gurps", "future-perfect", "forge"],
)
def test_real_campaigns_end_where_the_forecast_said(table, monkeypatch, game, settings, step, values, figure):
    """Copies of one character share a history. Then each plays on with evenings and dice of its own."""
    rng = random.Random(7)
    monkeypatch.setattr(steps, "fair_die", lambda sides: rng.randint(1, sides))
    first = game.actor(rng, "actor00000000000", "Hero 0", 8)
    copies = [
        copy.deepcopy(first) | {"_id": f"actor{index:011}", "name": f"Hero {index}"} for index in range(CAMPAIGNS)
    ]
    table.start(game.RULE_SET, game.SYSTEM, copies)
    game.prepare(table, 8)
    table.send({"type": "ChangeRules", "values": settings})

    def play(evenings):
        for actor, number in zip(copies, evenings, strict=True):
            same_rolls = random.Random(number)
            for _ in range(3):
                table.roll(game.roll(same_rolls, first | {"_id": actor["_id"]}))
        table.step("session")

    for number in range(HISTORY):
        play([number] * CAMPAIGNS)
    for actor in copies[1:]:
        table.send({"type": "SetTracked", "character": uuid(actor), "tracked": False})
    [chart] = blocks(table.forecast({"sessions": AHEAD, "every": 2} | values).view, "spread")
    for actor in copies[1:]:
        table.send({"type": "SetTracked", "character": uuid(actor), "tracked": True})

    before = [figure(table, actor) for actor in copies]
    for session in range(1, AHEAD + 1):
        play([rng.randrange(HISTORY) for _ in copies])
        if step and session % 2 == 0:
            table.step(step, values)
    real = [figure(table, actor) - start for actor, start in zip(copies, before, strict=True)]
    low, middle, high = chart["series"][0]["points"][AHEAD]
    assert middle > 0
    assert abs(statistics.median(real) - middle) <= max(1, (high - low) / 4)
    assert sum(low <= result <= high for result in real) >= 0.65 * CAMPAIGNS
