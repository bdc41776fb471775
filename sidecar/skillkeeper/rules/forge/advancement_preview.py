"""One character's part of the advancement preview: credits, and the odds of what they come to."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from skillkeeper.rules.forge.growth import Ladder, Rank
from skillkeeper.rules.forge.odds import Spread, spread
from skillkeeper.rules.forge.sheet import ForgeCharacter, ForgeSkill
from skillkeeper.rules.forge.wording import NOTHING, rank_text, standing_text
from skillkeeper.screens.blocks import Badge, Block, Chart, Grid, Meter, Point, Section
from skillkeeper.screens.form import Form
from skillkeeper.text import Text, percent, say

LIKELY = 0.8
CHARTED = 0.999
MOST_BARS = 16


class Pending(NamedTuple):
    skill: ForgeSkill
    ladder: Ladder
    credits: int

    @property
    def spread(self) -> Spread:
        return spread(self.ladder, self.skill.rank, self.credits)


def preview_for(
    character: ForgeCharacter, pending: Sequence[Pending], dice_fields: Mapping[str, Block], form: Form, *, alone: bool
) -> Section:
    columns: list[Text] = [say(f"forge.column.{name}") for name in ("skill", "now", "credits", "likely", "levelChance")]
    rows = []
    best_chance, best_name = 0.0, ""
    for each in pending:
        skill, odds = each.skill, each.spread
        level_chance = odds.chance_above(skill.level) if skill.leveled else 0.0
        if level_chance > best_chance:
            best_chance, best_name = level_chance, skill.name
        low, high = odds.middle(LIKELY)
        row: list[Block] = [
            skill.name,
            standing_text(skill),
            str(each.credits),
            _range_text(skill, odds.ranks[low], odds.ranks[high]),
            Meter(level_chance, 1, percent(level_chance), "good") if level_chance else NOTHING,
        ]
        rows.append([*row, dice_fields[skill.id]] if dice_fields else row)
    if dice_fields:
        columns.append(say("forge.column.dice"))

    blocks: list[Block] = [Grid(columns, rows, say("forge.advance.nothing")), *_chart_of_one(character, pending, form)]
    aside: list[Block] = [Badge(say("forge.credits", count=sum(each.credits for each in pending)))]
    if best_chance >= 0.005:
        aside.append(Badge(say("forge.advance.bestChance", skill=best_name, chance=percent(best_chance)), "good"))
    return Section(character.name, blocks, aside, folded=None if alone else True)


def _range_text(skill: ForgeSkill, low: Rank, high: Rank) -> Text:
    """Names a level only where it is a new one."""
    lowest = rank_text(low.level > skill.level, low)
    if low == high:
        return lowest
    return say("forge.advance.range", low=lowest, high=rank_text(high.level > low.level, high))


def _chart_of_one(character: ForgeCharacter, pending: Sequence[Pending], form: Form) -> list[Block]:
    # The choice is among all skills that can have credits, so that it reads the same on a player's true count.
    offered = [(skill.id, skill.name) for skill in character.sheet.skills if skill.ladder is not None]
    if not offered:
        return []
    busiest = max(pending, key=lambda each: each.credits).skill.id if pending else None
    chosen = form.choice(f"{character.id}/chart", say("forge.advance.chartFor"), offered, busiest)
    chart = next((_chart(each) for each in pending if each.skill.id == chosen.value), say("forge.advance.noCredits"))
    return [chosen, chart] if pending else []


def _chart(pending: Pending) -> Chart:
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
