"""Finds the skill that an attempt used. Where it cannot be sure, the GM is asked."""

import difflib
import re
from functools import lru_cache

from skillkeeper.core.play import Attempt, Match
from skillkeeper.core.text import Text, say
from skillkeeper.games.future_perfect.foundry import facts
from skillkeeper.games.future_perfect.foundry.facts import facts_of
from skillkeeper.games.future_perfect.rules.costs import UNTRAINED
from skillkeeper.games.future_perfect.rules.sheet import Sheet, Skill
from skillkeeper.games.future_perfect.rules.skill_list import ATTRIBUTES, GUTS, skill_key
from skillkeeper.games.future_perfect.rules.unskilled import means_unskilled

_ATTRIBUTE = Match(reason=say("future-perfect.match.attribute"))
_DEVICE = Match(reason=say("future-perfect.match.device"))
_DEVICE_KEY = "arcane-skill"


def match(attempt: Attempt, sheet: Sheet) -> Match:
    kind, skill_id = facts_of(attempt).kind, facts_of(attempt).skill
    if kind == facts.ATTRIBUTE:
        return _ATTRIBUTE
    if kind == facts.DEVICE:
        return _DEVICE
    if kind == facts.UNSKILLED or _stood_in(sheet.by_id.get(skill_id), attempt, sheet):
        return _through_item(attempt, sheet, unskilled=True)
    if skill_id in sheet.by_id:
        return Match(skill=sheet.by_id[skill_id].ref)
    if kind == facts.UNTAGGED and (skill := _by_labels(attempt, sheet)):
        return Match(skill=skill.ref)
    key = skill_key(attempt.rolled)
    unskilled = skill_id in sheet.unskilled or means_unskilled(attempt.rolled)
    if unskilled or facts_of(attempt).item:
        return _through_item(attempt, sheet, unskilled)
    if kind != facts.UNTAGGED and (skill := sheet.named(attempt.rolled)):
        return Match(skill=skill.ref)
    if key == _DEVICE_KEY:
        return _DEVICE
    if kind == facts.NAMED or key in ATTRIBUTES:
        return _by_name(attempt.rolled, sheet)
    names = {skill.name: skill for skill in sheet.skills if not skill.why_no_skill}
    close = difflib.get_close_matches(attempt.rolled, names, 1)
    suggestion = sheet.named(attempt.rolled) or (names[close[0]] if close else None)
    if suggestion and suggestion.why_no_skill:
        return Match(reason=suggestion.why_no_skill)
    # A label that lost letters may be shared by several traits, so one answer cannot stand for them all.
    label = facts_of(attempt).die_label
    lossless = kind != facts.UNTAGGED or (bool(label) and _label(facts_of(attempt).flavor).startswith(label))
    link = f"name/{key}" if key and lossless and len(_labelled(label, sheet)) < 2 else None
    return _doubt(say("future-perfect.match.unknown", name=attempt.rolled), suggestion, link, attempt.rolled)


def _doubt(reason: Text, suggestion: Skill | None, link: str | None, label: str) -> Match:
    return Match(
        reason=reason, doubt=True, suggestion=suggestion.ref if suggestion else None, link=link, link_label=label
    )


def _by_name(name: str, sheet: Sheet) -> Match:
    if not sheet.named(name):
        if skill_key(name) in ATTRIBUTES:
            return _ATTRIBUTE
        if skill_key(name) == skill_key(GUTS):
            return Match(reason=say("future-perfect.match.guts"))
    return Match(skill=sheet.skill_for_name(name).ref)


def _stood_in(skill: Skill | None, attempt: Attempt, sheet: Sheet) -> bool:
    """A d4-2 rolled for an item that names only other traits, and whose own skill is missing, is the placeholder."""
    traits = sheet.item_traits.get(facts_of(attempt).item, {})
    if skill is None or skill.die != UNTRAINED or "" not in traits or sheet.named(traits[""]):
        return False
    listed = any(sheet.named(entry.name) is skill for entry in sheet.listed)
    return not listed and all(sheet.named(name) is not skill for name in traits.values())


def _through_item(attempt: Attempt, sheet: Sheet, unskilled: bool) -> Match:
    """An unskilled roll forgets which skill was meant, but the weapon or power that it was made with does not."""
    item = facts_of(attempt).item
    traits = sheet.item_traits.get(item, {})
    name = traits.get(facts_of(attempt).action) or traits.get("", "")
    # Unless the roll was unskilled, a name that is no skill here may be an attribute's, in another language.
    names_a_trait = skill_key(name) and not means_unskilled(name)
    if names_a_trait and (unskilled or sheet.named(name) or skill_key(name) in ATTRIBUTES):
        return _by_name(name, sheet)
    if unskilled:
        return _doubt(say("future-perfect.match.unskilled"), None, None, "")
    return _doubt(
        say("future-perfect.match.unknown", name=name or attempt.rolled), None, f"item/{item}", attempt.rolled
    )


def _by_labels(attempt: Attempt, sheet: Sheet) -> Skill | None:
    """With no tag there is the die's label, which drops most letters that are not Latin, and the flavor."""
    label, flavor = facts_of(attempt).die_label, facts_of(attempt).flavor
    candidates = _labelled(label, sheet)
    if label and len(candidates) == 1:
        return candidates[0]
    headed = [skill for skill in candidates if f"{flavor} ".startswith(f"{skill.name} ")]
    return max(headed, key=lambda skill: len(skill.name), default=None)


def _labelled(label: str, sheet: Sheet) -> list[Skill]:
    return [skill for skill in sheet.skills if label in (_label(skill.name), skill.name)]


@lru_cache(maxsize=4096)
def _label(name: str) -> str:
    return re.sub(r"[^A-Za-z0-9\s:À-ÿ]", "", name).strip()
