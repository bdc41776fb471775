"""The advancement's fields and preview: each character's credits, and the odds of what they come to."""

import math
from collections.abc import Sequence

from skillkeeper.core.steps import NOTHING
from skillkeeper.core.text import Text, percent, say
from skillkeeper.games.forge.rules import advancement
from skillkeeper.games.forge.rules.advancement import AdvancementInputs, AdvancementProposal, PendingSkill
from skillkeeper.games.forge.rules.growth import SIDES, Rank
from skillkeeper.games.forge.rules.sheet import ForgeCharacter, ForgeSkill
from skillkeeper.games.forge.rules.wording import base_text, current_rank_text, rank_text
from skillkeeper.games.forge.views.advancement_card import card
from skillkeeper.games.forge.views.skill_list import edit_link
from skillkeeper.ui.blocks import (
    Badge,
    BeforeAfter,
    Block,
    Chart,
    Columns,
    Figure,
    Grid,
    Line,
    Link,
    Meter,
    Notice,
    Point,
    Section,
)
from skillkeeper.ui.cards import character_card, first_skills
from skillkeeper.ui.form import Form
from skillkeeper.ui.inputs import dice_input, open_choice_input, tick_input
from skillkeeper.ui.views import StepKind

LIKELY = 0.8
CHARTED = 0.999
MOST_BARS = 16
NAMED_SKILLS = 4

WITHOUT_FORMULAS = tick_input("without-formulas")
TYPING_DICE = tick_input("typed")
DICE = dice_input("*/*/dice", sides=SIDES)
CHARTED_SKILL = open_choice_input("*/chart")


def read(form: Form) -> AdvancementInputs:
    return AdvancementInputs(
        without_formulas=form.get(WITHOUT_FORMULAS),
        typing_dice=form.get(TYPING_DICE),
        dice=form.by_two_keys(DICE),
        charted=form.by_key(CHARTED_SKILL),
    )


def preview(proposal: AdvancementProposal) -> list[Block]:
    if not proposal.party:
        return []
    inputs = proposal.inputs
    blocks = [
        _formula_notice(character, pending.skill, gm=proposal.by_gm)
        for character, skills in proposal.party
        for pending in skills
        if pending.needs_formula
    ]
    if blocks and proposal.by_gm:
        hint = say("forge.advance.goOnHint")
        blocks.append(WITHOUT_FORMULAS.field(say("forge.advance.goOn"), bool(inputs.without_formulas), hint=hint))
    working: list[Block] = [_character_section(character, skills, proposal) for character, skills in proposal.party]
    if proposal.takes_typed_dice:
        hint = say("forge.advance.typeHint")
        working.insert(0, TYPING_DICE.field(say("forge.advance.type"), bool(inputs.typing_dice), hint=hint))
    title = say("forge.advance.workingAndDice" if proposal.takes_typed_dice else "forge.advance.working")
    cards = [_glance(character, skills) for character, skills in proposal.party]
    return [
        *blocks,
        Line(say("forge.advance.likelyHint"), "muted"),
        Columns(cards),
        Section(title, working, folded=not inputs.typing_dice),
    ]


def _glance(character: ForgeCharacter, skills: Sequence[PendingSkill]) -> Block:
    credits = sum(pending.credits for pending in skills)
    chances = {one.skill.id: one.spread.chance_above(one.skill.level) for one in skills}
    ranked = sorted(skills, key=lambda pending: (-round(chances[pending.skill.id], 2), -pending.credits))
    named, rest = first_skills(ranked, NAMED_SKILLS)
    blocks: list[Block] = [Figure(str(credits), say("forge.figure.credits", count=credits))]
    for pending in named:
        skill, odds, chance = pending.skill, pending.spread, chances[pending.skill.id]
        low, high = odds.middle(LIKELY)
        level = say("forge.advance.levelOdds", chance=percent(chance), level=skill.level + 1) if chance >= 0.005 else ""
        likely = _range_text(skill, odds.ranks[low], odds.ranks[high])
        blocks.append(BeforeAfter(skill.name, base_text(skill.rank.base), likely, remark=level))
    blocks += (Line(text, "muted") for text in rest)
    return character_card(character.id, character.name, blocks if skills else [*blocks, say("forge.advance.nothing")])


