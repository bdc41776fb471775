"""The downtime step: one maintenance roll for each group of each character who takes part."""

from collections.abc import Sequence

from skillkeeper.rules.gurps.changes import Changes, describe
from skillkeeper.rules.gurps.costs import SkillChange
from skillkeeper.rules.gurps.downtime_preview import preview
from skillkeeper.rules.gurps.records import Allowance, GurpsCharacter, GurpsTable
from skillkeeper.rules.gurps.roll import effect_of
from skillkeeper.rules.gurps.stakes import Check, Stakes, stakes_of
from skillkeeper.rules.gurps.target import MOST_DAYS
from skillkeeper.rules.play import SUCCESSES
from skillkeeper.rules.steps import Dice, Plan, Procedure, Resolution, Result
from skillkeeper.screens.blocks import Badge, Block, Line, Row, Section
from skillkeeper.screens.form import Form
from skillkeeper.text import Text, say

USUAL_DAYS = 30


def _plan(table: GurpsTable, form: Form) -> Plan:
    by_clock = min(table.clock_days, MOST_DAYS)
    length = form.number(
        "days",
        say("gurps.downtime.days"),
        by_clock if by_clock > 0 else USUAL_DAYS,
        low=0,
        high=MOST_DAYS,
        hint=say("gurps.downtime.byClock", count=by_clock) if by_clock > 0 else "",
    )
    days = length.value
    party = [stakes_of(character, table.settings, form) for character in table.characters]
    summary = say("gurps.downtime.summary", count=days)

    def resolve(dice: Dice) -> Resolution:
        resolved = [_resolve(stakes, days, dice) for stakes in party]
        results = [result for result, _ in resolved]
        reminder = [Line(say("gurps.card.import"), "muted")] if any(result.changes for result in results) else []
        return Resolution(results, [Line(summary), *(card for _, card in resolved), *reminder])

    return Plan([length, *preview(party, days)], resolve, summary=summary, days=days)


def _resolve(stakes: Stakes, days: int, dice: Dice) -> tuple[Result, Block]:
    card: list[Block] = []
    lost: list[SkillChange] = []
    allowances = []
    for check in stakes.checks:
        faces = _roll(check, dice)
        effect = effect_of(sum(faces), check.target.after(days))
        dropped = check.losses[: effect.losses]
        lost += dropped
        outcome = Badge(say(f"outcome.{effect.outcome}"), "good" if effect.outcome in SUCCESSES else "bad")
        rolled = say("gurps.card.rolled", group=say(f"gurps.group.{check.group}"), dice=_shown(faces))
        card += [Row([rolled, outcome]), Line(check.target.working(days), "muted")]
        card += [describe(loss, stakes.character) for loss in dropped]
        if effect.allowance:
            skills = tuple(loss.skill.ref for loss in check.losses)
            allowances.append(Allowance(group=check.group, points=effect.allowance, skills=skills))
            card.append(Line(say("gurps.card.allowance", count=effect.allowance), "good"))
    changes = Changes(stakes.character, lost, stakes.links)
    if not lost:
        card.append(Line(say("gurps.card.kept" if stakes.checks else "gurps.nothingAtRisk"), "good"))
    elif following := changes.following():
        card += [say("gurps.card.following"), *following]
    return changes.result(allowances), Section(stakes.character.name, card)


def _roll(check: Check, dice: Dice) -> Sequence[int]:
    """Three faces, or the total alone where that is all that was typed."""
    typed = check.dice.value
    return typed if len(typed) == 1 else [dice.roll(6, face) for face in typed or (None, None, None)]


def _shown(faces: Sequence[int]) -> str:
    return str(faces[0]) if len(faces) == 1 else f"{' + '.join(map(str, faces))} = {sum(faces)}"


def _sits_out(character: GurpsCharacter) -> Text:
    return "" if character.uses else say("gurps.downtime.sitsOut")


DOWNTIME: Procedure[GurpsTable] = Procedure(
    "downtime",
    say("gurps.downtime.title"),
    say("gurps.downtime.commit"),
    _plan,
    scope="party",
    consumes=True,
    sits_out=_sits_out,
)
