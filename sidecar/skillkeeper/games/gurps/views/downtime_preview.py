"""What a downtime could do: a block for each character, with the rolls at a glance and the odds folded away."""

from collections.abc import Iterator, Sequence
from typing import get_args

from skillkeeper.core.frozen import replace
from skillkeeper.core.text import Text, say, sentences
from skillkeeper.games.gurps.rules.downtime import LARGEST_MODIFIER, Check, DowntimeProposal, Stakes
from skillkeeper.games.gurps.rules.guesses import Knowledge, LinkGuess
from skillkeeper.games.gurps.rules.levels import Calculation
from skillkeeper.games.gurps.rules.losses import one_by_one
from skillkeeper.games.gurps.rules.records import TargetBase
from skillkeeper.games.gurps.rules.risk import coverage_in_force
from skillkeeper.games.gurps.rules.sheet import GurpsSkill, Memory
from skillkeeper.games.gurps.rules.sheet_changes import followers_of, skill_change
from skillkeeper.games.gurps.rules.wording import describe, level_text, new_level_text
from skillkeeper.games.gurps.views.downtime_activities import activity_lines, activity_section
from skillkeeper.games.gurps.views.downtime_stakes import groups_at_stake, missing_practice
from skillkeeper.games.gurps.views.guesses import default_field, link_fields, links_at_stake, unexplained_notice
from skillkeeper.games.gurps.views.parts import chance_meter, chance_text
from skillkeeper.ui.blocks import (
    Badge,
    Block,
    CharacterCard,
    Chart,
    Columns,
    Grid,
    Line,
    Link,
    Notice,
    Point,
    Row,
    Section,
)
from skillkeeper.ui.inputs import choice_input, days_input, dice_input, number_input

_COLUMN_DAYS = (7, 30, 90, 360)
_CHART_DAYS = (7, 14, 21, 30, 60, 90, 120, 180, 270, 360)
_BASES: tuple[TargetBase, ...] = get_args(TargetBase)
_MEMORIES: tuple[Memory, ...] = get_args(Memory)

DAYS = days_input("days")
BASE = choice_input("*/*/roll-base", _BASES)
MEMORY = choice_input("*/memory", _MEMORIES)
MODIFIER = number_input("*/*/roll-modifier", low=-LARGEST_MODIFIER, high=LARGEST_MODIFIER)
DICE = dice_input("*/*/dice", sides=18)
# No page has these two, but stored drafts do.
BASE_OF_BOTH = replace(BASE, name="*/base")
MODIFIER_OF_BOTH = replace(MODIFIER, name="*/modifier")


def preview(proposal: DowntimeProposal) -> list[Block]:
    return [
        *(_length_field(proposal) if proposal.by_gm else [Line(proposal.summary, "strong")]),
        *([Line(say("gurps.downtime.cap", count=cap), "muted")] if (cap := proposal.settings.most_losses) else []),
        *(_character(stakes, proposal) for stakes in proposal.party),
    ]


def _length_field(proposal: DowntimeProposal) -> Iterator[Block]:
    days = proposal.party_days
    yield Row([DAYS.field(say("gurps.downtime.days"), days, hint=say("form.length.hint", count=days))])
    if proposal.days_by_clock:
        yield Line(say("gurps.downtime.byClock", count=proposal.days_by_clock), "muted")


def _character(stakes: Stakes, proposal: DowntimeProposal) -> Block:
    by_gm, character = proposal.by_gm, stakes.character
    blocks: list[Block] = [
        *(_warnings(stakes) if by_gm else _lapsing_points_notice(stakes)),
        Columns(list(groups_at_stake(stakes, by_gm=by_gm))),
        *([] if stakes.checks else [Line(say("gurps.noneAtRisk"))]),
        *activity_lines(stakes, by_gm=by_gm),
    ]
    new: list[LinkGuess] = []
    folds: list[Block] = []
    if by_gm:
        at_risk = [skill for check in stakes.checks for skill in check.skills]
        new = [one for one in links_at_stake(stakes.known, [*at_risk, *stakes.activities.raised]) if not one.accepted]
        blocks += _guesses(stakes, at_risk, new)
        folds.append(activity_section(stakes, proposal))
    if stakes.checks:
        working = [*_rolls(stakes, proposal), *(_gm_working(stakes, new) if by_gm else [])]
        title = say("gurps.preview.working" if proposal.takes_typed_dice else "gurps.preview.workingOnly")
        folds.append(Section(title, working, folded=not any(check.typed_dice for check in stakes.checks)))
    own_length = by_gm and stakes.days != proposal.party_days
    aside: list[Block] = [Badge(say("gurps.downtime.summary", count=stakes.days), "strong")] if own_length else []
    return CharacterCard(
        character.id, character.name, [*blocks, Row(folds)], [*aside, *(_advantage_badges(stakes) if by_gm else [])]
    )


