"""A roll's answer carries all that follows from it, and comes to the same as working everything out afresh."""

import json
import random

import pytest

from skillkeeper.campaign.campaign import import_campaign
from skillkeeper.pages import copy_feed
from skillkeeper.pages.players_copy import CopyMaker, as_flag
from skillkeeper.pages.verdicts import roll_verdicts
from tests.fourth_rule_set import documents as ticks_documents
from tests.games.forge import documents as forge
from tests.games.future_perfect import documents as future_perfect
from tests.games.gurps import documents as gurps
from tests.support.documents import uuid
from tests.support.games import GAMES, start


class Evening:
    """Keeps the GM's lines as the module does: from each answer, and by asking only where an answer says to."""

    def __init__(self, table, hero):
        self.table, self.hero, self.lines = table, hero, {}

    def record(self, message):
        if effects := self.table.record(message):
            self.lines |= {roll: verdict["line"] for roll, verdict in effects["verdicts"].items()}
        else:
            self.ask_for_everything()

    def ask_for_everything(self):
        self.table.sync()
        verdicts = self.table.wire.call("roll_verdicts", messages=list(self.table.messages))
        self.lines = {roll: verdict["line"] for roll, verdict in verdicts.items()}

    def check(self):
        export = self.table.press("upkeep", "export", apply=False)["content"]
        afresh = import_campaign(export, "export")
        copy = CopyMaker(afresh, afresh.members[uuid(self.hero)]).make()
        assert json.loads(self.table.copies[uuid(self.hero)]) == json.loads(as_flag(copy))
        lines = {roll: verdict.line for roll, verdict in roll_verdicts(afresh, list(self.table.messages)).items()}
        assert self.lines == json.loads(as_flag(lines))
        afresh.ledger.close()


def play(table, hero, rng, *, roll, edit_sheet, tags):
    evening = Evening(table, hero)
    for _ in range(60):
        move, earlier = rng.random(), rng.choice(list(table.messages.values()) or [None])
        if move < 0.65 or earlier is None:
            evening.record(table.post(roll(), blind=rng.random() < 0.15, attended=rng.random() < 0.9))
        elif move < 0.7:
            evening.record(table.post(roll(), at=earlier["rolled_at"] - 1))
        elif move < 0.8:
            evening.record(table.post(roll(), id=earlier["id"], at=earlier["rolled_at"], blind=rng.random() < 0.2))
        elif move < 0.9:
            tag = {"type": "TagUse", "use": earlier["id"], "tag": rng.choice(tags), "on": True} if tags else None
            table.send(tag if tag and rng.random() < 0.7 else {"type": "VoidUses", "uses": [earlier["id"]]})
            evening.ask_for_everything()
        else:
            edit_sheet()
            evening.ask_for_everything()
        evening.check()


@pytest.mark.parametrize(
    ("game", "tags"), [(gurps, []), (future_perfect, ["unique", "impact"]), (forge, ["nothing-to-gain", "had-help"])]
)
def test_whatever_happens_the_patched_copy_and_the_lines_are_those_of_a_fresh_start(table, game, tags):
    [hero], rng = start(table, game, characters=1)

    def roll():
        return (game.roll if rng.random() < 0.85 else game.unmatched_roll)(rng, hero)

    play(table, hero, rng, roll=roll, edit_sheet=lambda: game.edit_a_skill(hero), tags=tags)


@pytest.mark.parametrize("seed", range(3))
def test_so_they_are_with_rerolls_and_with_skills_that_come_and_go(ticks, seed):
    rng, hero = random.Random(seed), ticks.ada

    def roll():
        again = {"again": True} if rng.random() < 0.25 else {}
        return ticks_documents.roll(hero, rng.choice(["Climb", "Swim", "Sing", "Ride"]), rng.randint(1, 80), **again)

    def add_or_remove_sing():
        skills = hero["system"]["skills"]
        if not skills.pop("2", None):
            skills["2"] = {"id": "sing", "name": "Sing", "chance": 20}

    play(ticks, hero, rng, roll=roll, edit_sheet=add_or_remove_sing, tags=["trivial"])


@pytest.mark.parametrize("game", GAMES)
def test_after_a_rolls_answer_there_is_nothing_left_to_ask_for(table, game):
    [hero], rng = start(table, game, characters=1, skills=40)
    for _ in range(30):
        message = table.post(game.roll(rng, hero))
        effects = table.record(message)
        assert message["id"] in effects["verdicts"]
        assert (effects["last_roll"], effects["questions_changed"]) == (message["id"], False)
        assert len(effects["copies"][uuid(hero)]["patch"]) < len(table.copies[uuid(hero)]) / 4
        assert table.wire.call("pending_writes", held=table.held())["copies"] == {}


def test_a_secret_roll_gives_the_tab_nothing_to_write(ticks):
    public = ticks.roll(ticks_documents.roll(ticks.ada, "Climb"))
    effects = ticks.record(ticks.post(ticks_documents.roll(ticks.ada, "Swim"), blind=True))
    assert (effects["copies"], effects["last_roll"], len(effects["verdicts"])) == ({}, public, 1)


def test_a_roll_that_raises_a_question_says_so(ticks):
    assert ticks.record(ticks.post(ticks_documents.roll(ticks.ada, "Juggle")))["questions_changed"]


def test_a_copy_is_written_whole_again_before_its_patches_pile_up(ticks):
    whole = len(ticks.copies[uuid(ticks.ada)])
    patches = 0
    while True:
        copy = ticks.record(ticks.post(ticks_documents.roll(ticks.ada, "Climb")))["copies"][uuid(ticks.ada)]
        if "text" in copy:
            break
        assert patches < copy_feed.PATCHES_TO_A_COPY * whole
        patches += len(copy["patch"])
    assert json.loads(copy["text"])["pending"] == len(ticks.messages) > 10


def test_within_ten_rolls_the_sidecar_knows_that_the_world_has_heard_of_them(ticks):
    backup = ticks.back_up_world()
    for _ in range(10):
        ticks.roll(ticks_documents.roll(ticks.ada, "Climb"))
    assert ticks.restore_world(backup) == "world_behind"
