"""Everything that waits for the GM's word, each with the controls that answer it."""

from collections.abc import Sequence
from functools import partial

from skillkeeper import __version__
from skillkeeper.campaign import rulings, sheets
from skillkeeper.campaign.assessment import Assessed
from skillkeeper.campaign.member import Member
from skillkeeper.campaign.pages import tabs
from skillkeeper.campaign.pages.differences import differences
from skillkeeper.campaign.pages.visit import Visit
from skillkeeper.rules.play import SkillRef
from skillkeeper.screens.blocks import Block, Field, Grid, Line, Link, Notice, Row, Section
from skillkeeper.screens.form import Form
from skillkeeper.text import Text, say

LISTED_CARDS = 10


def hold(member: Member, *, consumes: bool, until: int | None = None, public: bool = False) -> Text:
    """Why the character can take no step just now."""
    if member.bare is None:
        return say("hold.unreadable", cause=member.problem)
    if sheets.differences(member):
        return say("hold.difference")
    if member.pending:
        return say("hold.pending")
    if consumes and any(use.question for use in member.uses(until=until, public=public)):
        return say("hold.question")
    return ""


def questions(visit: Visit, members: Sequence[Member]) -> list[Block]:
    asked = [use for member in members for use in member.uses() if use.question]
    return [
        *_doubts(visit, [use for use in asked if use.question == "doubt"]),
        *_unknown_layouts([use for use in asked if use.question == "layout"], visit),
        *(_which_roll(visit, use) for use in asked if use.question == "reroll"),
        *(block for kind in ("unattended", "late", "recovered") for block in _admissions(visit, asked, kind)),
        *(block for member in members for block in differences(visit, member)),
    ]


def skill_choice(
    form: Form, name: str, label: Text, member: Member, default: SkillRef | None, *, none: Text, bare: bool = True
) -> tuple[Field[str], SkillRef | None]:
    """A choice among a character's skills, or `none`; and the skill chosen."""
    sheet = member.character(()).sheet
    skills = {skill.id: skill for skill in sorted(sheet.usable, key=lambda skill: skill.name.casefold())}
    if current := default and sheet.find(default):
        skills.setdefault(current.id, current)
    options = [("", none), *((skill.id, sheet.label(skill)) for skill in skills.values())]
    field = form.choice(name, label, options, current.id if current else "", bare=bare)
    return field, skills[field.value].ref if field.value else None


def _doubts(visit: Visit, uses: Sequence[Assessed]) -> list[Block]:
    campaign, form = visit.campaign, visit.form
    groups: dict[str, list[Assessed]] = {}
    for use in uses:
        key = (use.match and use.match.link) or f"use/{use.id}"
        groups.setdefault(f"{use.character}/{key}", []).append(use)
    rows: list[list[Block]] = []
    suggested: list[tuple[list[Assessed], SkillRef]] = []
    rest: list[Assessed] = []
    for key, group in groups.items():
        member, match = campaign.members[group[0].character], group[0].match
        rolled = (match and match.link_label) or group[0].attempt.rolled
        field, skill = skill_choice(
            form,
            f"doubt/{key}",
            say("doubt.skillFor", name=member.name, rolled=rolled),
            member,
            match.suggestion if match else None,
            none=say("doubt.noSkill"),
        )
        if skill:
            suggested.append((group, skill))
        else:
            rest += group
        confirm = form.button(
            f"confirm/{key}", say("doubt.confirm"), partial(rulings.answer, campaign, group, skill),
            reads_fields=False,
        )  # fmt: skip
        first = group[0]
        which = "" if match and match.link else say("doubt.which", when=first.rolled_at, detail=first.attempt.detail)
        times = say("doubt.times", rolled=rolled, count=len(group))
        what = Row([times, Line(which, "muted"), Line(first.reason, "muted")])
        rows.append([member.name, what, field, confirm])

    def accept_all() -> None:
        for group, skill in suggested:
            rulings.answer(campaign, group, skill)

    if not rows:
        return []
    ignore = partial(rulings.rule, campaign, rest, void=True)
    buttons = [
        form.button(
            "accept-suggestions", say("doubt.acceptAll"), accept_all, tone="strong", disabled=not suggested,
            reads_fields=False,
        ),
        form.button("ignore-rest", say("doubt.ignoreRest"), ignore, disabled=not rest, reads_fields=False),
    ]  # fmt: skip
    columns: list[Text] = [say("column.character"), say("column.rolled"), say("column.skill"), ""]
    return [Notice(say("doubt.title", count=len(uses)), "warning", [Grid(columns, rows), Row(buttons)])]


