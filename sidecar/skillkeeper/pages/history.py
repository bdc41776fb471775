"""The history of a campaign or a character, one step in full, and undo."""

from collections.abc import Sequence

from skillkeeper.campaign.commands.steps import UndoStep
from skillkeeper.campaign.member import Member
from skillkeeper.campaign.steps import stored_card, use_search_text
from skillkeeper.core.errors import Refusal
from skillkeeper.core.frozen import replace
from skillkeeper.core.steps import HistoryEntry
from skillkeeper.core.text import Text, say
from skillkeeper.ledger.history import NEWEST
from skillkeeper.ledger.rows import StoredStep
from skillkeeper.pages import tabs, uses
from skillkeeper.pages.context import PageContext
from skillkeeper.pages.settings import rules_in_force
from skillkeeper.ui.blocks import Badge, Block, Chart, Grid, Line, Link, Notice, Point, Row, Section, View, button

STEPS_ON_A_PAGE = 20
USES_ON_A_PAGE = 50
CHANGES_IN_A_ROW = 4
POINTS_ON_A_CHART = 40


def history_page(context: PageContext) -> View:
    campaign, form = context.campaign, context.form
    members = sorted(campaign.members.values(), key=lambda member: member.name.casefold())
    options: list[tuple[str, Text]] = [("", say("history.everyone")), *((member.id, member.name) for member in members)]
    who = form.choice("who", say("column.character"), options, form.params.get("who"))
    blocks = _search(context, "history", campaign.members.get(who.value), {"who": who.value}, [who])
    footer = []
    if last := campaign.ledger.step_to_undo():
        footer.append(Link(say("undo.link", title=last.record.title), "undo"))
    return View(say("tab.history"), blocks, tabs.party_tabs(campaign), footer)


def character_history_page(context: PageContext) -> View:
    member = context.member()
    blocks = [*_chart(context, member), *_search(context, "character-history", member, {"character": member.id}, [])]
    links = tabs.character_tabs(context.campaign, member, context.user)
    return View(tabs.titled(member, say("tab.history")), blocks, links)


def record_page(context: PageContext) -> View:
    campaign = context.campaign
    step = campaign.ledger.step(context.form.number_param("step", 0))
    if step is None:
        raise Refusal(say("error.noPage"))
    blocks = [*_account(context, step), *rules_in_force(campaign, step.record.settings)]
    return View(step.record.title, blocks, tabs.party_tabs(campaign))


def undo_page(context: PageContext) -> View:
    campaign = context.campaign
    step = campaign.ledger.step_to_undo()
    if step is None:
        return View(say("undo.title"), [Notice(say("undo.nothing"))], tabs.party_tabs(campaign))

    undo = button("undo", say("undo.title"), UndoStep(step=step.record.id), tone="strong", then=Link("", "history"))
    blocks = [Notice(say("undo.help"), "warning"), *_account(context, step)]
    title = say("undo.link", title=step.record.title)
    return View(title, blocks, tabs.party_tabs(campaign), [Link(say("cancel"), "history"), undo], live=False)


def _account(context: PageContext, step: StoredStep) -> list[Block]:
    ledger, record = context.campaign.ledger, step.record
    names = {delta.character: delta.name for delta in record.shares}
    rows = [
        [names[character], entry.label, entry.before, entry.after] for character, entry in ledger.history_of(step.seq)
    ]
    columns = [say("column.character"), say("column.entry"), say("column.before"), say("column.after")]
    return [
        Row([Line(say("use.when", when=record.at, by=record.by), "muted"), *_undone(step)]),
        Grid(columns, rows, say("history.noChanges")),
        Section(say("history.working"), stored_card(context.campaign, step)),
    ]


def _search(
    context: PageContext, page: str, member: Member | None, params: dict[str, str], first: list[Block]
) -> list[Block]:
    form = context.form
    kinds = [("steps", say("history.steps")), ("uses", say("history.uses"))]
    show = form.choice("show", say("history.show"), kinds, form.params.get("show"))
    words = form.text("words", say("history.search"), form.params.get("words", ""))
    if {"who", "show", "words"} & form.values.keys():
        # A changed search starts again from the newest.
        form.params = {name: value for name, value in form.params.items() if name not in ("step", "roll", "skip")}
    grid, cursor = (_steps if show.value == "steps" else _uses)(context, member, words.value)
    newest = Link(say("history.newest"), page, params | {"show": show.value, "words": words.value})
    paging = [
        *([newest] if {"step", "roll", "skip"} & form.params.keys() else []),
        *([replace(newest, label=say("history.older"), params=newest.params | cursor)] if cursor else []),
    ]
    return [Row([*first, show, words]), grid, Row(paging)]


