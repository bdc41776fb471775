"""Names that are no skill in Future Perfect, wherever they are typed and even if a sheet lists them as one."""

from skillkeeper.core.text import Text, say
from skillkeeper.games.future_perfect.rules.skill_list import ATTRIBUTES, GUTS, names_a_language, skill_key
from skillkeeper.games.future_perfect.rules.unskilled import means_unskilled


def why_no_skill(name: str) -> Text:
    """Empty for a name that a skill can have."""
    key = skill_key(name)
    if key in ATTRIBUTES:
        return say("future-perfect.noSkill.attribute", name=name)
    if key == skill_key(GUTS):
        return say("future-perfect.match.guts")
    return say("future-perfect.noSkill.unskilled", name=name) if means_unskilled(name) else ""


def why_no_new_skill(name: str) -> Text:
    """Why a name cannot be bought or listed as a skill. A language is bought in a way of its own."""
    if not skill_key(name):
        return say("future-perfect.buy.needsName")
    return say("future-perfect.noSkill.language") if names_a_language(name) else why_no_skill(name)
