"""The uses and sheets that wait for the GM's word, each with the controls that answer it.

However many rolls wait, a page lists only a few of each kind, and no button's command lists them.
"""

from collections.abc import Callable, Iterator, Sequence

from skillkeeper import __version__
from skillkeeper.campaign.assessment import AssessedUse, Question
from skillkeeper.campaign.batches import ADMISSIONS, Batch, Cutoff, suggested_roll, waiting_uses
from skillkeeper.campaign.commands.uses import AcceptUses, RuleOnUses, TieReroll
from skillkeeper.campaign.member import Member
from skillkeeper.core.play import RollOutcome
from skillkeeper.core.text import Text, say
from skillkeeper.pages.context import PageContext
from skillkeeper.pages.differences import difference_notices
from skillkeeper.pages.doubts import doubt_notices
from skillkeeper.pages.question_group import MOST_NOTICES, MOST_ROWS, QuestionGroup
from skillkeeper.ui.blocks import Block, Button, Field, Grid, Line, Link, Notice, Row, Section, button
from skillkeeper.ui.cards import first_skills
from skillkeeper.ui.form import Form


def questions(context: PageContext, members: Sequence[Member]) -> list[Block]:
    waiting = waiting_uses(members)
    characters, cutoff = tuple(member.id for member in members), Cutoff.after(context.campaign, waiting)
    blocks: list[Block] = []
    for question, draw in _KINDS.items():
        if uses := [use for use in waiting if use.question == question]:
            blocks += draw(context, QuestionGroup(uses, Batch(question=question, characters=characters, cutoff=cutoff)))
    return [*blocks, *(notice for member in members for notice in difference_notices(context.campaign, member))]


def _unknown_layouts(context: PageContext, asked: QuestionGroup) -> Iterator[Block]:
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


def _unknown_outcomes(context: PageContext, asked: QuestionGroup) -> Iterator[Block]:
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


def _ambiguous_rerolls(context: PageContext, asked: QuestionGroup) -> Iterator[Block]:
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
    yield Notice(say("reroll.more", count=count - MOST_NOTICES), "warning", [Row(asked.following_choices(answers))])


def _roll_choice(form: Form, use: AssessedUse) -> Field[str]:
    options: list[tuple[str, Text]] = [
        (roll.id, say("doubt.which", when=roll.rolled_at, detail=roll.attempt.detail if roll.attempt else ""))
        for roll in reversed(use.may_amend)
    ]
    options.append((use.id, say("reroll.none")))
    return form.choice(f"amends/{use.id}", say("reroll.which"), options, suggested_roll(use))


def _admissions(context: PageContext, asked: QuestionGroup) -> Iterator[Block]:
    question = asked.batch.question

    def answers(name: str, group: QuestionGroup, accept: Text, void: Text) -> Row:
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


_KINDS: dict[Question, Callable[[PageContext, QuestionGroup], Iterator[Block]]] = {
    "doubt": doubt_notices,
    "layout": _unknown_layouts,
    "outcome": _unknown_outcomes,
    "reroll": _ambiguous_rerolls,
    **dict.fromkeys(ADMISSIONS, _admissions),
}
