"""The downtime's preview: every roll at a glance, then each character's odds and losses in detail."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate

from skillkeeper.rules.gurps.carry import carry
from skillkeeper.rules.gurps.changes import describe, outcome_of, standing_of
from skillkeeper.rules.gurps.costs import SkillChange
from skillkeeper.rules.gurps.risk import coverage_in_force
from skillkeeper.rules.gurps.roll import chance_to_drop
from skillkeeper.rules.gurps.stakes import Check, Stakes
from skillkeeper.screens.blocks import Block, Chart, Grid, Line, Link, Meter, Notice, Point, Row, Section
from skillkeeper.text import Text, percent, say

_COLUMN_DAYS = (7, 30, 90, 360)
_CHART_DAYS = (7, 14, 21, 30, 60, 90, 120, 180, 270, 360)


def preview(party: Sequence[Stakes], days: int) -> list[Block]:
    if not party:
        return []
    columns = [say(f"gurps.column.{name}") for name in ("character", "atRisk", "target", "anyDrop", "dice")]
    guesses = sum(len(stakes.links.proposals) for stakes in party)
    return [
        *(notice for stakes in party for notice in _warnings(stakes)),
        *([Line(say("gurps.proposals.count", count=guesses), "warning")] if guesses else []),
        Grid(columns, [row for stakes in party for row in _overview(stakes, days)]),
        Line(say("gurps.downtime.diceHint"), "muted"),
        *_proposals(party),
        *(_detail(stakes, days) for stakes in party if stakes.checks),
    ]


def _warnings(stakes: Stakes) -> Iterator[Block]:
    character, name = stakes.character, stakes.character.name
    sheet, profile = character.sheet, character.profile
    page = [Link(say("gurps.maintenance.title"), "maintenance", {"character": character.id})]
    if not character.uses and stakes.checks:
        yield Notice(say("gurps.downtime.noUses", name=name, count=stakes.risk.count), "warning")
    gaps = [
        say(f"gurps.gap.{skill.gap}", skill=skill.name)
        for skill in sheet.skills
        if stakes.risk.status[skill.id] == "unreadable"
    ]
    if gaps:
        yield Notice(say("gurps.downtime.gaps", name=name, gaps=gaps), "warning", page)
    if missing := [ref.name for ref in (*profile.exempt, *profile.occupation_skills) if sheet.find(ref) is None]:
        yield Notice(say("gurps.downtime.missing", name=name, skills=missing), "warning", page)
    # A Talent that the file gives no skills really has none on this sheet.
    unknown = [each for each in coverage_in_force(sheet, profile) if each.kind == "training" or not profile.file]
    if bare := [each.name for each in unknown if each.level and not each.skills]:
        yield Notice(say("gurps.downtime.uncovered", name=name, advantages=bare), "plain", page)
    if unspent := sum(allowance.points for allowance in character.balance.allowances):
        yield Notice(say("gurps.downtime.lapses", name=name, count=unspent), "warning")


def _overview(stakes: Stakes, days: int) -> Iterator[list[Block]]:
    name = Line(stakes.character.name, "strong")
    if not stakes.checks:
        yield [name, "", Line(say("gurps.nothingAtRisk"), "good"), "", ""]
    for check in stakes.checks:
        yield [
            name if check is stakes.checks[0] else "",
            say(f"gurps.atRisk.{check.group}", count=len(check.losses)),
            check.target.working(days),
            chance_meter(chance_to_drop(check.target.after(days), 0)),
            check.dice,
        ]


def _proposals(party: Sequence[Stakes]) -> list[Block]:
    rows: list[list[Block]] = [
        [stakes.character.name, Row(stakes.links.proposals)] for stakes in party if stakes.links.proposals
    ]
    grid = Grid([say("gurps.column.character"), say("gurps.column.weapons")], rows)
    return [Section(say("gurps.proposals.title"), [Line(say("gurps.proposals.hint"), "muted"), grid])] if rows else []


def _detail(stakes: Stakes, days: int) -> Block:
    character = stakes.character
    sheet = character.sheet
    blocks: list[Block] = [Row(stakes.controls)]
    followed = [*stakes.links.bases.values()]
    followed += [each.bases or () for each in (*sheet.skills, *sheet.techniques) if each.derived or not each.points]
    leaders = {basis.source for bases in followed for basis in bases}
    for check in stakes.checks:
        grid = _skills(check, days, stakes, leaders)
        blocks.append(Section(say(f"gurps.group.{check.group}"), [grid, _by_length(check, days)]))
    if "total" in sheet.totals:
        blocks.append(Line(say("gurps.downtime.total", n=sheet.totals["total"]), "muted"))
    blocks.append(Link(say("gurps.downtime.exempt"), "maintenance", {"character": character.id}))
    aside = [Line(say("gurps.downtime.detail", count=stakes.risk.count), "muted")]
    return Section(character.name, blocks, aside, folded=True)


def _skills(check: Check, days: int, stakes: Stakes, leaders: set[str]) -> Block:
    target = check.target.after(days)
    others = [check.target.after(length) for length in _COLUMN_DAYS]
    lost = list(accumulate(loss.skill.points - loss.points for loss in check.losses))
    columns = [say(f"gurps.column.{name}") for name in ("skill", "ifDrops", "lost", "chance")]
    columns += [say("gurps.column.afterDays", n=length) for length in _COLUMN_DAYS]
    rows: list[list[Block]] = [
        [
            loss.skill.name,
            _loss(loss, stakes, loss.skill.id in leaders),
            str(lost[place]),
            chance_meter(chance_to_drop(target, place)),
            *(_percent(chance_to_drop(other, place)) for other in others),
        ]
        for place, loss in enumerate(check.losses)
    ]
    return Grid(columns, rows)


def _loss(loss: SkillChange, stakes: Stakes, leads: bool) -> Block:
    skill, character = loss.skill, stakes.character
    move = say("arrow", before=standing_of(skill), after=outcome_of(loss))
    notes: list[Text] = [say("gurps.change.load", n=(skill.level or 0) + skill.load)] if skill.load else []
    if leads:
        notes += [describe(change, character) for change in carry([loss], character.sheet, stakes.links.bases)[1:]]
    return Row([move, *(Line(note, "muted") for note in notes)]) if notes else move


def _by_length(check: Check, days: int) -> Block:
    points = []
    for length in sorted({*_CHART_DAYS, days}):
        target = check.target.after(length)
        expected = sum(chance_to_drop(target, place) for place in range(len(check.losses)))
        points.append(Point(str(length), expected, f"{expected:.1f}", marked=length == days))
    return Chart(say("gurps.downtime.chart"), points)


def chance_meter(chance: float) -> Meter:
    return Meter(chance, 1, _percent(chance), "bad" if chance >= 0.5 else "warning" if chance >= 0.1 else "good")


# Three dice allow only a few hundred chances, and a preview prints thousands.
_percent = lru_cache(maxsize=256)(percent)
