"""Everything that waits for the GM's word, each with the controls that answer it.

However many rolls wait, a page lists only a few of each kind, and no button's command lists them.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import ceil

from skillkeeper import __version__
from skillkeeper.campaign.assessment import AssessedUse, Question
from skillkeeper.campaign.batches import (
    ADMISSIONS,
    Batch,
    Cutoff,
    batch_digest,
    grouped,
    question_key,
    suggested_roll,
    suggested_skill,
    waiting_uses,
)
from skillkeeper.campaign.campaign import Campaign
from skillkeeper.campaign.commands.uses import (
    AcceptUses,
    AnswerDoubts,
    DismissDispute,
    RuleOnUses,
    TieReroll,
    VoidUses,
)
from skillkeeper.campaign.member import Member
from skillkeeper.core.frozen import digest, replace
from skillkeeper.core.numbers import as_int
from skillkeeper.core.play import RollOutcome, SkillRef
from skillkeeper.core.text import Text, say
from skillkeeper.pages import tabs
from skillkeeper.pages.context import PageContext
from skillkeeper.pages.differences import difference_notices
from skillkeeper.ui.blocks import Block, Button, Field, Grid, Line, Link, Notice, Row, Section, button
from skillkeeper.ui.cards import first_skills
from skillkeeper.ui.form import Form
from skillkeeper.ui.inputs import Input

MOST_ROWS = 10  # For questions that are rows of one table.
MOST_NOTICES = 3  # For those that have a box each.
# Answering shortens the list, so a page past its end is no mistake, and nothing typed here may block a button.
PAGE = Input("doubts-page", "number", lambda typed: as_int(typed) or 1)


@dataclass(frozen=True)
class _Asked:
    """Some uses that have one kind of question, oldest first, and the batch that names them in a command."""

    uses: Sequence[AssessedUse]
    batch: Batch

    @cached_property
    def digest(self) -> str:
        return batch_digest(self.uses)

    def by_key(self) -> dict[str, "_Asked"]:
        groups = grouped(self.uses, question_key)
        return {key: self.one(key, uses) for key, uses in groups.items()}

    def one(self, key: str, uses: Sequence[AssessedUse]) -> "_Asked":
        return _Asked(uses, replace(self.batch, key=key, characters=tuple(grouped(uses, lambda use: use.character))))

    def void_button(self, name: str, label: Text) -> Button:
        """It asks first where counting them again by hand would be a chore."""
        void = VoidUses(batch=self.batch, expects=self.digest) if self.uses else None
        confirm = say("question.voidConfirm", count=len(self.uses)) if len(self.uses) > MOST_ROWS else ""
        return button(name, label, void, confirm=confirm)


def questions(context: PageContext, members: Sequence[Member]) -> list[Block]:
    waiting = waiting_uses(members)
    characters, cutoff = tuple(member.id for member in members), Cutoff.after(context.campaign, waiting)
    blocks: list[Block] = []
    for question, draw in _KINDS.items():
        if uses := [use for use in waiting if use.question == question]:
            blocks += draw(context, _Asked(uses, Batch(question=question, characters=characters, cutoff=cutoff)))
    return [*blocks, *(notice for member in members for notice in difference_notices(member))]


def skill_choice(
    form: Form, name: str, label: Text, member: Member, default: SkillRef | None, *, none: Text, in_grid: bool = True
) -> tuple[Field[str], SkillRef | None]:
    """A choice among a character's skills, or `none`; and the skill chosen."""
    sheet = member.character().sheet
    skills = {skill.id: skill for skill in sorted(sheet.usable, key=lambda skill: skill.name.casefold())}
    current = sheet.find(default) if default else None
    if current:
        skills.setdefault(current.id, current)
    options = [("", none), *((skill.id, sheet.label(skill)) for skill in skills.values())]
    field = form.choice(name, label, options, current.id if current else "", in_grid=in_grid)
    return field, skills[field.value].ref if field.value else None


