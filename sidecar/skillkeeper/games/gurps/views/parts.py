"""Fields and blocks that several pages share."""

from functools import lru_cache

from skillkeeper.core.frozen import replace
from skillkeeper.core.text import Text, percent, say
from skillkeeper.games.gurps.rules.changes import Changes
from skillkeeper.games.gurps.rules.damage import damage_remark
from skillkeeper.games.gurps.rules.records import GurpsCharacter, Settings
from skillkeeper.games.gurps.rules.sheet_changes import SkillChange
from skillkeeper.games.gurps.rules.spend import affordable
from skillkeeper.games.gurps.rules.wording import describe, level_text, new_level_text
from skillkeeper.ui.blocks import BeforeAfter, Block, Line, Meter, Tone


def own_changes(changes: Changes) -> list[Block]:
    """Those of the skills that the step is about."""
    return [skill_line(change) for change in map(changes.of, changes.skills) if change.moves]


def skill_line(change: SkillChange) -> BeforeAfter:
    skill = change.skill
    before, after = (skill.level or 0, skill.points), (change.level or 0, change.points)
    tone: Tone = "good" if after > before else "bad" if after < before else "plain"
    remark = say("gurps.card.guessedDefault") if change.guessed else ""
    return BeforeAfter(skill.name, level_text(skill), new_level_text(replace(change, guessed=False)), tone, remark)


def following_lines(changes: Changes) -> list[Block]:
    dexterity = changes.character.sheet.attributes["DX"]
    remarks = (damage_remark(change, dexterity) for change in changes.all if isinstance(change, SkillChange))
    return [
        *(Line(describe(change, changes.character), "muted") for change in changes.following()),
        *(Line(remark, "warning") for remark in remarks if remark),
    ]


def allowance_text(allowed: int, character: GurpsCharacter, settings: Settings) -> Text:
    """What a critical success comes to, for the points that the character has."""
    can_spend = affordable(allowed, character, settings)
    if can_spend == allowed:
        return say("gurps.allowance.whole", count=allowed)
    return say("gurps.allowance.part" if can_spend else "gurps.allowance.none", count=allowed, n=can_spend)


def chance_meter(chance: float) -> Meter:
    return Meter(chance, 1, chance_text(chance), "bad")


# Three dice allow only a few hundred chances, and a preview prints thousands.
chance_text = lru_cache(maxsize=256)(percent)
