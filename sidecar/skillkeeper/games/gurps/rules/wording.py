"""Changes to a sheet in words, for previews, cards and the history."""

from fractions import Fraction

from skillkeeper.core.text import Phrase, Text, say
from skillkeeper.games.gurps.rules.records import GurpsCharacter
from skillkeeper.games.gurps.rules.risk import Status
from skillkeeper.games.gurps.rules.sheet import GurpsSkill
from skillkeeper.games.gurps.rules.sheet_changes import Change, SkillChange, TotalsChange


def level_text(skill: GurpsSkill) -> Text:
    return new_level_text(SkillChange(skill, skill.points, skill.level))


def new_level_text(change: SkillChange) -> Text:
    """A level with its points, as GURPS prints them: "14 [8]"."""
    if change.level is None:
        figures: Text = say("gurps.change.unusable", points=change.points)
    else:
        figures = f"{change.level} [{change.points}]"
    return say("gurps.change.guessed", figures=figures) if change.guessed else figures


def describe(change: Change, character: GurpsCharacter) -> Text:
    if isinstance(change, SkillChange):
        return move_text(change.skill.name, level_text(change.skill), new_level_text(change))
    if isinstance(change, TotalsChange):
        totals = character.sheet.totals
        moves = [
            move_text(say(f"gurps.totals.{name}"), totals[name], totals[name] + shift)
            for name, shift in change.shifts.items()
        ]
    else:
        weapon = change.weapon
        scores: tuple[tuple[Text, int | None, int | None], ...] = (
            (weapon.name, weapon.level, change.level),
            (say("gurps.change.parry"), weapon.parry, change.parry),
            (say("gurps.change.block"), weapon.block, change.block),
        )
        moves = [move_text(name, before or 0, after or 0) for name, before, after in scores if before != after]
        if weapon.level == change.level:
            return say("gurps.change.defences", name=weapon.name, moves=moves)
    return say("list", items=moves)


def move_text(name: Text, before: Text | int, after: Text | int) -> Phrase:
    return say("gurps.change.move", name=name, before=before, after=after)


def hours_figure(hours: Fraction) -> int | float:
    """Rounded down to two decimals, so that hours which fall short of a point never look like enough."""
    hundredths = int(hours * 100)
    return hundredths / 100 if hundredths % 100 else hundredths // 100


def why_safe(skill: GurpsSkill, status: Status, uses: int) -> Text:
    if status == "unreadable":
        return say(f"gurps.gap.{skill.gap}", skill=skill.name)
    if status == "untrained" and skill.points:
        return say("gurps.progress.tooFewPoints")
    return say("gurps.progress.used", count=uses) if status == "used" else say(f"gurps.status.{status}")
