"""Listing uses, ruling on one, and adding one that was never rolled."""

from collections.abc import Sequence
from typing import Literal, get_args

from skillkeeper.campaign.assessment import AssessedUse
from skillkeeper.campaign.commands.uses import HIGHEST_TARGET, LOWEST_TARGET, AddUse, RuleOnUse, VoidUses, ruling_digest
from skillkeeper.campaign.rulings import is_ignored, shown_correction
from skillkeeper.core.documents import new_id
from skillkeeper.core.frozen import replace
from skillkeeper.core.play import SUCCESSES, RollOutcome
from skillkeeper.core.text import Text, say
from skillkeeper.ledger.records import RollRecord, SpentUse
from skillkeeper.pages import tabs
from skillkeeper.pages.asking import mark_link
from skillkeeper.pages.context import PageContext
from skillkeeper.pages.skill_choice import skill_choice
from skillkeeper.ui.blocks import Badge, Block, Button, Field, Line, Link, Notice, Row, Tone, View, button, save_button
from skillkeeper.ui.inputs import optional_number_input

COLUMNS = [
    say("column.when"),
    say("column.character"),
    say("column.skill"),
    say("column.result"),
    say("column.verdict"),
]
OUTCOMES: list[tuple[RollOutcome, Text]] = [(outcome, say(f"outcome.{outcome}")) for outcome in get_args(RollOutcome)]


def use_row(context: PageContext, name: str, roll: RollRecord, state: SpentUse) -> list[Block]:
    tone: Tone = "strong" if state.outcome in SUCCESSES else "plain"
    outcome: list[Block] = [Badge(say(f"outcome.{state.outcome}"), tone)] if state.outcome else []
    tags = [Badge(tag.label) for tag in context.campaign.game.rules.tags if tag.id in state.tags]
    secret = [Badge(say("use.secret"))] if roll.secret else []
    verdict = Line(state.reason, "plain" if state.counts else "muted")
    return [
        Line(say("use.when", when=roll.rolled_at, by=roll.by), "muted"),
        name,
        state.skill,
        Row([*outcome, *secret, *tags, Line(state.detail, "muted")]),
        Row([verdict, Line(state.note, "muted")]) if state.note and context.user.gm else verdict,
    ]


def open_use_rows(context: PageContext, uses: Sequence[AssessedUse]) -> list[list[Block]]:
    rows = []
    for use in uses:
        member, state = context.campaign.members[use.character], use.as_spent()
        controls: list[Block] = []
        if context.user.gm:
            controls = [void_button(use, use.id), Link(say("ruling.more"), "use", {"message": use.id})]
        else:
            state = replace(state, reason=use.reason_for_players)
            if use.use and (link := mark_link(context.campaign, member)):
                controls = [replace(link, params=link.params | {"message": use.id})]
        rows.append([*use_row(context, member.name, use.rolls[0], state), Row(controls)])
    return rows


def use_page(context: PageContext) -> View:
    campaign, form = context.campaign, context.form
    message = form.params.get("message", "")
    use = campaign.required_use(message)
    member = campaign.members[use.character]
    as_rolled = say("ruling.choose" if use.rolls[0].damaged else "ruling.asRolled")
    skill_field, skill = skill_choice(
        form, "skill", say("column.skill"), member, use.ruling.skill, none=as_rolled, in_grid=False
    )
    outcomes = _outcome_fields(context, use)
    target = None
    if campaign.game.adapter.takes_target and use.rolls[0].revision and not use.rolls[0].damaged:
        label, hint = say("ruling.target"), say("ruling.targetHint")
        target = form.field(
            optional_number_input("target", low=LOWEST_TARGET, high=HIGHEST_TARGET), label, use.ruling.target, hint=hint
        )
    tags = _tag_ticks(context, use.ruling.tags)
    void = form.tick("void", say("ruling.voidHelp"), use.set_aside)
    note = form.text("note", say("ruling.note"), use.ruling.note)
    unknown = use.attempt.outcome is None or use.rolls[0].damaged
    if skill and unknown and campaign.game.rules.needs_outcome and not (outcomes[use.id].value or void.value):
        form.reject(outcomes[use.id], say("ruling.outcomeNeeded"))

    save = RuleOnUse(
        use=message,
        expects=ruling_digest(use),
        skill=skill,
        target=target.value if target else None,
        outcomes={roll_id: field.value for roll_id, field in outcomes.items() if field.value},
        tags=tuple(tag for tag, tick in tags.items() if tick.value),
        void=use.ruling.void if void.value == use.set_aside else void.value,
        note=note.value,
    )
    facts = Row(use_row(context, member.name, use.rolls[0], use.as_spent())[1:4])
    return tabs.task_view(
        tabs.titled(member, say("ruling.title")),
        [
            Notice(use.reason, "plain", [facts]),
            skill_field,
            *([target] if target else []),
            *outcomes.values(),
            *tags.values(),
            void,
            note,
        ],
        [Link(say("cancel"), "party"), save_button(save, then=tabs.to_party())],
    )


