"""The damage bonuses of the unarmed skills. Skillkeeper changes no damage, but says when one is gained or lost."""

from skillkeeper.core.numbers import signed
from skillkeeper.core.text import Text, say
from skillkeeper.games.gurps.rules.names import spellings
from skillkeeper.games.gurps.rules.sheet_changes import SkillChange

# Each level above DX that adds 1 for every die of damage.
_THRESHOLDS = {"boxing": (1, 2), "brawling": (2,), "karate": (0, 1)}


def damage_remark(change: SkillChange, dexterity: int) -> Text:
    skill = change.skill
    thresholds = _THRESHOLDS.get(spellings(skill.name)[-1], ()) if skill.kind == "skill" else ()
    before, after = (
        sum(level is not None and level + skill.load - dexterity >= threshold for threshold in thresholds)
        for level in (skill.level, change.level)
    )
    return (
        ""
        if before == after
        else say("gurps.change.damage", skill=skill.name, before=signed(before), after=signed(after))
    )