def _guesses(stakes: Stakes, at_risk: Sequence[GurpsSkill], links: Sequence[LinkGuess]) -> Iterator[Block]:
    known = stakes.known
    if asked := [guess for skill in at_risk if (guess := known.defaults.get(skill.id)) and guess.asked]:
        fields = Row([default_field(known, guess) for guess in asked])
        yield Notice(say("gurps.defaults.asked", skills=[guess.skill.name for guess in asked]), "warning", [fields])
    if links:
        yield Notice(say("gurps.links.hint"), "warning", [link_fields(known, links)])


def _rolls(stakes: Stakes, proposal: DowntimeProposal) -> Iterator[Block]:
    shown = 3 if proposal.takes_typed_dice else 2
    columns = [say(f"gurps.column.{name}") for name in ("atRisk", "target", "dice")]
    yield Grid(columns[:shown], [_roll(check, stakes)[:shown] for check in stakes.checks])
    if proposal.takes_typed_dice:
        yield Line(say("gurps.downtime.diceHint"), "muted")


def _gm_working(stakes: Stakes, asked_about: Sequence[LinkGuess]) -> Iterator[Block]:
    yield _advantages_row(stakes)
    yield from _odds_by_group(stakes, stakes.days)
    if others := [guess for guess in stakes.known.links if guess not in asked_about]:
        yield Section(say("gurps.links.others"), [link_fields(stakes.known, others)])


def _advantage_badges(stakes: Stakes) -> Iterator[Block]:
    """The advantages that help, in sight, so that one which was missed is noticed."""
    character = stakes.character
    if (memory := character.profile.memory or character.sheet.memory) != "none":
        yield Badge(say(f"gurps.memory.{memory}"))
    yield from (Badge(one.name) for one in coverage_in_force(character.sheet, character.profile) if one.level)


def _warnings(stakes: Stakes) -> Iterator[Block]:
    character, name = stakes.character, stakes.character.name
    sheet, profile = character.sheet, character.profile
    page = [Link(say("gurps.maintenance.title"), "maintenance", {"character": character.id})]
    yield from missing_practice(stakes)
    if not character.uses and stakes.checks:
        yield Notice(say("gurps.downtime.noUses", name=name, count=stakes.risk.count), "warning")
    gaps = [
        say(f"gurps.gap.{skill.gap}", skill=skill.name)
        for skill in sheet.skills
        if stakes.risk.status[skill.id] == "unreadable"
    ]
    if gaps:
        yield Notice(say("gurps.downtime.leftOut", name=name, reasons=sentences(*gaps)), "warning", page)
    if missing := [ref.name for ref in (*profile.exempt, *profile.occupation_skills) if sheet.find(ref) is None]:
        yield Notice(say("gurps.downtime.missing", name=name, skills=missing), "warning", page)
    # A Talent that the file gives no skills really has none on this sheet.
    filed = {talent.key for talent in profile.file.talents} if profile.file else set()
    unknown = [advantage for advantage in coverage_in_force(sheet, profile) if advantage.key not in filed]
    if uncovered := [advantage.name for advantage in unknown if advantage.level and not advantage.skills]:
        yield Notice(say("gurps.downtime.uncovered", name=name, advantages=uncovered), "plain", page)
    yield from _lapsing_points_notice(stakes)
    yield from unexplained_notice(stakes.known)


