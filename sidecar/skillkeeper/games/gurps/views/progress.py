"""Where a character stands: which skills are still unused, while there is time to use them."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cache, cached_property, lru_cache, partial
from typing import TypedDict

from skillkeeper.core.tally import Totals
from skillkeeper.core.text import Text, say, sentences
from skillkeeper.games.gurps.rules.downtime import USUAL_DAYS
from skillkeeper.games.gurps.rules.guesses import knowledge_of
from skillkeeper.games.gurps.rules.records import Context
from skillkeeper.games.gurps.rules.risk import Risk, Status, assess, cover_of, order_of_loss
from skillkeeper.games.gurps.rules.sheet import GROUPS, Group, GurpsSheet
from skillkeeper.games.gurps.rules.sheet_changes import outdated_guesses
from skillkeeper.games.gurps.rules.spend import affordable
from skillkeeper.games.gurps.rules.study import hours_kept
from skillkeeper.games.gurps.rules.target import Cover, target_for
from skillkeeper.games.gurps.rules.wording import level_text, why_safe
from skillkeeper.games.gurps.views.parts import allowance_text, chance_meter
from skillkeeper.games.gurps.views.refund import refund_notice
from skillkeeper.games.gurps.views.study_text import kept_section
from skillkeeper.ui.blocks import Badge, Block, Figure, Grid, Line, Link, Notice, Row, Section
from skillkeeper.ui.cards import some_badges
from skillkeeper.ui.progress import ProgressSummary, ProgressView

_SKILL_COLUMNS = [say("gurps.column.skill"), say("gurps.progress.level")]
_AT_RISK_COLUMNS = [*_SKILL_COLUMNS, say("gurps.progress.chance", n=USUAL_DAYS)]
_SAFE_COLUMNS = [*_SKILL_COLUMNS, say("gurps.column.why")]
_ROLL_THEM, _WORKING = say("gurps.progress.rollThem"), say("gurps.preview.workingOnly")


class SkillProgress(TypedDict):
    name: str
    level: int | None
    points: int
    status: Status
    uses: int
    studyHours: float


class GurpsProgress(ProgressView):
    def __init__(self, context: Context) -> None:
        self._character, self._settings, self._gm = context.character, context.settings, context.gm
        self._unused = assess(self._character, self._settings)
        self._to_spend = affordable(self._character.balance.points_allowed, self._character, self._settings)
        self._last: tuple[Totals, Risk] = {}, self._unused
        sheet = self._character.sheet
        self._figures = cache(partial(_figures, sheet, hours_kept(self._character)))
        self._safe_row = cache(partial(_safe_row, sheet))
        at_risk_row = cache(partial(_at_risk_row, sheet))
        self._group = lru_cache(len(GROUPS) + 1)(partial(_group, context, cover_of(self._character), at_risk_row))

    def summary(self, totals: Totals) -> ProgressSummary:
        risk = self._risk(totals)
        headline: Text = say("gurps.standing.atRisk", count=risk.count) if risk.count else say("gurps.noneAtRisk")
        pending = risk.count
        if self._to_spend:
            headline = sentences(headline, say("gurps.standing.toSpend", count=self._to_spend))
            pending += len(self._character.balance.allowances)
        skills = [self._figures(skill, status, risk.uses.get(skill, 0)) for skill, status in risk.status.items()]
        return ProgressSummary(headline, pending, skills)

    def page(self, totals: Totals) -> Sequence[Block]:
        if not self._character.sheet.skills:
            return [Notice(say("gurps.noSkills"))]
        risk = self._risk(totals)
        groups = [self._group(group, tuple(skill.id for skill in skills)) for group, skills in risk.groups.items()]
        blocks: list[Block] = [
            *self._notices,
            _unused_figure(risk.count),
            _ROLL_THEM if risk.count else Line(say("gurps.noneAtRisk")),
            *(section for section, _ in groups),
            *self._study,
        ]
        safe = [
            self._safe_row(skill, status, risk.uses.get(skill, 0))
            for skill, status in risk.status.items()
            if status != "at_risk"
        ]
        if safe:
            title = say("gurps.progress.safe", n=len(safe))
            blocks.append(Section(title, [Grid(_SAFE_COLUMNS, safe)], folded=bool(risk.count)))
        if groups:
            blocks.append(Section(_WORKING, [working for _, working in groups], folded=True))
        return blocks

    def glance(self, totals: Totals) -> Sequence[Block]:
        risk = self._risk(totals)
        unused = sorted((skill for skills in risk.groups.values() for skill in skills), key=order_of_loss)
        blocks: list[Block] = [_unused_figure(risk.count)]
        blocks.append(some_badges([Badge(skill.name) for skill in unused]) if unused else say("gurps.noneAtRisk"))
        if self._to_spend:
            blocks.append(Line(say("gurps.card.maySpend", count=self._to_spend), "good"))
        return blocks

    def _risk(self, totals: Totals) -> Risk:
        if totals != self._last[0]:
            uses = {skill: total.amount for skill, total in totals.items()}
            earlier = self._last[1] if totals.keys() >= self._last[0].keys() else self._unused
            self._last = dict(totals), earlier.after(uses, self._character)
        return self._last[1]

    @cached_property
    def _notices(self) -> list[Block]:
        return list(self._new_notices())

    def _new_notices(self) -> Iterator[Block]:
        character = self._character
        if allowed := character.balance.points_allowed:
            spend = Link(say("gurps.spend.title"), "step", {"kind": "spend", "character": character.id}, "strong")
            yield Notice(allowance_text(allowed, character, self._settings), "good", [spend] if self._to_spend else [])
        if self._gm and character.profile.file and (outdated := outdated_guesses(knowledge_of(character))):
            adjust = Link(say("gurps.outdated.correct"), "step", {"kind": "adjust", "character": character.id})
            yield Notice(say("gurps.outdated.notice", skills=[skill.name for skill in outdated]), "warning", [adjust])
        if self._gm:
            yield from refund_notice(character)

    @cached_property
    def _study(self) -> list[Block]:
        return list(kept_section(self._character, self._settings))


def _group(
    context: Context, cover: Cover, row: Callable[[str, float], list[Block]], group: Group, at_risk: tuple[str, ...]
) -> tuple[Section, Row]:
    """The odds of its skills that are at risk, and the working of its target."""
    sheet, settings = context.character.sheet, context.settings
    target = target_for([sheet.by_id[skill] for skill in at_risk], sheet, cover, settings, settings.base)
    rows = list(map(row, at_risk, target.chances_to_drop(USUAL_DAYS)))
    working = Row([Line(say(f"gurps.group.{group}"), "strong"), target.working(USUAL_DAYS)])
    return Section(say(f"gurps.progress.{group}"), [Grid(_AT_RISK_COLUMNS, rows)]), working


def _at_risk_row(sheet: GurpsSheet, skill_id: str, chance: float) -> list[Block]:
    skill = sheet.by_id[skill_id]
    return [skill.name, level_text(skill), chance_meter(chance)]


def _safe_row(sheet: GurpsSheet, skill_id: str, status: Status, uses: int) -> list[Block]:
    skill = sheet.by_id[skill_id]
    return [skill.name, level_text(skill), why_safe(skill, status, uses)]


def _figures(
    sheet: GurpsSheet, kept: Mapping[str, Fraction], skill_id: str, status: Status, uses: int
) -> SkillProgress:
    skill, hours = sheet.by_id[skill_id], float(kept.get(skill_id, 0))
    return SkillProgress(
        name=skill.name, level=skill.level, points=skill.points, status=status, uses=uses, studyHours=hours
    )


def _unused_figure(count: int) -> Figure:
    return Figure(str(count), say("gurps.progress.figure", count=count))