def _unknown_layouts(uses: Sequence[Assessed], visit: Visit) -> list[Block]:
    campaign = visit.campaign
    by_source: dict[str, list[Assessed]] = {}
    for use in uses:
        by_source.setdefault(use.attempt.rolled, []).append(use)
    notices: list[Block] = []
    for source, group in by_source.items():
        rows: list[list[Block]] = [
            [
                campaign.members[use.character].name,
                say("use.when", when=use.rolled_at, by=use.rolls[0].by),
                Link(say("layout.enter"), "use", {"message": use.id}),
            ]
            for use in group[:LISTED_CARDS]
        ]
        lines = [f"Skillkeeper {__version__}, {campaign.rules.id}: {source}", *group[-1].rolls[0].unknown_shape]
        report = Field(
            f"report/{source}", say("layout.report"), "lines", "\n".join(lines), hint=say("layout.reportHint")
        )
        void = partial(rulings.rule, campaign, group, void=True)
        controls: list[Block] = [
            Grid([say("column.character"), say("column.when"), ""], rows),
            Section(say("layout.tellUs"), [report], folded=True),
            Row([visit.form.button(f"ignore-layout/{source}", say("layout.ignore"), void, reads_fields=False)]),
        ]
        notices.append(Notice(say("layout.title", count=len(group), source=source), "warning", controls))
    return notices


def _which_roll(visit: Visit, use: Assessed) -> Block:
    options: list[tuple[str, Text]] = [
        (roll.id, say("doubt.which", when=roll.rolled_at, detail=roll.attempt.detail if roll.attempt else ""))
        for roll in reversed(use.may_amend)
    ]
    chosen = visit.form.choice(f"amends/{use.id}", say("reroll.which"), [*options, (use.id, say("reroll.none"))])
    tie = partial(rulings.rule_on_roll, visit.campaign, use, use.id, amends=chosen.value)
    confirm = visit.form.button(f"tie/{use.id}", say("doubt.confirm"), tie, reads_fields=False)
    name = visit.campaign.members[use.character].name
    text = say("reroll.title", name=name, skill=use.name, when=use.rolled_at, detail=use.attempt.detail)
    return Notice(text, "warning", [Row([chosen, confirm])])


def _admissions(visit: Visit, asked: Sequence[Assessed], kind: str) -> list[Block]:
    campaign, form = visit.campaign, visit.form
    uses = [use for use in asked if use.question == kind]

    def answers(name: str, group: Sequence[Assessed], accept: Text, void: Text) -> Row:
        admit, refuse = partial(rulings.accept, campaign, group), partial(rulings.rule, campaign, group, void=True)
        return Row(
            [
                form.button(f"accept/{kind}/{name}", accept, admit, reads_fields=False),
                form.button(f"void/{kind}/{name}", void, refuse, reads_fields=False),
            ]
        )

    by_character: dict[str, list[Assessed]] = {}
    for use in uses:
        by_character.setdefault(use.character, []).append(use)
    rows: list[list[Block]] = [
        [
            campaign.members[character].name,
            say("admit.what", count=len(group), when=group[0].rolled_at, skills=sorted({use.name for use in group})),
            answers(character, group, say("admit.accept"), say("ruling.void")),
        ]
        for character, group in by_character.items()
    ]
    if not rows:
        return []
    everyone = answers("all", uses, say("admit.acceptAll"), say("admit.voidAll"))
    grid = Grid([say("column.character"), say("column.rolled"), ""], rows)
    return [Notice(say(f"admit.{kind}", count=len(uses)), "warning", [grid, everyone])]


def disputes(visit: Visit) -> list[Block]:
    """Messages that were edited after a step had consumed them. The step stands unless the GM corrects it."""
    campaign = visit.campaign

    def dismiss(roll_id: str) -> None:
        campaign.change(disputed=tuple(each for each in campaign.record.disputed if each != roll_id))

    notices: list[Block] = []
    for roll_id in campaign.record.disputed:
        if stored := campaign.ledger.roll(roll_id):
            member, attempt = campaign.members[stored.character], stored.record.attempt
            now = say("dispute.now", rolled=attempt.rolled, detail=attempt.detail) if attempt else say("dispute.gone")
            fine = visit.form.button(f"dismiss/{roll_id}", say("dispute.dismiss"), partial(dismiss, roll_id))
            text = say("dispute.title", name=member.name, when=stored.record.rolled_at, now=now)
            notices.append(Notice(text, "warning", [Row([fine, tabs.to_character(member)])]))
    return notices
