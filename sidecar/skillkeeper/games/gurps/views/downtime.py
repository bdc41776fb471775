"""The downtime's fields, preview and card. The preview has every roll at a glance, then each character in detail."""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import get_args

from skillkeeper.core.play import SUCCESSES
from skillkeeper.core.text import Text, say
from skillkeeper.games.gurps.rules import downtime
from skillkeeper.games.gurps.rules.carry import carry
from skillkeeper.games.gurps.rules.costs import SkillChange
from skillkeeper.games.gurps.rules.downtime import (
    LARGEST_MODIFIER,
    CharacterDowntime,
    Check,
    DowntimeInputs,
    DowntimeOutcome,
    DowntimeProposal,
    Stakes,
)
from skillkeeper.games.gurps.rules.records import TargetBase
from skillkeeper.games.gurps.rules.risk import coverage_in_force
from skillkeeper.games.gurps.rules.roll import chance_to_drop
from skillkeeper.games.gurps.rules.target import MOST_DAYS
from skillkeeper.games.gurps.rules.wording import describe, level_text, new_level_text
from skillkeeper.games.gurps.views.parts import GUESS, chance_meter, chance_text, following_lines, guess_ticks
from skillkeeper.ui.blocks import Badge, Block, Chart, Grid, Line, Link, Notice, Point, Row, Section
from skillkeeper.ui.form import Form
from skillkeeper.ui.inputs import choice_input, dice_input, number_input
from skillkeeper.ui.views import StepKind

_COLUMN_DAYS = (7, 30, 90, 360)
_CHART_DAYS = (7, 14, 21, 30, 60, 90, 120, 180, 270, 360)
_BASES: tuple[TargetBase, ...] = get_args(TargetBase)

DAYS = number_input("days", low=0, high=MOST_DAYS)
BASE = choice_input("*/base", _BASES)
MODIFIER = number_input("*/modifier", low=-LARGEST_MODIFIER, high=LARGEST_MODIFIER)
DICE = dice_input("*/*/dice", sides=18)


def read(form: Form) -> DowntimeInputs:
    return DowntimeInputs(
        days=form.get(DAYS),
        bases=form.by_key(BASE),
        modifiers=form.by_key(MODIFIER),
        dice=form.by_two_keys(DICE),
        guesses=form.by_two_keys(GUESS),
    )


def preview(proposal: DowntimeProposal) -> list[Block]:
    party, days = proposal.party, proposal.days
    hint = say("gurps.downtime.byClock", count=proposal.days_by_clock) if proposal.days_by_clock else ""
    columns = [say(f"gurps.column.{name}") for name in ("character", "atRisk", "target", "anyDrop", "dice")]
    guesses = sum(len(stakes.weapons.guesses) for stakes in party)
    return [
        DAYS.field(say("gurps.downtime.days"), days, hint=hint),
        *(notice for stakes in party for notice in _warnings(stakes)),
        *([Line(say("gurps.proposals.count", count=guesses), "warning")] if guesses else []),
        Grid(columns, [row for stakes in party for row in _overview(stakes, days)]),
        Line(say("gurps.downtime.diceHint"), "muted"),
        *_guesses(party),
        *(_detail(stakes, days) for stakes in party if stakes.checks),
    ]


def card(outcome: DowntimeOutcome) -> list[Block]:
    changed = any(result.changes for result in outcome.results)
    return [
        Line(say("gurps.downtime.summary", count=outcome.days)),
        *(_character_card(character, outcome.days) for character in outcome.party),
        *([Line(say("gurps.card.import"), "muted")] if changed else []),
    ]


