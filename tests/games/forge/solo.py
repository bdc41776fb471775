import argparse

from skillkeeper.games.forge import odds_command as odds
from skillkeeper.games.forge.game import GAME
from skillkeeper.games.forge.rules.records import Balance, ListedSkill, Settings
from tests.games.forge.documents import stored_actor
from tests.support.solo import Solo

ADAPTER, RULES = GAME.adapter, GAME.rules
SCORES = {"intellect": 7.1, "insight": 8.2, "dexterity": 10, "strength": 10}
SKILLS = (
    ListedSkill(id="song", name="Barge Songs", kind="basic"),
    ListedSkill(id="eel", name="Eel Catching", kind="percentage", slots=2, base_formula="(INT + INS) * 2"),
    ListedSkill(id="hex", name="Hedge Hexes", kind="leveled", slots=10),
    ListedSkill(
        id="pike",
        name="Pike",
        kind="leveled",
        slots=3,
        base_formula="STR + DEX * 2",
        max_level_formula="DEX / 2",
        bonus_per_level=1,
        bonus_label="to hit",
    ),
)
SETTINGS = Settings(skills=SKILLS)


class Hero(Solo):
    game = GAME

    def __init__(self, credits=None, *, gm=True, scores=SCORES, settings=SETTINGS, **ranks):
        """Wren. Each rank is a base, or a level and a base."""
        listed = {skill.id: skill for skill in settings.skills}
        skills = {}
        for key, rank in ranks.items():
            level, base = rank if isinstance(rank, tuple) else (1, rank)
            skills[key] = {"name": listed[key].name, "kind": listed[key].kind, "level": level, "base": base}
        actor = stored_actor("wren", "Wren", scores, skills)
        super().__init__(actor, settings=settings, balance=Balance(credits=credits or {}), gm=gm)


def ranks(committed):
    changes = [change for change in committed.outcome.results[0].changes if hasattr(change, "learned")]
    return {change.skill: change.learned and (change.learned.level, change.learned.base) for change in changes}


def odds_command(line):
    parser = argparse.ArgumentParser()
    odds.add_arguments(parser)
    return odds.run(parser.parse_args(line.split()))
