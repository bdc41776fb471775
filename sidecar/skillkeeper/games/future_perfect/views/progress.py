"""A character's own page: what is close to rising, and what each next step costs and why."""

from collections.abc import Sequence
from functools import cache, cached_property, partial
from typing import TypedDict

from skillkeeper.core.play import SkillRef
from skillkeeper.core.tally import Totals
from skillkeeper.core.text import Text, say
from skillkeeper.games.future_perfect.rules.growth import Growth, NextDie, Progress
from skillkeeper.games.future_perfect.rules.records import Settings
from skillkeeper.games.future_perfect.rules.session import is_close
from skillkeeper.games.future_perfect.rules.sheet import Context
from skillkeeper.games.future_perfect.rules.skill_list import ATTRIBUTES
from skillkeeper.games.future_perfect.rules.wording import attribute_name, die_name
from skillkeeper.games.future_perfect.rules.working import attribute_working, skill_working, stopped
from skillkeeper.games.future_perfect.views.parts import die_shape, meter, outlook
from skillkeeper.games.future_perfect.views.shop import SHOP
from skillkeeper.ui.blocks import Badge, Block, Figure, Footer, Grid, Line, Link, Meter, Notice, Row, Section
from skillkeeper.ui.progress import ProgressSummary, ProgressView

NAMED_SKILLS = 3
_COLUMNS = [say(f"future-perfect.column.{name}") for name in ("skill", "ixp", "thisSession", "pace")]
_COST_COLUMNS: list[Text] = ["", say("future-perfect.column.next"), say("future-perfect.column.cost")]
_NO_SKILLS, _COSTS = say("future-perfect.noSkills"), say("future-perfect.progress.costs")
_NOT_YET_AWARDED = Line(say("future-perfect.progress.provisional"), "muted")


class SkillProgress(TypedDict):
    name: str
    die: int
    ixp: int
    pending: int
    nextDie: int | None
    cost: int | None
    sessions: int | None


class _SkillView:
    """What is shown of one skill. `pending` is the IXP that the session's end will propose, or None if it is unused."""

    def __init__(self, growth: Growth, progress: Progress) -> None:
        self.growth, self.progress, self.next_die = growth, progress, growth.next_die(progress)
        self.name = progress.skill.name

    def distance(self, pending: int | None) -> tuple[int, int]:
        """Nearest to rising first, then those that have earned nothing yet, and last those that cannot rise."""
        if self.next_die is None:
            return 2, 0
        return not (self.progress.ixp or pending), self.next_die.price(self.progress) - (pending or 0)

    def bar(self, next_die: NextDie, pending: int, settings: Settings) -> Meter:
        """With this session's IXP in it."""
        ixp = self.progress.ixp + pending
        short = next_die.cost - ixp
        text = say("future-perfect.progress.toGo", count=short) if short > 0 else say("future-perfect.progress.ready")
        return Meter(ixp, next_die.cost, text, "good" if is_close(short, settings) else "plain")

    @cached_property
    def label(self) -> Row:
        return Row([die_shape(self.progress.skill.die), self.name])

    @cached_property
    def cost_row(self) -> list[Block]:
        if self.next_die is None:
            return []
        return [self.name, die_name(self.next_die.die), skill_working(self.growth, self.progress, self.next_die)]

    def row(self, pending: int | None) -> list[Block]:
        progress, next_die = self.progress, self.next_die
        if next_die is None:
            return [self.label, Line(stopped(progress), "muted"), "", ""]
        earning = "" if pending is None else Badge(f"+{pending}", "good")
        return [self.label, meter(progress, next_die), earning, outlook(self.growth, progress, next_die)]

    def figures(self, pending: int | None) -> SkillProgress:
        progress, next_die = self.progress, self.next_die
        return SkillProgress(
            name=self.name,
            die=progress.die,
            ixp=progress.ixp,
            pending=pending or 0,
            nextDie=next_die.die if next_die else None,
            cost=next_die.cost if next_die else None,
            sessions=self.growth.sessions_left(progress, next_die) if next_die else None,
        )


_Pending = list[tuple[_SkillView, int | None]]


