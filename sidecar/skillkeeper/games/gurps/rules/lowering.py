"""A sheet as a downtime would leave it, for the forecast and for `skillkeeper inspect --lower`."""

from collections.abc import Sequence
from difflib import get_close_matches

from skillkeeper.core.errors import Refusal
from skillkeeper.core.frozen import replace
from skillkeeper.core.text import say
from skillkeeper.games.gurps.rules.guesses import knowledge_of
from skillkeeper.games.gurps.rules.losses import after_losses
from skillkeeper.games.gurps.rules.names import listed_key, spellings
from skillkeeper.games.gurps.rules.records import GurpsCharacter, Settings
from skillkeeper.games.gurps.rules.risk import Risk, assess
from skillkeeper.games.gurps.rules.sheet import GurpsSheet, GurpsSkill
from skillkeeper.games.gurps.rules.sheet_changes import Change, SkillChange, WeaponChange, changed_entries
from skillkeeper.games.gurps.rules.wording import why_safe


def lowered_sheet(character: GurpsCharacter, names: Sequence[str] | None) -> GurpsSheet:
    """With no `names`, every skill that can be at risk is lowered. Raises `Refusal` for a name that cannot be."""
    sheet, risk, known = character.sheet, assess(character, Settings()), knowledge_of(character)
    losing = [skill for skill in sheet.skills if risk.status[skill.id] == "at_risk"]
    if names is not None:
        chosen = {skill.id for name in names for skill in _named(name, sheet, risk)}
        losing = [skill for skill in losing if skill.id in chosen]
    return changed_sheet(sheet, changed_entries(known, after_losses(known, losing)))


def changed_sheet(sheet: GurpsSheet, changes: Sequence[Change]) -> GurpsSheet:
    if not changes:
        return sheet
    entries, weapons = {skill.id: skill for skill in sheet.entries}, {weapon.id: weapon for weapon in sheet.weapons}
    totals = sheet.totals
    for change in changes:
        if isinstance(change, SkillChange):
            skill = change.skill
            entries[skill.id] = replace(skill, level=change.level, points=change.points, relative=change.relative)
        elif isinstance(change, WeaponChange):
            weapon = change.weapon
            weapons[weapon.id] = replace(weapon, level=change.level, parry=change.parry, block=change.block)
        else:
            totals = {name: total + change.shifts.get(name, 0) for name, total in totals.items()}
    return replace(
        sheet,
        skills=tuple(entries[skill.id] for skill in sheet.skills),
        techniques=tuple(entries[technique.id] for technique in sheet.techniques),
        weapons=tuple(weapons.values()),
        totals=totals,
    )


def _named(name: str, sheet: GurpsSheet, risk: Risk) -> list[GurpsSkill]:
    """Its full name means all that have it. A shorter one must fit only one skill."""
    key = listed_key(name)
    whole = [skill for skill in sheet.entries if spellings(skill.name)[0] == key]
    found = whole or [skill for skill in sheet.skills if key in spellings(skill.name)]
    if not found:
        close = get_close_matches(name, [skill.name for skill in sheet.skills])
        raise Refusal(say("gurps.lower.close" if close else "gurps.match.unknown", name=name, skills=close))
    if len(found) > 1 and not whole:
        raise Refusal(say("gurps.match.ambiguous", name=name, skills=[skill.name for skill in found]))
    if not any(risk.status.get(skill.id) == "at_risk" for skill in found):
        skill = found[0]
        why = say("gurps.status.technique") if skill.kind == "technique" else why_safe(skill, risk.status[skill.id], 0)
        raise Refusal(say("gurps.lower.safe", name=skill.name, why=why))
    return found
