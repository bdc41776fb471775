"""What one character stands to lose in a downtime, with the GM's entries for it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import get_args

from skillkeeper.rules.gurps.changes import Links, weapon_links
from skillkeeper.rules.gurps.costs import SkillChange, losses
from skillkeeper.rules.gurps.records import Base, GurpsCharacter, Settings
from skillkeeper.rules.gurps.risk import Risk, assess, cover_of
from skillkeeper.rules.gurps.sheet import Group
from skillkeeper.rules.gurps.target import Target, target_for
from skillkeeper.screens.blocks import Block, Field
from skillkeeper.screens.form import Form
from skillkeeper.text import Text, say

_BASE_OPTIONS: list[tuple[Base, Text]] = [(base, say(f"gurps.option.base.{base}")) for base in get_args(Base)]


@dataclass(frozen=True)
class Check:
    """The roll for one group."""

    group: Group
    target: Target
    losses: Sequence[SkillChange]  # One for each at-risk skill, in the order in which they would happen.
    dice: Field[tuple[int, ...]]


@dataclass(frozen=True)
class Stakes:
    character: GurpsCharacter
    risk: Risk
    checks: Sequence[Check]
    links: Links
    controls: Sequence[Block]


def stakes_of(character: GurpsCharacter, settings: Settings, form: Form) -> Stakes:
    sheet, risk, cover = character.sheet, assess(character, settings), cover_of(character)
    base = form.choice(f"{character.id}/base", say("gurps.setting.base"), _BASE_OPTIONS, settings.base)
    modifier = form.number(f"{character.id}/modifier", say("gurps.downtime.modifier"), 0, low=-99, high=99)
    checks = [
        Check(
            group,
            target_for(skills, sheet, cover, settings, base.value, modifier.value),
            losses(skills, sheet),
            _dice_field(character, group, form),
        )
        for group, skills in risk.groups.items()
    ]
    links = weapon_links(character, {skill.id for skills in risk.groups.values() for skill in skills}, form)
    return Stakes(character, risk, checks, links, [base, modifier])


def _dice_field(character: GurpsCharacter, group: Group, form: Form) -> Field[tuple[int, ...]]:
    label = say("gurps.downtime.diceFor", name=character.name, group=say(f"gurps.group.{group}"))
    field = form.dice(f"{character.id}/{group}/dice", label, sides=18, bare=True)
    typed = field.value
    if typed and not ((len(typed) == 3 and max(typed) <= 6) or (len(typed) == 1 and typed[0] >= 3)):
        form.reject(field, say("gurps.downtime.badDice"))
    return field
