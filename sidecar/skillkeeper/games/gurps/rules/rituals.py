"""Which skill a ritual spell builds on, where no file says: as the GM said, or as its figures suggest."""

from skillkeeper.games.gurps.rules.names import skill_key, stored_key
from skillkeeper.games.gurps.rules.records import GurpsCharacter
from skillkeeper.games.gurps.rules.sheet import Basis, GurpsSheet, GurpsSkill

_MAGICAL_WORDS = ("ritual", "magi", "path", "thaumat")


def ritual_link(spell: GurpsSkill) -> str:
    """The key of the GM's choice of skill, which holds for all spells of the same colleges."""
    return f"ritual:{stored_key(', '.join(spell.colleges) or spell.name)}"


def ritual_bases(spell: GurpsSkill, character: GurpsCharacter) -> tuple[Basis, ...]:
    """With a guess where nothing better is known."""
    if spell.bases:
        return spell.bases
    link, sheet = ritual_link(spell), character.sheet
    if link not in character.answers:
        skill = likely_ritual_skill(spell, sheet)
    else:
        skill = sheet.find(ref) if (ref := character.answers[link]) else None
    return (Basis(source=skill.id),) if skill else ()


def likely_ritual_skill(spell: GurpsSkill, sheet: GurpsSheet) -> GurpsSkill | None:
    """A guess, which must always be shown to the GM as one. The spell's relative level gives the skill's level."""
    level = None if spell.level is None or spell.relative is None else spell.level - spell.relative
    colleges = [skill_key(college) for college in spell.colleges]

    def fit(skill: GurpsSkill) -> tuple[bool, bool, bool, bool]:
        name = skill_key(skill.name)
        magical, named = any(word in name for word in _MAGICAL_WORDS), any(college in name for college in colleges)
        return skill.level == level and magical, skill.level == level and named, magical, "(" not in name

    candidates = [skill for skill in sheet.skills if skill.kind == "skill" and skill.group == "mental"]
    likely = [skill for skill in candidates if skill.level == level or fit(skill)[2]]
    return max(likely, key=fit, default=None)
