"""The history of a campaign or a character, one step in full, and undo."""

from collections.abc import Sequence
from dataclasses import replace

from skillkeeper.campaign import steps
from skillkeeper.campaign.member import Member
from skillkeeper.campaign.pages import tabs, uses
from skillkeeper.campaign.pages.settings import rules_in_force
from skillkeeper.campaign.pages.visit import Visit
from skillkeeper.errors import Refusal
from skillkeeper.ledger import history
from skillkeeper.ledger.ledger import StoredStep
from skillkeeper.rules.steps import Mark
from skillkeeper.screens.blocks import Badge, Block, Chart, Grid, Line, Link, Notice, Point, Row, Section, View
from skillkeeper.screens.form import Done
from skillkeeper.text import Text, say

STEPS_ON_A_PAGE = 20
USES_ON_A_PAGE = 50
MARKS_IN_A_ROW = 4
POINTS_ON_A_CHART = 40


def history_page(visit: Visit) -> View:
    campaign, form = visit.campaign, visit.form
    members = sorted(campaign.members.values(), key=lambda member: member.name.casefold())
    options: list[tuple[str, Text]] = [("", say("history.everyone")), *((each.id, each.name) for each in members)]
    who = form.choice("who", say("column.character"), options, form.params.get("who"))
    blocks = _search(visit, "history", campaign.members.get(who.value), {"who": who.value}, [who])
    footer = []
    if last := campaign.ledger.step_to_undo():
        footer.append(Link(say("undo.link", title=last.record.title), "undo"))
    return View(say("tab.history"), blocks, tabs.party_tabs(campaign), footer)


def character_history_page(visit: Visit) -> View:
    member = visit.member()
    blocks = [*_chart(visit, member), *_search(visit, "character-history", member, {"character": member.id}, [])]
    links = tabs.character_tabs(visit.campaign, member, visit.user)
    return View(tabs.titled(member, say("tab.history")), blocks, links)


def record_page(visit: Visit) -> View:
    campaign = visit.campaign
    step = campaign.ledger.step(visit.number("step", 0))
    if step is None:
        raise Refusal(say("error.noPage"))
    blocks = [*_account(visit, step), *rules_in_force(campaign, step.record.settings)]
    return View(step.record.title, blocks, tabs.party_tabs(campaign))


def undo_page(visit: Visit) -> View:
    campaign = visit.campaign
    step = campaign.ledger.step_to_undo()
    if step is None:
        return View(say("undo.title"), [Notice(say("undo.nothing"))], tabs.party_tabs(campaign))

    def undo() -> Done:
        steps.undo(campaign, step, by=visit.user.name, now=visit.moment.now)
        return Done(say("step.undone", title=step.record.title), then=Link("", "history"))

    button = visit.form.button(f"undo/{step.record.id}", say("undo.title"), undo, tone="strong")
    blocks = [Notice(say("undo.help"), "warning"), *_account(visit, step)]
    title = say("undo.link", title=step.record.title)
    return View(title, blocks, tabs.party_tabs(campaign), [Link(say("cancel"), "history"), button], live=False)


def _account(visit: Visit, step: StoredStep) -> list[Block]:
    ledger, record = visit.campaign.ledger, step.record
    names = {share.character: share.name for share in record.shares}
    rows = [[names[character], mark.label, mark.before, mark.after] for character, mark in ledger.marks(step.seq)]
    columns = [say("column.character"), say("column.entry"), say("column.before"), say("column.after")]
    return [
        Row([Line(say("use.when", when=record.at, by=record.by), "muted"), *_undone(step)]),
        Grid(columns, rows, say("history.noChanges")),
        Section(say("history.working"), ledger.card(step.seq)),
    ]


def _search(visit: Visit, page: str, member: Member | None, params: dict[str, str], first: list[Block]) -> list[Block]:
    form = visit.form
    kinds = [("steps", say("history.steps")), ("uses", say("history.uses"))]
    show = form.choice("show", say("history.show"), kinds, form.params.get("show"))
    words = form.text("words", say("history.search"), form.params.get("words", ""))
    if {"who", "show", "words"} & form.values.keys():
        # A changed search starts again from the newest.
        form.params = {name: value for name, value in form.params.items() if name not in ("step", "roll", "skip")}
    grid, cursor = (_steps if show.value == "steps" else _uses)(visit, member, words.value)
    newest = Link(say("history.newest"), page, params | {"show": show.value, "words": words.value})
    paging = [
        *([newest] if {"step", "roll", "skip"} & form.params.keys() else []),
        *([replace(newest, label=say("history.older"), params=newest.params | cursor)] if cursor else []),
    ]
    return [Row([*first, show, words]), grid, Row(paging)]