def disputes(campaign: Campaign) -> list[Block]:
    """Messages that were edited after a step had consumed them. The step stands unless the GM corrects it."""
    disputed = campaign.record.disputed
    notices: list[Block] = []
    for roll_id in disputed[:MOST_NOTICES]:
        if stored := campaign.ledger.roll(roll_id):
            member, attempt = campaign.members[stored.character], stored.record.attempt
            now = say("dispute.now", rolled=attempt.rolled, detail=attempt.detail) if attempt else say("dispute.gone")
            dismiss = button(f"dismiss/{roll_id}", say("dispute.dismiss"), DismissDispute(roll=roll_id))
            text = say("dispute.title", name=member.name, when=stored.record.rolled_at, now=now)
            notices.append(Notice(text, "warning", [Row([dismiss, tabs.to_character(member)])]))
    if (count := len(disputed)) > MOST_NOTICES:
        every = DismissDispute(roll=disputed[-1], with_earlier=True, expects=digest(disputed))
        label, confirm = say("dispute.dismissAll", count=count), say("dispute.dismissAllConfirm", count=count)
        dismiss = button("dismiss-all", label, every, confirm=confirm)
        notices.append(Notice(say("dispute.more", count=count - MOST_NOTICES), "warning", [Row([dismiss])]))
    return notices


def _doubts(context: PageContext, asked: _Asked) -> Iterator[Block]:
    groups = grouped(asked.uses, question_key)
    # The link under a roll's card leads to the page that has its question.
    wanted = context.campaign.open_use(context.form.params.get("roll", ""))
    listed, pager = _page_of(context.form, list(groups), question_key(wanted) if wanted else None)
    # A choice holds while the GM looks at another page of the list.
    seen = [key for key in groups if key in listed or f"doubt/{key}" in context.form.values]
    choices = {key: _doubt_choice(context, key, groups[key][0]) for key in seen}
    rows = [_doubt_row(context.campaign, asked.one(key, groups[key]), *choices[key]) for key in listed]
    changed = {key: skill for key, (_, skill) in choices.items() if skill != suggested_skill(groups[key][0])}
    batch = replace(asked.batch, skills=changed)
    suggested, rest = (
        _Asked(part.narrow(asked.uses), part) for part in (replace(batch, with_skill=has) for has in (True, False))
    )
    answer = AnswerDoubts(batch=suggested.batch, expects=suggested.digest) if suggested.uses else None
    confirm = say("doubt.acceptAllConfirm", count=len(suggested.uses)) if pager else ""
    accept = button("accept-suggestions", say("doubt.acceptAll"), answer, confirm=confirm)
    ignore = rest.void_button("ignore-rest", say("doubt.ignoreRest"))
    columns: list[Text] = [say("column.character"), say("column.rolled"), say("column.skill"), ""]
    controls: list[Block] = [Grid(columns, rows), *pager]
    if pager:
        controls.append(Line(say("doubt.everyPage", suggested=len(suggested.uses), rest=len(rest.uses)), "muted"))
    controls.append(Row(_following_choices([accept, ignore], asked)))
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


def _doubt_row(campaign: Campaign, asked: _Asked, field: Field[str], skill: SkillRef | None) -> list[Block]:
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


def _following_choices(buttons: Sequence[Button], shown: _Asked) -> list[Button]:
    """Their commands follow the choices beside them, but may never come to act on uses that were not shown."""
    return [replace(one, reads_fields=True, shown=shown.digest) for one in buttons]


def _unknown_layouts(context: PageContext, asked: _Asked) -> Iterator[Block]:
    """One notice for each source, of which a game knows only a few."""
    campaign = context.campaign
    for source, group in asked.by_key().items():
        uses = group.uses
        rows: list[list[Block]] = [
            [
                campaign.members[use.character].name,
                say("use.when", when=use.rolled_at, by=use.rolls[0].by),
                Link(say("layout.enter"), "use", {"message": use.id}),
            ]
            for use in uses[:MOST_ROWS]
        ]
        more = [Line(say("layout.more", count=len(uses) - len(rows)), "muted")] if len(uses) > len(rows) else []
        lines = [f"Skillkeeper {__version__}, {campaign.record.rule_set}: {source}", *uses[-1].rolls[0].unknown_shape]
        report = Field(
            f"report/{source}", say("layout.report"), "lines", "\n".join(lines), hint=say("layout.reportHint")
        )
        controls: list[Block] = [
            Grid([say("column.character"), say("column.when"), ""], rows),
            *more,
            Section(say("layout.tellUs"), [report], folded=True),
            Row([group.void_button(f"ignore-layout/{source}", say("layout.ignore"))]),
        ]
        yield Notice(say("layout.title", count=len(uses), source=source), "warning", controls)


