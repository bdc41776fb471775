"""The advancement step: every credit is one d100."""

from collections.abc import Mapping, Sequence

from skillkeeper import limits
from skillkeeper.rules.forge.advancement_card import card_for
from skillkeeper.rules.forge.advancement_preview import Pending, preview_for
from skillkeeper.rules.forge.growth import SIDES, TOP_BASE, Advance, advance
from skillkeeper.rules.forge.list_pages import edit_link
from skillkeeper.rules.forge.sheet import Balance, ForgeCharacter, ForgeTable, credits_of
from skillkeeper.rules.forge.wording import rank_mark
from skillkeeper.rules.steps import Dice, Plan, Procedure, Resolution, Result
from skillkeeper.screens.blocks import Block, Field, Link, Notice
from skillkeeper.screens.form import Form
from skillkeeper.text import Text, say

TypedDice = Mapping[str, Field[tuple[int, ...]]]  # By skill id.


def _pending(character: ForgeCharacter) -> list[Pending]:
    credits = credits_of(character)
    return [
        Pending(skill, skill.ladder, credits[skill.id])
        for skill in character.sheet.skills
        if skill.ladder is not None and (credits[skill.id] or skill.level_due)
    ]


def _sits_out(character: ForgeCharacter) -> Text:
    return "" if _pending(character) else say("forge.advance.noCredits")


def _plan(table: ForgeTable, form: Form) -> Plan:
    """A player's preview is drawn from a provisional count, and their commit runs on the true one.

    So nothing that a player types is checked against the count, and nothing short of the stated limit refuses them.
    """
    party = [(character, _pending(character)) for character in table.characters]
    for character, pending in party:
        if sum(each.credits for each in pending) > limits.CREDITS_PER_STEP:
            too_many = say("forge.tooManyCredits", name=character.name, most=limits.CREDITS_PER_STEP)
            return Plan([], lambda dice: Resolution([], []), refusal=too_many)

    blocks: list[Block] = [notice for entry in party for notice in _formula_notices(*entry, gm=table.gm)]
    refusal: Text = ""
    if blocks and table.gm:
        go_on = form.tick("without-formulas", say("forge.advance.goOn"), hint=say("forge.advance.goOnHint"))
        blocks.append(go_on)
        refusal = "" if go_on.value else say("forge.advance.needsFormula")

    typing = form.tick("typed", say("forge.advance.type"), hint=say("forge.advance.typeHint"))
    blocks.append(typing)
    typed: dict[str, TypedDice] = {}
    for character, pending in party:
        typed[character.id] = _dice_fields(character, form, gm=table.gm) if typing.value else {}
        blocks.append(preview_for(character, pending, typed[character.id], form, alone=len(party) == 1))

    def resolve(dice: Dice) -> Resolution:
        results: list[Result] = []
        card: list[Block] = []
        for character, pending in party:
            faces = {skill_id: field.value for skill_id, field in typed[character.id].items()}
            advances = [(each.skill, _roll(each, faces.get(each.skill.id, ()), dice)) for each in pending]
            moved = [(skill, made.after) for skill, made in advances if made.after != made.before]
            results.append(
                Result(
                    character.id,
                    Balance(credits={skill.id: made.kept for skill, made in advances if made.kept}),
                    [skill.moved_to(after) for skill, after in moved],
                    [rank_mark(skill, after) for skill, after in moved],
                )
            )
            card += card_for(character.name, advances, faces, alone=len(party) == 1)
        return Resolution(results, card)

    total = sum(each.credits for _, pending in party for each in pending)
    return Plan(blocks, resolve, refusal, say("forge.credits", count=total))


def _roll(pending: Pending, typed: Sequence[int], dice: Dice) -> Advance:
    faces = iter(typed)
    return advance(pending.ladder, pending.skill.rank, pending.credits, lambda: dice.roll(SIDES, next(faces, None)))


def _dice_fields(character: ForgeCharacter, form: Form, *, gm: bool) -> TypedDice:
    """For every skill, shown or not, so that whether a field is read says nothing of its credits."""
    fields = {}
    credits = credits_of(character)
    for skill in character.sheet.skills:
        label = say("forge.advance.diceFor", name=character.name, skill=skill.name)
        field = fields[skill.id] = form.dice(f"{character.id}/{skill.id}/dice", label, sides=SIDES, bare=True)
        if gm and len(field.value) > credits[skill.id]:
            form.reject(field, say("forge.advance.tooManyDice", typed=len(field.value), count=credits[skill.id]))
    return fields


def _formula_notices(character: ForgeCharacter, pending: Sequence[Pending], *, gm: bool) -> list[Block]:
    """One for each skill that could reach a level whose base cannot be worked out."""
    notices: list[Block] = []
    for skill, ladder, credits in pending:
        in_reach = skill.can_rise and skill.rank.base + credits * ladder.gain >= TOP_BASE
        if skill.lacks and in_reach and skill.level < ladder.max_level:
            text = say("forge.advance.lacks", name=character.name, skill=skill.name, cause=skill.lacks)
            if gm:
                scores = Link(say("forge.enter.title"), "step", {"kind": "enter", "character": character.id})
                formula = edit_link(say("forge.advance.giveFormula"), skill.listed)
                notices.append(Notice(text, "warning", [formula, scores] if skill.listed.base_formula else [formula]))
            else:
                notices.append(Notice(text, "warning", [say("forge.advance.waits")]))
    return notices


ADVANCE: Procedure[ForgeTable] = Procedure(
    "advance",
    say("forge.advance.title"),
    say("forge.advance.commit"),
    _plan,
    scope="party",
    consumes=True,
    players="when_opened",
    sits_out=_sits_out,
)