def _steps(visit: Visit, member: Member | None, words: str) -> tuple[Grid, dict[str, str]]:
    ledger, character = visit.campaign.ledger, member.id if member else ""
    before = visit.number("step", history.NEWEST)
    found = history.find_steps(ledger, before=before, character=character, words=words, limit=STEPS_ON_A_PAGE + 1)
    rows: list[list[Block]] = []
    for step in found[:STEPS_ON_A_PAGE]:
        record = step.record
        names = {share.character: share.name for share in record.shares}
        marks = ledger.marks(step.seq, character, limit=MARKS_IN_A_ROW + 1 if visit.user.gm else -1)
        changes: list[Text] = [_change(mark, "" if member else names[who]) for who, mark in marks]
        if visit.user.gm and len(changes) > MARKS_IN_A_ROW:
            changes[MARKS_IN_A_ROW:] = ["…"]
        title = Link(record.title, "record", {"step": str(step.seq)}) if visit.user.gm else record.title
        when = Line(say("use.when", when=record.at, by=record.by), "muted")
        what: list[Block] = [*map(Badge, changes)] if changes else [record.summary]
        rows.append([when, Row([title, *_undone(step)]), Row([*what, Line(record.note, "muted")])])
    grid = Grid(
        [say("column.when"), say("column.step"), say("column.changes")], rows, _nothing(words, "history.noSteps")
    )
    return grid, {"step": str(found[STEPS_ON_A_PAGE - 1].seq)} if len(found) > STEPS_ON_A_PAGE else {}


def _uses(visit: Visit, member: Member | None, words: str) -> tuple[Grid, dict[str, str]]:
    """The open uses first, then those that steps have consumed."""
    campaign, gm = visit.campaign, visit.user.gm
    skip, in_past = visit.number("skip", 0), "roll" in visit.form.params
    members: Sequence[Member] = [] if in_past else [member] if member else list(campaign.members.values())
    current = [
        use
        for each in members
        for use in each.uses(public=not gm)
        if not words or words.casefold() in steps.use_search_text(each, use)
    ]
    current.sort(key=lambda use: use.rolled_at, reverse=True)
    rows = uses.open_use_rows(visit, current[skip : skip + USES_ON_A_PAGE])
    cursor = {"skip": str(skip + USES_ON_A_PAGE)} if len(current) > skip + USES_ON_A_PAGE else {}
    if not cursor:
        character, room = member.id if member else "", USES_ON_A_PAGE - len(rows)
        start = visit.form.params.get("roll", "")
        found = list(
            history.find_spent_uses(
                campaign.ledger, public=not gm, start=start, character=character, words=words, limit=room + 1
            )
        )
        for stored, state in found[:room]:
            rows.append([*uses.use_row(visit, campaign.members[stored.character].name, stored.record, state), ""])
        if len(found) > room:
            cursor = {"roll": found[room][0].record.id}
    return Grid([*uses.COLUMNS, ""], rows, _nothing(words, "history.noUses")), cursor


def _chart(visit: Visit, member: Member) -> list[Block]:
    ledger, sheet = visit.campaign.ledger, member.bare and member.bare.sheet
    skills = [mark.skill for mark in history.latest_marks(ledger, member.id) if mark.skill]
    names = {skill.id: ((sheet and sheet.find(skill)) or skill).name for skill in skills}
    if not names:
        return []
    chosen = visit.form.choice(
        "chart", say("history.chart"), sorted(names.items(), key=lambda pair: pair[1].casefold())
    )
    marks = history.skill_marks(ledger, member.id, chosen.value, limit=POINTS_ON_A_CHART)
    points = [
        Point(say("history.day", date=at), mark.value_after, mark.after)
        for at, mark in marks
        if mark.value_after is not None
    ]
    if start := next((mark for _, mark in marks if mark.value_before is not None), None):
        points.insert(0, Point(say("history.start"), start.value_before or 0, start.before))
    return [chosen, *([Chart(names[chosen.value], points, "steps")] if points else [])]


def _change(mark: Mark, name: str) -> Text:
    change = say("history.change", label=mark.label, before=mark.before, after=mark.after)
    return say("step.remark", name=name, remark=change) if name else change


def _undone(step: StoredStep) -> list[Block]:
    return [Badge(say("card.undone"), "warning")] if step.undone else []


def _nothing(words: str, key: str) -> Text:
    return say("history.noMatch") if words else say(key)
