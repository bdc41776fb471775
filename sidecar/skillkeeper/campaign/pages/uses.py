"""Listing uses, ruling on one, and adding one that was never rolled."""

from collections.abc import Sequence
from functools import partial
from typing import get_args

from skillkeeper.campaign import rulings
from skillkeeper.campaign.assessment import Assessed
from skillkeeper.campaign.pages import tabs
from skillkeeper.campaign.pages.questions import skill_choice
from skillkeeper.campaign.pages.visit import Visit
from skillkeeper.campaign.steps import spent
from skillkeeper.errors import Refusal
from skillkeeper.ledger.records import RollRecord, Ruling, Spent
from skillkeeper.rules.play import SUCCESSES, Outcome
from skillkeeper.screens.blocks import Badge, Block, Button, Field, Line, Link, Notice, Row, Tone, View
from skillkeeper.screens.form import Done
from skillkeeper.systems.documents import new_id
from skillkeeper.text import Text, say

COLUMNS = [
    say("column.when"),
    say("column.character"),
    say("column.skill"),
    say("column.result"),
    say("column.verdict"),
]
OUTCOMES: list[tuple[Outcome, Text]] = [(outcome, say(f"outcome.{outcome}")) for outcome in get_args(Outcome)]


def use_row(visit: Visit, name: str, roll: RollRecord, state: Spent) -> list[Block]:
    tone: Tone = "good" if state.outcome in SUCCESSES else "bad"
    outcome: list[Block] = [Badge(say(f"outcome.{state.outcome}"), tone)] if state.outcome else []
    tags = [Badge(tag.label) for tag in visit.campaign.rules.tags if tag.id in state.tags]
    secret = [Badge(say("use.secret"), "warning")] if roll.secret else []
    return [
        Line(say("use.when", when=roll.rolled_at, by=roll.by), "muted"),
        name,
        state.skill,
        Row([*outcome, *secret, *tags, Line(state.detail, "muted")]),
        Line(state.reason, "plain" if state.counts else "muted"),
    ]


def open_use_rows(visit: Visit, uses: Sequence[Assessed]) -> list[list[Block]]:
    rows = []
    for use in uses:
        controls: list[Block] = []
        if visit.user.gm:
            controls = [_void_button(visit, use), Link(say("ruling.more"), "use", {"message": use.id})]
        name = visit.campaign.members[use.character].name
        rows.append([*use_row(visit, name, use.rolls[0], spent(use)), Row(controls)])
    return rows


def strips(visit: Visit, message_ids: Sequence[str]) -> dict[str, list[Block]]:
    """What the GM sees under these rolls' chat cards, and under those of their rerolls and first rolls."""
    drawn: dict[str, list[Block]] = {}
    for message_id in message_ids:
        use = _open_use(visit, message_id)
        blocks = _strip(visit, message_id, use)
        drawn |= dict.fromkeys([roll.id for roll in use.rolls] if use else [message_id], blocks)
    return drawn


def _strip(visit: Visit, message_id: str, use: Assessed | None) -> list[Block]:
    stored = visit.campaign.ledger.roll(message_id)
    if stored and stored.spent:
        return [Line(stored.spent.reason, "muted")]
    if use is None:
        return []
    verdict = Line(use.reason, "warning" if use.question else "good" if use.use else "muted")
    if use.question:
        return [verdict, Link(say("use.answer"), "party")]
    if use.skill is None:
        return [verdict]
    tags = [] if use.set_aside else _tag_buttons(visit, use)
    more = Link(say("ruling.more"), "use", {"message": use.id})
    return [Row([verdict, Line(use.attempt.detail, "muted")]), Row([*tags, _void_button(visit, use), more])]


def card_page(visit: Visit) -> View:
    """Where the buttons of a strip, and of a card's context menu, are pressed."""
    use = _required_use(visit)
    return View("", [*_tag_buttons(visit, use), *(_void_button(visit, use, void) for void in (True, False))])


def use_page(visit: Visit) -> View:
    campaign, form, use = visit.campaign, visit.form, _required_use(visit)
    member = campaign.members[use.character]
    as_rolled = say("ruling.asRolled")
    skill_field, skill = skill_choice(
        form, "skill", say("column.skill"), member, use.ruling.skill, none=as_rolled, bare=False
    )
    outcomes = {roll.id: _outcome_field(visit, use, roll) for roll in use.rolls}
    target = None
    if campaign.adapter.takes_target and use.rolls[0].revision and not use.rolls[0].damaged:
        label, hint = say("ruling.target"), say("ruling.targetHint")
        target = form.optional_number("target", label, use.ruling.target, low=-99, high=999, hint=hint)
    tags = _tag_ticks(visit, use.ruling.tags)
    void = form.tick("void", say("ruling.voidHelp"), use.set_aside)

    def save() -> Done:
        chosen = tuple(tag for tag, tick in tags.items() if tick.value)
        voided = use.ruling.void if void.value == use.set_aside else void.value
        rulings.rule(campaign, [use], skill=skill, tags=chosen, void=voided, target=target and target.value)
        for roll_id, outcome in outcomes.items():
            rulings.rule_on_roll(campaign, use, roll_id, outcome=outcome.value or None)
        return Done(then=tabs.to_party())

    facts = Row(use_row(visit, member.name, use.rolls[0], spent(use))[1:4])
    return View(
        tabs.titled(member, say("ruling.title")),
        [
            Notice(use.reason, "plain", [facts]),
            skill_field,
            *([target] if target else []),
            *outcomes.values(),
            *tags.values(),
            void,
        ],
        tabs.party_tabs(campaign),
        [Link(say("cancel"), "party"), form.button("save", say("save"), save, tone="strong")],
    )


