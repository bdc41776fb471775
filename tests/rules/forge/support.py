"""Builds Forge tables through the real adapter, and drives pages and steps without a campaign."""

import argparse
import dataclasses
from fractions import Fraction

from skillkeeper.cli.odds import forge
from skillkeeper.english import english
from skillkeeper.rules.forge.rule_set import ForgeRules
from skillkeeper.rules.forge.settings import ForgeSettings, ListedSkill
from skillkeeper.rules.forge.sheet import Balance, Learned, build_sheet
from skillkeeper.rules.play import Character, Table
from skillkeeper.rules.rule_set import Empty
from skillkeeper.rules.steps import Dice
from skillkeeper.screens.form import Form
from skillkeeper.text import Phrase

RULES = ForgeRules()
SCORES = {"intellect": "7.1", "insight": "8.2", "dexterity": "10", "strength": "10"}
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
SETTINGS = ForgeSettings(skills=SKILLS)


def table(credits=None, *, gm=True, scores=SCORES, settings=SETTINGS, **ranks):
    """One character, Wren. Each rank is a base, or a level and a base."""
    listed = {each.id: each for each in settings.skills}
    learned = {
        key: Learned(listed[key].name, listed[key].kind, *(rank if isinstance(rank, tuple) else (1, rank)))
        for key, rank in ranks.items()
    }
    sheet = build_sheet({key: Fraction(score) for key, score in scores.items()}, learned, settings)
    return Table(settings, [Character("Actor.wren", "Wren", sheet, Empty(), Balance(credits=credits or {}))], gm)


def plan(kind, table, values=None):
    form = Form(values=values or {})
    return next(each for each in RULES.procedures if each.kind == kind).plan(table, form), form


def commit(kind, table, values=None, dice=()):
    planned, form = plan(kind, table, values)
    assert not form.errors
    assert not planned.refusal
    faces = iter(dice)
    return planned.resolve(Dice(lambda sides: next(faces)))


def ranks(resolution):
    changes = [change for change in resolution.results[0].changes if hasattr(change, "learned")]
    return {change.skill: change.learned and (change.learned.level, change.learned.base) for change in changes}


def draw(name, table, values=None, params=None):
    form = Form(params=params or {}, values=values or {})
    return next(page for page in RULES.pages if page.name == name).draw(table, form), form


def press(name, button, table, values=None, params=None):
    return draw(name, table, values, params)[1].actions[button]()


def odds_command(line):
    parser = argparse.ArgumentParser()
    forge.add_arguments(parser)
    return forge.run(parser.parse_args(line.split()))


def words(blocks):
    """Every text in some blocks, in English, one to a line."""
    if isinstance(blocks, str | Phrase):
        return english(blocks)
    if dataclasses.is_dataclass(blocks):
        blocks = [value for name, value in vars(blocks).items() if name not in ("kind", "tone")]
    return "\n".join(filter(None, map(words, blocks))) if isinstance(blocks, list | tuple) else ""