def _outcome_fields(context: PageContext, use: AssessedUse) -> dict[str, Field[RollOutcome | Literal[""]]]:
    """By roll id. Dice that two messages share get one field, unless the GM has corrected both."""
    fields: dict[str, Field[RollOutcome | Literal[""]]] = {}
    attempts = context.campaign.game.adapter.judged_together(use.attempts)
    for index, (roll, attempt) in enumerate(zip(use.rolls, attempts, strict=True)):
        correction = shown_correction(roll)
        if index and not correction and (is_ignored(roll) or any(attempt is other for other in attempts[:index])):
            continue
        label = say("column.result")
        if len(use.rolls) > 1:
            label = say("ruling.rerollResult" if index else "ruling.firstResult", detail=attempt.detail)
        none = say("ruling.choose" if roll.damaged else "ruling.asRolled")
        options: list[tuple[RollOutcome | Literal[""], Text]] = [("", none), *OUTCOMES]
        name = f"outcome/{roll.id}" if index else "outcome"
        if attempt.shown_roll:  # What was chosen for one roll of a card must not pass to its reroll.
            name += f"/{attempt.shown_roll}"
        fields[roll.id] = context.form.choice(name, label, options, correction)
    return fields


def add_use_page(context: PageContext) -> View:
    campaign, form = context.campaign, context.form
    party = {member.id: member for member in campaign.party() if not member.problem}
    view = tabs.task_view(say("addUse.title"), [Notice(say("party.empty"))], [Link(say("cancel"), "party")])
    if not party:
        return view
    who = form.choice("character", say("column.character"), [(key, member.name) for key, member in party.items()])
    member = party[who.value]
    skill_field, skill = skill_choice(
        form, f"skill/{member.id}", say("column.skill"), member, None, none=say("addUse.choose"), in_grid=False
    )
    outcome = form.choice("outcome", say("column.result"), OUTCOMES, "success")
    tags = _tag_ticks(context, ())
    secret = form.tick("secret", say("addUse.secret"))
    chosen = tuple(tag for tag, tick in tags.items() if tick.value)
    add = AddUse(
        character=member.id,
        id=new_id(),
        skill=skill.id if skill else "",
        outcome=outcome.value,
        tags=chosen,
        secret=secret.value,
    )
    view.blocks = [Line(say("addUse.help"), "muted"), who, skill_field, outcome, *tags.values(), secret]
    view.footer = [
        Link(say("cancel"), "party"),
        save_button(add, name="add", label=say("addUse.add"), then=tabs.to_party()),
    ]
    return view


def _tag_ticks(context: PageContext, current: Sequence[str]) -> dict[str, Field[bool]]:
    return {
        tag.id: context.form.tick(f"tag/{tag.id}", tag.label, tag.id in current, hint=tag.hint)
        for tag in context.campaign.game.rules.tags
    }


def void_button(use: AssessedUse, through: str) -> Button:
    """`through` is the id of the roll that it is shown beside."""
    void = not use.set_aside
    label = say("ruling.void" if void else "ruling.count")
    toggle = button(f"{'void' if void else 'count'}/{use.id}", label, VoidUses(uses=(through,), void=void))
    return replace(toggle, slot=f"void/{use.id}")
