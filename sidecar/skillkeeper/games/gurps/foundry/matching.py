"""Which skill a roll used. Whatever is not certain is a doubt for the GM, since a missed use can cost a level."""

from collections.abc import Sequence
from difflib import get_close_matches

from skillkeeper.core.play import Attempt, Match
from skillkeeper.core.text import Text, say
from skillkeeper.games.gurps.foundry.rolls import RollFacts
from skillkeeper.games.gurps.rules.names import skill_key, stored_key, without_tech_level
from skillkeeper.games.gurps.rules.records import GurpsCharacter
from skillkeeper.games.gurps.rules.sheet import GurpsSheet, GurpsSkill, Weapon, best_level
from skillkeeper.games.gurps.rules.weapons import known_bases, likely_skill, link_of

_NO_SKILL = Match(reason=say("gurps.match.noSkill"))


def match(attempt: Attempt, character: GurpsCharacter) -> Match:
    kind = _facts(attempt).kind
    if kind == "skill":
        return _by_name(attempt, character.sheet)
    if kind == "weapon":
        return _by_weapon(attempt, character)
    return _by_defence(attempt, character) if kind in ("parry", "block") else _NO_SKILL


def _by_name(attempt: Attempt, sheet: GurpsSheet) -> Match:
    name, target = skill_key(attempt.rolled), _facts(attempt).target
    lists = tuple(f"{list_name}:" for list_name in _facts(attempt).lists or ("skill", "spell"))
    named = [entry for entry in sheet.by_key.get(name, ()) if entry.id.startswith(lists)]
    if len(named) == 1 and named[0].kind != "technique":
        return Match(skill=named[0].ref)
    entries = named or [entry for entry in (*sheet.skills, *sheet.techniques) if entry.id.startswith(lists)]
    if len(named) > 1:
        named = [entry for entry in named if entry.level == target] or named
    found = named or _abbreviated(name, entries, target)
    link = f"name:{stored_key(attempt.rolled)}" + (f":{target}" if found else "")
    if not found:
        # Of two with one name, the later stays, which is the one at the roll's level.
        ranked = sorted(entries, key=lambda entry: entry.level == target)
        by_name = {without_tech_level(entry.name): entry for entry in ranked if entry.kind != "technique"}
        close = get_close_matches(without_tech_level(name), by_name, n=1)
        return _doubt(
            say("gurps.match.unknown", name=attempt.rolled), by_name[close[0]] if close else None, link, attempt
        )
    behind = {skill.id: skill for entry in found for skill in _skills_behind(entry, sheet)}
    if len(behind) > 1:
        labels = [sheet.label(skill) for skill in behind.values()]
        likeliest = max(behind.values(), key=lambda skill: (skill.level == target, skill.level or 0))
        if len({(skill_key(entry.name), entry.level) for entry in found}) < len(found):
            # Both post the very same card, so an answer about one roll says nothing of the next, and is not kept.
            return _doubt(say("gurps.match.namesakes", name=attempt.rolled, skills=labels), likeliest, None, attempt)
        return _doubt(say("gurps.match.ambiguous", name=attempt.rolled, skills=labels), likeliest, link, attempt)
    if behind:
        [skill] = behind.values()
        return Match(skill=skill.ref, reason="" if skill in found else say("gurps.match.technique", name=found[0].name))
    if found[0].bases is None:
        return _doubt(say("gurps.match.parentless", name=found[0].name), None, f"name:{name}", attempt)
    return Match(reason=say("gurps.match.attributeTechnique"))


def _abbreviated(name: str, entries: Sequence[GurpsSkill], target: int | None) -> list[GurpsSkill]:
    """Game Aid rolls the highest skill that starts so, or else a spell. The roll's target must bear that out."""
    fitting = [entry for entry in entries if _starts_with(skill_key(entry.name), name)]
    fitting = [entry for entry in fitting if entry.kind != "spell"] or fitting
    highest = max((entry.level or 0 for entry in fitting), default=0)
    return [entry for entry in fitting if entry.level == highest == target] or fitting


