"""Asking the GM which skill was rolled, a page of questions at a time."""

from collections.abc import Iterator, Sequence
from math import ceil

from skillkeeper.campaign.assessment import AssessedUse
from skillkeeper.campaign.batches import grouped, question_key, suggested_skill
from skillkeeper.campaign.campaign import Campaign
from skillkeeper.campaign.commands.uses import AnswerDoubts
from skillkeeper.core.frozen import replace
from skillkeeper.core.numbers import as_int
from skillkeeper.core.play import SkillRef
from skillkeeper.core.text import Text, say
from skillkeeper.pages.context import PageContext
from skillkeeper.pages.question_group import MOST_ROWS, QuestionGroup
from skillkeeper.pages.skill_choice import skill_choice
from skillkeeper.ui.blocks import Badge, Block, Field, Grid, Line, Notice, Row, Stack, button
from skillkeeper.ui.form import Form
from skillkeeper.ui.inputs import Input

# Answering shortens the list, so a page past its end is no mistake, and nothing typed here may block a button.
PAGE = Input("doubts-page", "number", lambda typed: as_int(typed) or 1)


def doubt_notices(context: PageContext, asked: QuestionGroup) -> Iterator[Block]:
    groups = grouped(asked.uses, question_key)
    # The link under a roll's card leads to the page that has its question.
    chosen = context.campaign.open_use(context.form.params.get("roll", ""))
    wanted = question_key(chosen) if chosen else None
    listed, pager = _page_of(context.form, list(groups), wanted)
    # A choice holds while the GM looks at another page of the list.
    seen = [key for key in groups if key in listed or f"doubt/{key}" in context.form.values]
    choices = {key: _doubt_choice(context, key, groups[key][0]) for key in seen}
    rows = [_doubt_row(context.campaign, asked.one(key, groups[key]), *choices[key]) for key in listed]
    if wanted in listed and len(listed) > 1:
        row = rows[listed.index(wanted)]
        row[0] = Stack([row[0], Badge(say("doubt.asked"), "warning")])
    changed = {key: skill for key, (_, skill) in choices.items() if skill != suggested_skill(groups[key][0])}
    batch = replace(asked.batch, skills=changed)
    suggested, rest = (
        QuestionGroup(part.narrow(asked.uses), part)
        for part in (replace(batch, with_skill=has) for has in (True, False))
    )
    answer = AnswerDoubts(batch=suggested.batch, expects=suggested.digest) if suggested.uses else None
    confirm = say("doubt.acceptAllConfirm", count=len(suggested.uses)) if pager else ""
    accept = button("accept-suggestions", say("doubt.acceptAll"), answer, confirm=confirm)
    ignore = rest.void_button("ignore-rest", say("doubt.ignoreRest"))
    columns: list[Text] = [say("column.character"), say("column.rolled"), say("column.skill"), ""]
    controls: list[Block] = [Grid(columns, rows), *pager]
    if pager:
        controls.append(Line(say("doubt.everyPage", suggested=len(suggested.uses), rest=len(rest.uses)), "muted"))
    controls.append(Row(asked.following_choices([accept, ignore])))
    yield Notice(say("doubt.title", count=len(asked.uses)), "warning", controls)


def _page_of(form: Form, keys: Sequence[str], wanted: str | None) -> tuple[Sequence[str], list[Block]]:
    """The questions to list, and the control that turns to others, if there are any.

    It is a field, since following a link would lose what has been chosen and typed.
    """
    if len(keys) <= MOST_ROWS:
        return keys, []
    pages = ceil(len(keys) / MOST_ROWS)
    page = form.field(
        PAGE, say("doubt.page", pages=pages), 1 + (keys.index(wanted) // MOST_ROWS if wanted in keys else 0)
    )
    start = (min(max(page.value, 1), pages) - 1) * MOST_ROWS
    listed = keys[start : start + MOST_ROWS]
    return listed, [Row([page, say("doubt.listed", first=start + 1, last=start + len(listed), total=len(keys))])]


def _doubt_row(campaign: Campaign, asked: QuestionGroup, field: Field[str], skill: SkillRef | None) -> list[Block]:
    first = asked.uses[0]
    key = question_key(first)
    answer = AnswerDoubts(batch=replace(asked.batch, skills={key: skill}), expects=asked.digest)
    confirm = button(f"confirm/{key}", say("doubt.confirm"), answer, reads_fields=True)
    linked = first.match and first.match.link
    which = "" if linked else say("doubt.which", when=first.rolled_at, detail=first.attempt.detail)
    times = say("doubt.times", rolled=_rolled(first), count=len(asked.uses))
    reason = "" if which and first.reason == first.attempt.detail else first.reason
    what = Row([times, Line(which, "muted"), Line(reason, "muted")])
    return [campaign.members[first.character].name, what, field, confirm]


def _doubt_choice(context: PageContext, key: str, use: AssessedUse) -> tuple[Field[str], SkillRef | None]:
    member = context.campaign.members[use.character]
    label = say("doubt.skillFor", name=member.name, rolled=_rolled(use))
    return skill_choice(context.form, f"doubt/{key}", label, member, suggested_skill(use), none=say("doubt.noSkill"))


def _rolled(use: AssessedUse) -> Text:
    return (use.match and use.match.link_label) or use.attempt.rolled