def _steps(context: PageContext, member: Member | None, words: str) -> tuple[Grid, dict[str, str]]:
    ledger, characters = context.campaign.ledger, member.lineage if member else ()
    before = context.form.number_param("step", 0) or NEWEST
    found = ledger.history.steps(before=before, characters=characters, words=words, limit=STEPS_ON_A_PAGE + 1)
    rows: list[list[Block]] = []
    for step in found[:STEPS_ON_A_PAGE]:
        record = step.record
        names = {delta.character: delta.name for delta in record.shares}
        entries = ledger.history_of(step.seq, characters, limit=CHANGES_IN_A_ROW + 1 if context.user.gm else -1)
        changes: list[Text] = [_change(entry, "" if member else names[who]) for who, entry in entries]
        if context.user.gm and len(changes) > CHANGES_IN_A_ROW:
            changes[CHANGES_IN_A_ROW:] = ["…"]
        title = Link(record.title, "record", {"step": str(step.seq)}) if context.user.gm else record.title
        when = Line(say("use.when", when=record.at, by=record.by), "muted")
        what: list[Block] = [*map(Badge, changes)] if changes else [record.summary]
        rows.append([when, Row([title, *_undone(step)]), Row([*what, Line(record.note, "muted")])])
    grid = Grid(
        [say("column.when"), say("column.step"), say("column.changes")], rows, _nothing(words, "history.noSteps")
    )
    return grid, {"step": str(found[STEPS_ON_A_PAGE - 1].seq)} if len(found) > STEPS_ON_A_PAGE else {}


def _uses(context: PageContext, member: Member | None, words: str) -> tuple[Grid, dict[str, str]]:
    """The open uses first, then those that steps have consumed."""
    campaign, gm = context.campaign, context.user.gm
    skip, in_past = context.form.number_param("skip", 0), "roll" in context.form.params
    members: Sequence[Member] = [] if in_past else [member] if member else list(campaign.members.values())
    current = [
        use
        for owner in members
        for use in owner.uses(public=not gm)
        if not words or words.casefold() in use_search_text(owner, use)
    ]
    current.sort(key=lambda use: use.rolled_at, reverse=True)
    rows = uses.open_use_rows(context, current[skip : skip + USES_ON_A_PAGE])
    cursor = {"skip": str(skip + USES_ON_A_PAGE)} if len(current) > skip + USES_ON_A_PAGE else {}
    if not cursor:
        characters, rows_left = member.lineage if member else (), USES_ON_A_PAGE - len(rows)
        start = context.form.params.get("roll", "")
        found = list(
            campaign.ledger.history.spent_uses(
                public=not gm, start=start, characters=characters, words=words, limit=rows_left + 1
            )
        )
        for stored, state in found[:rows_left]:
            rows.append([*uses.use_row(context, campaign.members[stored.character].name, stored.record, state), ""])
        if len(found) > rows_left:
            cursor = {"roll": found[rows_left][0].record.id}
    return Grid([*uses.COLUMNS, ""], rows, _nothing(words, "history.noUses")), cursor


def _chart(context: PageContext, member: Member) -> list[Block]:
    ledger, sheet = context.campaign.ledger, None if member.problem else member.character().sheet
    skills = [entry.skill for actor in member.lineage for entry in ledger.history.newest_entries(actor) if entry.skill]
    names = {skill.id: ((sheet and sheet.find(skill)) or skill).name for skill in skills}
    if not names:
        return []
    chosen = context.form.choice(
        "chart", say("history.chart"), sorted(names.items(), key=lambda pair: pair[1].casefold())
    )
    entries = [
        entry
        for actor in member.lineage
        for entry in ledger.history.skill_entries(actor, chosen.value, limit=POINTS_ON_A_CHART)
    ]
    points = [
        Point(say("history.day", date=at), entry.value_after, entry.after)
        for at, entry in entries
        if entry.value_after is not None
    ]
    if start := next((entry for _, entry in entries if entry.value_before is not None), None):
        points.insert(0, Point(say("history.start"), start.value_before or 0, start.before))
    return [chosen, *([Chart(names[chosen.value], points, "steps")] if points else [])]


def _change(entry: HistoryEntry, name: str) -> Text:
    change = say("history.change", label=entry.label, before=entry.before, after=entry.after)
    return say("step.remark", name=name, remark=change) if name else change


def _undone(step: StoredStep) -> list[Block]:
    return [Badge(say("card.undone"), "warning")] if step.undone else []


def _nothing(words: str, key: str) -> Text:
    return say("history.noMatch") if words else say(key)