def _formula_notice(character: ForgeCharacter, skill: ForgeSkill, *, gm: bool) -> Block:
    text = say("forge.advance.lacks", name=character.name, skill=skill.name, cause=skill.formula_problem)
    if not gm:
        return Notice(text, "warning", [say("forge.advance.waits")])
    scores = Link(say("forge.enter.title"), "step", {"kind": "enter", "character": character.id})
    formula = edit_link(say("forge.advance.giveFormula"), skill.listed)
    return Notice(text, "warning", [formula, scores] if skill.listed.base_formula else [formula])


def _dice_field(character: ForgeCharacter, pending: PendingSkill, *, gm: bool) -> Block:
    label = say("forge.advance.diceFor", name=character.name, skill=pending.skill.name)
    error = pending.surplus_dice if gm else ""
    return DICE.field(label, tuple(pending.typed_dice), character.id, pending.skill.id, error=error, in_grid=True)


def _character_section(
    character: ForgeCharacter, skills: Sequence[PendingSkill], proposal: AdvancementProposal
) -> Section:
    inputs = proposal.inputs
    columns: list[Text] = [say(f"forge.column.{name}") for name in ("skill", "now", "credits", "likely", "levelChance")]
    rows = []
    for pending in skills:
        skill, odds = pending.skill, pending.spread
        level_chance = odds.chance_above(skill.level) if skill.leveled else 0.0
        low, high = odds.middle(LIKELY)
        row: list[Block] = [
            skill.name,
            current_rank_text(skill),
            str(pending.credits),
            _range_text(skill, odds.ranks[low], odds.ranks[high]),
            Meter(level_chance, 1, percent(level_chance), "good") if level_chance else NOTHING,
        ]
        rows.append([*row, _dice_field(character, pending, gm=proposal.by_gm)] if inputs.typing_dice else row)
    if inputs.typing_dice:
        columns.append(say("forge.column.dice"))

    blocks: list[Block] = [
        Grid(columns, rows, say("forge.advance.nothing")),
        *_chart_of_one(character, skills, inputs.charted.get(character.id)),
    ]
    aside: list[Block] = [Badge(say("forge.credits", count=sum(pending.credits for pending in skills)))]
    return Section(character.name, blocks, aside, folded=None if len(proposal.party) == 1 else not inputs.typing_dice)


def _range_text(skill: ForgeSkill, low: Rank, high: Rank) -> Text:
    """Names a level only where it is a new one."""
    lowest = rank_text(low.level > skill.level, low)
    if low == high:
        return lowest
    if high.level == skill.level:
        return f"{low.base}–{high.base}%"
    return say("forge.advance.range", low=lowest, high=rank_text(high.level > low.level, high))


def _chart_of_one(character: ForgeCharacter, skills: Sequence[PendingSkill], chosen: str | None) -> list[Block]:
    if not skills:
        return []
    chosen = chosen or max(skills, key=lambda pending: pending.credits).skill.id
    offered = [(skill.id, skill.name) for skill in character.sheet.skills if skill.ladder is not None]
    chart = next((_chart(pending) for pending in skills if pending.skill.id == chosen), say("forge.advance.noCredits"))
    return [CHARTED_SKILL.field(say("forge.advance.chartFor"), chosen, character.id, options=offered), chart]


def _chart(pending: PendingSkill) -> Chart:
    skill, odds = pending.skill, pending.spread
    first, last = odds.middle(CHARTED)
    width = math.ceil((last - first + 1) / MOST_BARS)
    points = []
    for start in range(first, last + 1, width):
        ranks, chance = odds.ranks[start : start + width], sum(odds.chances[start : start + width])
        label = f"{ranks[0].base}–{ranks[-1].base}" if len(ranks) > 1 else str(ranks[0].base)
        points.append(Point(label, chance, percent(chance), marked=ranks[0].level > skill.level))
    title = say("forge.advance.chart", skill=skill.name, count=pending.credits)
    return Chart(say("forge.advance.chartMarked", title=title) if points[-1].marked else title, points)


ADVANCE = StepKind(
    "advance",
    say("forge.advance.title"),
    say("forge.advance.commit"),
    AdvancementInputs,
    read,
    advancement.propose,
    advancement.resolve,
    preview,
    card,
    scope="party",
    consumes=True,
    players="when_opened",
    players_inputs=("typing_dice", "dice", "charted"),
    sits_out=advancement.sits_out,
)