def _lapsing_points_notice(stakes: Stakes) -> Iterator[Block]:
    if unspent := stakes.character.balance.points_allowed:
        yield Notice(say("gurps.downtime.lapses", name=stakes.character.name, count=unspent), "warning")


def _roll(check: Check, stakes: Stakes) -> list[Block]:
    label = say("gurps.downtime.diceFor", name=stakes.character.name, group=say(f"gurps.group.{check.group}"))
    return [
        say(f"gurps.atRisk.{check.group}", count=len(check.skills)),
        check.target.working(stakes.days),
        DICE.field(label, check.typed_dice, stakes.character.id, check.group, error=check.dice_problem, in_grid=True),
    ]


def _advantages_row(stakes: Stakes) -> Block:
    character = stakes.character
    options = [(memory, say(f"gurps.memory.{memory}")) for memory in _MEMORIES]
    label, memory = say("gurps.downtime.memoryOf", name=character.name), stakes.checks[0].target.memory
    found = [
        say(f"gurps.found.{advantage.kind}", name=advantage.name, level=advantage.level, count=len(advantage.skills))
        for advantage in coverage_in_force(character.sheet, character.profile)
        if advantage.level
    ]
    return Row(
        [
            MEMORY.field(label, memory, character.id, options=options, in_grid=True),
            Line(sentences(*found) or say("gurps.found.none"), "muted"),
            Link(say("gurps.maintenance.title"), "maintenance", {"character": character.id}),
        ]
    )


def _odds_by_group(stakes: Stakes, days: int) -> Iterator[Block]:
    character = stakes.character
    options = [(base, say(f"gurps.option.base.{base}")) for base in _BASES]
    for check in stakes.checks:
        keys = character.id, check.group
        base = BASE.field(say(f"gurps.downtime.base.{check.group}"), check.base, *keys, options=options)
        modifier = MODIFIER.field(say(f"gurps.downtime.modifier.{check.group}"), check.target.modifier, *keys)
        blocks = [Row([base, modifier]), _skills(check, days, stakes.known), _drops_by_length(check, days)]
        yield Section(say(f"gurps.group.{check.group}"), blocks)
    if "total" in character.sheet.totals:
        yield Line(say("gurps.downtime.total", n=character.sheet.totals["total"]), "muted")


def _skills(check: Check, days: int, known: Knowledge) -> Block:
    columns = [say(f"gurps.column.{name}") for name in ("skill", "ifDrops", "lost", "chance")]
    columns += [say("gurps.column.afterDays", n=length) for length in _COLUMN_DAYS]
    rows: list[list[Block]] = [
        [
            skill.name,
            _level_if_dropped(skill, known, after),
            str(lost),
            chance_meter(check.target.chance_to_drop(days, place)),
            *(chance_text(check.target.chance_to_drop(length, place)) for length in _COLUMN_DAYS),
        ]
        for place, (skill, (after, lost)) in enumerate(zip(check.skills, one_by_one(known, check.skills), strict=True))
    ]
    return Grid(columns, rows)


def _level_if_dropped(skill: GurpsSkill, known: Knowledge, after: Calculation) -> Block:
    if known.is_spared(skill):
        return Line(say("gurps.defaults.spared"), "muted")
    loss, guess = skill_change(skill, known, after), known.defaults.get(skill.id)
    move = say("arrow", before=level_text(skill), after=new_level_text(loss))
    notes: list[Text] = [say("gurps.change.load", n=(skill.level or 0) + skill.load)] if skill.load else []
    notes += [describe(change, known.character) for change in followers_of(loss, known, after)]
    blocks: list[Block] = [Line(note, "muted") for note in notes]
    if guess and not guess.asked and (guess.given or guess.problem or not loss.points):
        blocks.insert(0, default_field(known, guess))
    return Row([move, *blocks]) if blocks else move


def _drops_by_length(check: Check, days: int) -> Block:
    points = []
    for length in sorted({*_CHART_DAYS, days}):
        expected = sum(check.target.chance_to_drop(length, place) for place in range(len(check.skills)))
        points.append(Point(str(length), expected, f"{expected:.1f}", marked=length == days))
    return Chart(say("gurps.downtime.chart"), points)