def _starts_with(name: str, pattern: str) -> bool:
    """A star in `pattern` stands for anything."""
    first, *others = pattern.split("*")
    if not name.startswith(first):
        return False
    rest = name[len(first) :]
    for part in filter(None, others):
        _, found, rest = rest.partition(part)
        if not found:
            return False
    return True


def _skills_behind(entry: GurpsSkill, sheet: GurpsSheet) -> list[GurpsSkill]:
    return sheet.trained_behind(entry.bases or ()) if entry.kind == "technique" else [entry]


def _doubt(reason: Text, suggestion: GurpsSkill | None, link: str | None, attempt: Attempt) -> Match:
    suggested = suggestion.ref if suggestion else None
    return Match(reason=reason, doubt=True, suggestion=suggested, link=link, link_label=attempt.rolled)


def _by_weapon(attempt: Attempt, character: GurpsCharacter) -> Match:
    name, lists = skill_key(attempt.rolled), _facts(attempt).lists or ("melee", "ranged")
    level = _facts(attempt).target if _facts(attempt).attack else None
    named = [
        weapon
        for weapon in character.sheet.weapons
        if skill_key(weapon.name) == name and ("ranged" if weapon.ranged else "melee") in lists
    ]
    # A weapon that has left the sheet since still has a name and a level to go by.
    gone = Weapon(id="", name=attempt.rolled, ranged="melee" not in lists, level=level)
    return _through(max(named, key=lambda weapon: weapon.level == level, default=gone), character)


def _by_defence(attempt: Attempt, character: GurpsCharacter) -> Match:
    """A bare Parry or Block uses whatever is equipped, so only its score says which weapon that was."""
    kind, target = _facts(attempt).kind, _facts(attempt).target
    name = skill_key(_facts(attempt).weapon)
    able = [
        weapon
        for weapon in character.sheet.weapons
        if getattr(weapon, kind) and _starts_with(skill_key(weapon.name), name)
    ]
    fitting = [weapon for weapon in able if getattr(weapon, kind) == target] or able
    matches = [_through(weapon, character) for weapon in fitting]
    if len({found.link for found in matches}) == 1:
        return matches[0]
    skills = {found.skill for found in matches}
    if len(skills) == 1 and not any(found.doubt for found in matches):
        return Match(skill=matches[0].skill, reason=matches[0].reason)
    # Hands come first on most sheets, but whoever has a weapon with the same score more likely used that.
    suggestion = next((ref for found in reversed(matches) if (ref := found.skill or found.suggestion)), None)
    link = "|".join([kind, *(weapon.link for weapon in fitting)])
    reason = say("gurps.match.defence", name=attempt.rolled)
    return Match(reason=reason, doubt=True, suggestion=suggestion, link=link, link_label=attempt.rolled)


def _through(weapon: Weapon, character: GurpsCharacter) -> Match:
    bases = known_bases(weapon, character)
    skills = character.sheet.trained_behind(bases or ())
    link, label = link_of(weapon, character)
    if len(skills) == 1:
        return Match(skill=skills[0].ref, reason=say("gurps.match.weapon", name=label), link=link, link_label=label)
    likely = skills[0] if skills else likely_skill(weapon, character.sheet)
    # A file may be out of date. If it cannot account for a level that one of the sheet's skills does, ask after all.
    by_default = best_level(bases or (), character.sheet.levels) or 0
    contradicted = likely is not None and by_default < (weapon.level or 0) == likely.level
    if bases is not None and not skills and not contradicted:
        return Match(reason=say("gurps.match.untrainedWeapon", name=label), link=link, link_label=label)
    reason = say("gurps.match.unlinked", name=label)
    return Match(reason=reason, doubt=True, suggestion=likely.ref if likely else None, link=link, link_label=label)


def _facts(attempt: Attempt) -> RollFacts:
    return RollFacts.model_validate(attempt.facts)
