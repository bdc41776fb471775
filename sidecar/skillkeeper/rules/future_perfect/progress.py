"""A character's own page: what is close to rising, and what each next step costs and why."""

from skillkeeper.rules.future_perfect import costs
from skillkeeper.rules.future_perfect.awards import best_award
from skillkeeper.rules.future_perfect.growth import Growth, Progress, attribute_step
from skillkeeper.rules.future_perfect.model import Character, Settings, Table
from skillkeeper.rules.future_perfect.session import skill_sessions
from skillkeeper.rules.future_perfect.skill_list import ATTRIBUTES
from skillkeeper.rules.future_perfect.wording import attribute_name, die_name
from skillkeeper.rules.future_perfect.working import attribute_working, forecast, meter, skill_working, stopped
from skillkeeper.rules.rule_set import Standing
from skillkeeper.screens.blocks import Badge, Block, Grid, Line, Notice, Row, Section
from skillkeeper.text import Text, say

_CLOSE_SESSIONS = 3  # A skill is close if this many sessions with a success would finish it.


def standing(character: Character, settings: Settings) -> Standing:
    growth = Growth(character)
    pending = _pending(growth, settings)
    skills = []
    for progress in by_name(growth):
        step = growth.next_step(progress)
        skills.append(
            {
                "name": progress.skill.name,
                "die": progress.die,
                "ixp": progress.ixp,
                "pending": pending.get(progress.skill.id, 0),
                "nextDie": step.die if step else None,
                "cost": step.cost if step else None,
                "sessions": growth.sessions_left(progress, step) if step else None,
            }
        )
    return Standing(say("future-perfect.headline", xp=growth.xp, count=len(pending)), len(pending), skills)


def progress_page(table: Table) -> list[Block]:
    character = table.character
    growth = Growth(character)
    pending = _pending(growth, table.settings)
    skills = by_name(growth)
    close = [remark for each in skills if (remark := _closeness(growth, each, pending, table.settings))]
    close.sort(key=lambda remark: not isinstance(remark, Notice))
    columns = [say(f"future-perfect.column.{name}") for name in ("skill", "ixp", "thisSession", "pace", "cost")]
    rows = [_skill_row(growth, each, pending) for each in skills]
    attributes: list[list[Block]] = [
        [
            Row([attribute_name(key), Badge(die_name(growth.attributes[key]))]),
            die_name(die) if cost else "",
            Line(attribute_working(character, key), "muted"),
        ]
        for key in ATTRIBUTES
        for die, cost in [attribute_step(character, key)]
    ]
    attribute_columns = [say(f"future-perfect.column.{name}") for name in ("attribute", "next", "cost")]
    return [
        Line(say("future-perfect.toSpend", xp=growth.xp), "strong"),
        *([Section(say("future-perfect.progress.close"), close)] if close else []),
        Section(say("future-perfect.skills"), [Grid(columns, rows, say("future-perfect.noSkills"))]),
        Section(say("future-perfect.attributes"), [Grid(attribute_columns, attributes)]),
        *([Line(say("future-perfect.progress.provisional"), "muted")] if pending else []),
    ]


def by_name(growth: Growth) -> list[Progress]:
    return sorted(growth.skills.values(), key=lambda progress: progress.skill.name.casefold())


def _pending(growth: Growth, settings: Settings) -> dict[str, int]:
    """By skill id, the IXP that the session end will propose."""
    pending: dict[str, int] = {}
    for used in skill_sessions(growth):
        skill = used.progress.skill
        pending[skill.id] = pending.get(skill.id, 0) + settings.ixp[best_award(used.uses, settings.ixp)]
    return pending


def _closeness(growth: Growth, progress: Progress, pending: dict[str, int], settings: Settings) -> Block | None:
    step = growth.next_step(progress)
    if step is None:
        return None
    short = step.price(progress) - pending.get(progress.skill.id, 0)
    what: dict[str, Text] = {"skill": progress.skill.name, "die": die_name(step.die)}
    if short <= 0:
        return Notice(say("future-perfect.progress.willRise", **what), "good")
    if short <= _CLOSE_SESSIONS * settings.ixp["success"]:
        return say("future-perfect.progress.short", ixp=short, **what)
    return None


def _skill_row(growth: Growth, progress: Progress, pending: dict[str, int]) -> list[Block]:
    skill = progress.skill
    die = attribute_name("smarts") if skill.follows_smarts else die_name(skill.die)
    name = Row([skill.name, Badge(die, "muted" if skill.die == costs.UNTRAINED else "plain")])
    step = growth.next_step(progress)
    if step is None:
        return [name, "", "", "", Line(stopped(progress), "muted")]
    earning = Badge(f"+{pending[skill.id]}", "good") if skill.id in pending else ""
    why = Line(skill_working(progress, step), "muted")
    return [name, meter(progress, step), earning, forecast(growth, progress, step), why]