class FuturePerfectProgress(ProgressView):
    def __init__(self, context: Context) -> None:
        self._character, self._settings = context.character, context.settings
        self._growth = growth = Growth(context.character, context.settings)
        self._listed = {progress.skill.id: _SkillView(growth, progress) for progress in growth.by_name()}
        self._untrained = cache(partial(_untrained, growth))
        self._row, self._figures = cache(_SkillView.row), cache(_SkillView.figures)
        self._xp = Figure(str(growth.xp), say("future-perfect.progress.xp"))

    def summary(self, totals: Totals) -> ProgressSummary:
        headline = say("future-perfect.headline", xp=self._growth.xp, count=len(totals))
        return ProgressSummary(headline, len(totals), [self._figures(*pair) for pair in self._by_name(totals)])

    def page(self, totals: Totals) -> Sequence[Block]:
        by_name = self._by_name(totals)
        nearest_first = _nearest_first(by_name)
        rising = [
            Notice(say("future-perfect.progress.willRise", skill=skill.name, die=die_name(skill.next_die.die)), "good")
            for skill, ixp in nearest_first
            if skill.next_die and skill.next_die.price(skill.progress) <= (ixp or 0)
        ]
        costs = [skill.cost_row for skill, _ in by_name if skill.next_die] + self._attribute_costs
        return [
            self._xp,
            *rising,
            Grid(_COLUMNS, [self._row(*pair) for pair in nearest_first], _NO_SKILLS),
            *self._under_the_skills,
            Section(_COSTS, [Grid(_COST_COLUMNS, costs)], folded=True),
            self._lifetime,
            *([_NOT_YET_AWARDED] if totals else []),
            self._footer,
        ]

    def glance(self, totals: Totals) -> Sequence[Block]:
        rows: list[list[Block]] = [
            [skill.label, skill.bar(skill.next_die, ixp or 0, self._settings)]
            for skill, ixp in _nearest_first(self._by_name(totals))[:NAMED_SKILLS]
            if skill.next_die and (skill.progress.ixp or ixp is not None)
        ]
        return [self._xp, Grid(["", ""], rows) if rows else Line(say("future-perfect.progress.noIxp"), "muted")]

    def _by_name(self, totals: Totals) -> _Pending:
        """With any untrained skill that has been used, which the sheet does not list."""
        skills: _Pending = [
            (skill, totals[skill_id].amount if skill_id in totals else None) for skill_id, skill in self._listed.items()
        ]
        if unlisted := sorted(totals.keys() - self._listed.keys()):
            skills += [(self._untrained(totals[skill_id].skill), totals[skill_id].amount) for skill_id in unlisted]
            skills.sort(key=lambda pair: pair[0].name.casefold())
        return skills

    @cached_property
    def _under_the_skills(self) -> list[Block]:
        growth = self._growth
        kept = [
            Line(say("future-perfect.waiting.kept", skill=account.skill.name, ixp=account.ixp), "muted")
            for account in growth.waiting
            if account.ixp
        ]
        return [*kept, Row([Row([die_shape(growth.attributes[key]), attribute_name(key)]) for key in ATTRIBUTES])]

    @cached_property
    def _attribute_costs(self) -> list[list[Block]]:
        rows: list[list[Block]] = []
        for key in ATTRIBUTES:
            die, cost = self._growth.next_attribute_die(key)
            rows.append([attribute_name(key), die_name(die) if cost else "", attribute_working(self._growth, key)])
        return rows

    @cached_property
    def _lifetime(self) -> Line:
        return Line(say("future-perfect.lifetime.own", xp=self._character.balance.lifetime_xp), "muted")

    @cached_property
    def _footer(self) -> Footer:
        spend = Link(SHOP.title, SHOP.name, {"character": self._character.id}, "strong")
        return Footer([spend] if self._growth.xp else [])


def _untrained(growth: Growth, named: SkillRef) -> _SkillView:
    sheet = growth.character.sheet
    skill = sheet.find(named) or sheet.skill_for_name(named.name)
    return _SkillView(growth, Progress(skill, skill.die))


def _nearest_first(skills: _Pending) -> _Pending:
    return sorted(skills, key=lambda pair: pair[0].distance(pair[1]))