def _character_card(done: CharacterDowntime, days: int) -> Block:
    character = done.changes.character
    blocks: list[Block] = []
    for roll in done.rolls:
        effect, faces = roll.effect, roll.faces
        outcome = Badge(say(f"outcome.{effect.outcome}"), "good" if effect.outcome in SUCCESSES else "bad")
        dice = str(faces[0]) if len(faces) == 1 else f"{' + '.join(map(str, faces))} = {sum(faces)}"
        rolled = say("gurps.card.rolled", group=say(f"gurps.group.{roll.check.group}"), dice=dice)
        blocks += [Row([rolled, outcome]), Line(roll.check.target.working(days), "muted")]
        blocks += [describe(loss, character) for loss in roll.losses]
        if effect.allowance:
            blocks.append(Line(say("gurps.card.allowance", count=effect.allowance), "good"))
    if not done.changes.direct:
        blocks.append(Line(say("gurps.card.kept" if done.rolls else "gurps.nothingAtRisk"), "good"))
    elif following := following_lines(done.changes):
        blocks += [say("gurps.card.following"), *following]
    return Section(character.name, blocks)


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
    unknown = [
        advantage for advantage in coverage_in_force(sheet, profile) if advantage.kind == "training" or not profile.file
    ]
    if uncovered := [advantage.name for advantage in unknown if advantage.level and not advantage.skills]:
        yield Notice(say("gurps.downtime.uncovered", name=name, advantages=uncovered), "plain", page)
    if unspent := character.balance.points_allowed:
        yield Notice(say("gurps.downtime.lapses", name=name, count=unspent), "warning")


def _overview(stakes: Stakes, days: int) -> Iterator[list[Block]]:
    name = Line(stakes.character.name, "strong")
    if not stakes.checks:
        yield [name, "", Line(say("gurps.nothingAtRisk"), "good"), "", ""]
    for check in stakes.checks:
        label = say("gurps.downtime.diceFor", name=stakes.character.name, group=say(f"gurps.group.{check.group}"))
        yield [
            name if check is stakes.checks[0] else "",
            say(f"gurps.atRisk.{check.group}", count=len(check.losses)),
            check.target.working(days),
            chance_meter(chance_to_drop(check.target.after(days), 0)),
            DICE.field(
                label, check.typed_dice, stakes.character.id, check.group, error=check.dice_problem, in_grid=True
            ),
        ]


def _guesses(party: Sequence[Stakes]) -> list[Block]:
    rows: list[list[Block]] = [
        [stakes.character.name, guess_ticks(stakes.character, stakes.weapons)]
        for stakes in party
        if stakes.weapons.guesses
    ]
    grid = Grid([say("gurps.column.character"), say("gurps.column.weapons")], rows)
    return [Section(say("gurps.proposals.title"), [Line(say("gurps.proposals.hint"), "muted"), grid])] if rows else []


def _detail(stakes: Stakes, days: int) -> Block:
    character = stakes.character
    sheet = character.sheet
    options = [(base, say(f"gurps.option.base.{base}")) for base in _BASES]
    base = BASE.field(say("gurps.setting.base"), stakes.base, character.id, options=options)
    blocks: list[Block] = [Row([base, MODIFIER.field(say("gurps.downtime.modifier"), stakes.modifier, character.id)])]
    followed = [*stakes.weapons.bases.values()]
    followed += [entry.bases or () for entry in (*sheet.skills, *sheet.techniques) if entry.derived or not entry.points]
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
            *(chance_text(chance_to_drop(other, place)) for other in others),
        ]
        for place, loss in enumerate(check.losses)
    ]
    return Grid(columns, rows)


def _loss(loss: SkillChange, stakes: Stakes, leads: bool) -> Block:
    skill, character = loss.skill, stakes.character
    move = say("arrow", before=level_text(skill), after=new_level_text(loss))
    notes: list[Text] = [say("gurps.change.load", n=(skill.level or 0) + skill.load)] if skill.load else []
    if leads:
        notes += [describe(change, character) for change in carry([loss], character.sheet, stakes.weapons.bases)[1:]]
    return Row([move, *(Line(note, "muted") for note in notes)]) if notes else move


def _by_length(check: Check, days: int) -> Block:
    points = []
    for length in sorted({*_CHART_DAYS, days}):
        target = check.target.after(length)
        expected = sum(chance_to_drop(target, place) for place in range(len(check.losses)))
        points.append(Point(str(length), expected, f"{expected:.1f}", marked=length == days))
    return Chart(say("gurps.downtime.chart"), points)


DOWNTIME = StepKind(
    "downtime",
    say("gurps.downtime.title"),
    say("gurps.downtime.commit"),
    DowntimeInputs,
    read,
    downtime.propose,
    downtime.resolve,
    preview,
    card,
    scope="party",
    consumes=True,
    sits_out=downtime.sits_out,
)
