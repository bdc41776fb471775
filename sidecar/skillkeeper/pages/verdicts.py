"""What the GM sees under a roll's chat card: its line, and the rulings that take one click."""

from collections.abc import Container, Sequence
from dataclasses import dataclass

from skillkeeper.campaign.assessment import AssessedUse
from skillkeeper.campaign.campaign import Campaign
from skillkeeper.campaign.commands.requests import AcceptRequest
from skillkeeper.campaign.commands.uses import IgnoreReroll, TagUse
from skillkeeper.campaign.member import Member
from skillkeeper.campaign.requests import waiting_requests
from skillkeeper.campaign.roll_lines import RollLine, spent_line
from skillkeeper.campaign.rulings import is_ignored
from skillkeeper.core.frozen import replace
from skillkeeper.core.text import say
from skillkeeper.ledger.records import RollRecord
from skillkeeper.pages.uses import void_button
from skillkeeper.ui.blocks import Block, Button, Line, Link, Row, button


@dataclass(frozen=True)
class RollVerdict:
    line: RollLine
    waiting: Sequence[Block] = ()  # What needs the GM, and so is always in sight.
    # Out of sight until the GM turns to the line. None where there are some, which have yet to be asked for.
    controls: Sequence[Block] | None = ()


def roll_verdicts(
    campaign: Campaign, message_ids: Sequence[str], with_controls: Container[str] = ()
) -> dict[str, RollVerdict]:
    verdicts: dict[str, RollVerdict] = {}
    for message_id in message_ids:
        if use := campaign.open_use(message_id):
            verdict = verdicts[message_id] = open_verdict(campaign.members[use.character], use)
            if message_id in with_controls and verdict.controls is None:
                roll = next(roll for roll in use.rolls if roll.id == message_id)
                verdicts[message_id] = replace(verdict, controls=_controls(campaign, use, roll))
        elif (stored := campaign.ledger.roll(message_id)) and stored.spent:
            verdicts[message_id] = RollVerdict(spent_line(campaign.game, stored.spent))
    return verdicts


def open_verdict(member: Member, use: AssessedUse) -> RollVerdict:
    line = member.open_uses().line(use)
    if use.question:
        return RollVerdict(line, [Row([Link(say("use.answer"), "party", {"roll": use.id})])])
    return RollVerdict(line, _marks_asked_for(member, use), None) if use.skill else RollVerdict(line)


def _controls(campaign: Campaign, use: AssessedUse, roll: RollRecord) -> list[Block]:
    rulings: list[Block] = [void_button(use, roll.id)]
    if roll.id != use.id and roll.attempt and roll.attempt.reroll and not use.set_aside:
        ignored = is_ignored(roll)
        toggle = button("ignore-reroll", say("ruling.ignoreReroll"), IgnoreReroll(reroll=roll.id, ignored=not ignored))
        rulings.append(replace(toggle, pressed=ignored))
    detail = say("ruling.stands", detail=use.attempt.detail) if len(use.rolls) > 1 else use.attempt.detail
    return [
        Line(use.ruling.note, "muted"),
        Row([] if use.set_aside else _tag_buttons(campaign, use, roll)),
        Row([Line(detail, "muted"), *rulings, Link(say("ruling.more"), "use", {"message": roll.id})]),
    ]


def _marks_asked_for(member: Member, use: AssessedUse) -> list[Block]:
    return [
        Row([Line(say("request.from", by=request.by, summary=request.summary), "warning"), accept])
        for request in waiting_requests(member)
        if request.mark and any(roll.id == request.mark.use for roll in use.rolls)
        for command in [AcceptRequest(character=use.character, request=request.id)]
        for accept in [button(f"approve/{request.id}", say("request.approve"), command, tone="strong")]
    ]


def _tag_buttons(campaign: Campaign, use: AssessedUse, roll: RollRecord) -> list[Button]:
    buttons = []
    for tag in campaign.game.rules.tags:
        on = tag.id in use.ruling.tags
        if on or tag.is_offered_for(use.outcome):
            toggle = button(f"tag/{tag.id}", tag.label, TagUse(use=roll.id, tag=tag.id, on=not on))
            buttons.append(replace(toggle, pressed=on, hint=tag.hint))
    return buttons