def _outcome_field(visit: Visit, use: Assessed, roll: RollRecord) -> Field[str]:
    label = say("column.result")
    if len(use.rolls) > 1 and roll.attempt:
        label = say("ruling.firstResult" if roll.id == use.id else "ruling.rerollResult", detail=roll.attempt.detail)
    options: list[tuple[str, Text]] = [("", say("ruling.asRolled")), *OUTCOMES]
    name = "outcome" if roll.id == use.id else f"outcome/{roll.id}"
    return visit.form.choice(name, label, options, roll.ruling.outcome if roll.ruling else None)


def add_use_page(visit: Visit) -> View:
    campaign, form = visit.campaign, visit.form
    party = {member.id: member for member in campaign.party() if member.bare}
    view = View(say("addUse.title"), [Notice(say("party.empty"))], tabs.party_tabs(campaign))
    if not party:
        return view
    who = form.choice("character", say("column.character"), [(each.id, each.name) for each in party.values()])
    member = party[who.value]
    skill_field, skill = skill_choice(
        form, f"skill/{member.id}", say("column.skill"), member, None, none=say("addUse.choose"), bare=False
    )
    if named := form.params.get("skill"):  # From the macro API, which knows skills by name.
        usable = member.character(()).sheet.usable
        skill = next((each.ref for each in usable if each.name.casefold() == named.casefold()), None)
    outcome = form.choice("outcome", say("column.result"), OUTCOMES, "success")
    tags = _tag_ticks(visit, ())
    secret = form.tick("secret", say("addUse.secret"))

    def add() -> Done:
        if skill is None:
            raise Refusal(say("addUse.unknown", name=member.name, skill=named) if named else say("addUse.choose"))
        ruling = Ruling(outcome=outcome.value, tags=tuple(tag for tag, tick in tags.items() if tick.value))
        at = campaign.latest(visit.moment.now) + 1
        use_id = form.params.get("id", "")[:64] or new_id()
        rulings.add_use(campaign, member, use_id, skill, ruling, at=at, by=visit.user.name, secret=secret.value)
        return Done(say("addUse.done", name=member.name, skill=skill.name), then=tabs.to_party())

    view.blocks = [Line(say("addUse.help"), "muted"), who, skill_field, outcome, *tags.values(), secret]
    view.footer = [Link(say("cancel"), "party"), form.button("add", say("addUse.add"), add, tone="strong")]
    return view


def _open_use(visit: Visit, message_id: str) -> Assessed | None:
    stored = visit.campaign.ledger.roll(message_id)
    uses = visit.campaign.members[stored.character].uses() if stored and stored.step is None else []
    return next((use for use in reversed(uses) if any(roll.id == message_id for roll in use.rolls)), None)


def _required_use(visit: Visit) -> Assessed:
    message_id = visit.form.params.get("message", "")
    if use := _open_use(visit, message_id):
        return use
    stored = visit.campaign.ledger.roll(message_id)
    raise Refusal(say("ruling.consumed" if stored and stored.record.attempt else "ruling.noUse"))


def _tag_ticks(visit: Visit, current: Sequence[str]) -> dict[str, Field[bool]]:
    return {tag.id: visit.form.tick(f"tag/{tag.id}", tag.label, tag.id in current) for tag in visit.campaign.rules.tags}


def _tag_buttons(visit: Visit, use: Assessed) -> list[Button]:
    buttons = []
    for tag in visit.campaign.rules.tags:
        on = tag.id in use.ruling.tags
        if tag.outcomes and use.outcome not in tag.outcomes and not on:
            continue
        toggle = partial(rulings.rule, visit.campaign, [use], tags=tuple(sorted({*use.ruling.tags} ^ {tag.id})))
        buttons.append(visit.form.button(f"{'untag' if on else 'tag'}/{tag.id}", tag.label, toggle, pressed=on))
    return buttons


def _void_button(visit: Visit, use: Assessed, void: bool | None = None) -> Button:
    void = not use.set_aside if void is None else void
    form = visit.form
    # On a page about one message the name needs no id, and a card's context menu can know it in advance.
    name = ("void" if void else "count") + ("" if "message" in form.params else f"/{use.id}")
    action = partial(rulings.rule, visit.campaign, [use], void=void)
    return form.button(name, say("ruling.void" if void else "ruling.count"), action)