def _unknown_outcomes(context: PageContext, asked: _Asked) -> Iterator[Block]:
    for use in asked.uses[:MOST_NOTICES]:
        name = context.campaign.members[use.character].name
        text = say("outcome.unknown", name=name, skill=use.name, when=use.rolled_at)
        yield Notice(text, "warning", [Row([Link(say("outcome.enter"), "use", {"message": use.id})])])
    if (count := len(asked.uses)) <= MOST_NOTICES:
        return

    def all_as(outcome: RollOutcome, label: Text) -> Button:
        rule = RuleOnUses(batch=asked.batch, expects=asked.digest, outcome=outcome)
        confirm = say("outcome.allConfirm", count=count, outcome=say(f"outcome.{outcome}"))
        return button(f"outcomes/{outcome}", label, rule, confirm=confirm)

    answers = [
        all_as("success", say("outcome.allSucceeded", count=count)),
        all_as("failure", say("outcome.allFailed", count=count)),
        asked.void_button("outcomes/void", say("question.voidAll", count=count)),
    ]
    yield Notice(say("outcome.more", count=count - MOST_NOTICES), "warning", [Row(answers)])


def _ambiguous_rerolls(context: PageContext, asked: _Asked) -> Iterator[Block]:
    amends: dict[str, str] = {}
    for use in asked.uses[:MOST_NOTICES]:
        chosen = _roll_choice(context.form, use)
        amends[use.id] = chosen.value
        tie = TieReroll(uses=(use.id,), amends={use.id: chosen.value})
        confirm = button(f"tie/{use.id}", say("doubt.confirm"), tie, reads_fields=True)
        name = context.campaign.members[use.character].name
        text = say("reroll.title", name=name, skill=use.name, when=use.rolled_at, detail=use.attempt.detail)
        yield Notice(text, "warning", [Row([chosen, confirm])])
    if (count := len(asked.uses)) <= MOST_NOTICES:
        return
    tie = TieReroll(batch=asked.batch, expects=asked.digest, amends=amends)
    answers = [
        button("rerolls/tie", say("reroll.tieAll", count=count), tie, confirm=say("reroll.tieAllConfirm", count=count)),
        asked.void_button("rerolls/void", say("question.voidAll", count=count)),
    ]
    yield Notice(say("reroll.more", count=count - MOST_NOTICES), "warning", [Row(_following_choices(answers, asked))])


def _roll_choice(form: Form, use: AssessedUse) -> Field[str]:
    options: list[tuple[str, Text]] = [
        (roll.id, say("doubt.which", when=roll.rolled_at, detail=roll.attempt.detail if roll.attempt else ""))
        for roll in reversed(use.may_amend)
    ]
    options.append((use.id, say("reroll.none")))
    return form.choice(f"amends/{use.id}", say("reroll.which"), options, suggested_roll(use))


def _admissions(context: PageContext, asked: _Asked) -> Iterator[Block]:
    question = asked.batch.question

    def answers(name: str, group: _Asked, accept: Text, void: Text) -> Row:
        admit = button(f"accept/{question}/{name}", accept, AcceptUses(batch=group.batch, expects=group.digest))
        return Row([admit, group.void_button(f"void/{question}/{name}", void)])

    rows: list[list[Block]] = []
    for group in asked.by_key().values():
        first = group.uses[0]
        named, more = first_skills(sorted({use.name for use in group.uses}))
        what = say("admit.what", count=len(group.uses), when=first.rolled_at, skills=[*named, *more])
        buttons = answers(first.character, group, say("admit.accept"), say("ruling.void"))
        rows.append([context.campaign.members[first.character].name, what, buttons])
    everyone = answers("all", asked, say("admit.acceptAll"), say("admit.voidAll"))
    grid = Grid([say("column.character"), say("column.rolled"), ""], rows)
    yield Notice(say(f"admit.{question}", count=len(asked.uses)), "warning", [grid, everyone])


_KINDS: dict[Question, Callable[[PageContext, _Asked], Iterator[Block]]] = {
    "doubt": _doubts,
    "layout": _unknown_layouts,
    "outcome": _unknown_outcomes,
    "reroll": _ambiguous_rerolls,
    **dict.fromkeys(ADMISSIONS, _admissions),
}
