"""The skill sheet. Its rolls are made in the browser, so they work with no sidecar and no GM."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, partial
from typing import TypedDict

from skillkeeper.core.frozen import JsonObject
from skillkeeper.core.steps import NOTHING
from skillkeeper.core.tally import Totals
from skillkeeper.core.text import Text, percent, say, sentences
from skillkeeper.games.forge.rules.growth import HIGHEST_LEVEL, TOP_BASE
from skillkeeper.games.forge.rules.odds import gain_chance
from skillkeeper.games.forge.rules.records import Kind
from skillkeeper.games.forge.rules.rule_set import credits_needed, is_close
from skillkeeper.games.forge.rules.sheet import Context, ForgeCharacter, ForgeSkill, credits_held
from skillkeeper.games.forge.rules.wording import bonus_text, end_text, score_text
from skillkeeper.games.forge.views.parts import described, slots_block
from skillkeeper.ui.blocks import (
    Badge,
    Block,
    BrowserAction,
    Figure,
    Footer,
    Grid,
    Line,
    Meter,
    Notice,
    Row,
    Section,
    Stack,
)
from skillkeeper.ui.cards import some_badges
from skillkeeper.ui.progress import ProgressSummary, ProgressView

NAMED_IN_A_HEADLINE = 3
_COLUMNS = [say(f"forge.column.{name}") for name in ("skill", "base", "credits", "use")]
_NO_SKILLS = say("forge.sheet.empty")
_Cells = tuple[Block, Block, Block]  # Those of a skill's row that credits do not change.


class SkillProgress(TypedDict):
    id: str
    name: str
    kind: Kind
    level: int | None
    base: int | None
    chanceBonus: int
    canRise: bool
    declared: bool
    credits: int


@dataclass
class _Holding:
    """A skill with its credits."""

    skill: ForgeSkill
    credits: int
    cells: Callable[[], _Cells]

    @cached_property
    def close(self) -> bool:
        return is_close(self.skill, self.credits)

    @cached_property
    def row(self) -> list[Block]:
        name, base, buttons = self.cells()
        held = Badge(str(self.credits), "good") if self.credits else "0" if self.skill.can_rise else NOTHING
        return [name, base, held, buttons]

    @cached_property
    def figures(self) -> SkillProgress:
        skill = self.skill
        return SkillProgress(
            id=skill.id,
            name=skill.name,
            kind=skill.listed.kind,
            level=skill.level if skill.leveled else None,
            base=skill.base,
            chanceBonus=skill.chance_bonus,
            canRise=skill.can_rise,
            declared=skill.listed.declared,
            credits=self.credits,
        )


class ForgeProgress(ProgressView):
    def __init__(self, context: Context) -> None:
        self._character, self._settings = context.character, context.settings
        cells = cache(partial(_cells, context.character))
        self._holding = cache(partial(_holding, context.character, cells))

    def summary(self, totals: Totals) -> ProgressSummary:
        holdings = self._holdings(totals).values()
        total = sum([holding.credits for holding in holdings])
        headline: Text = say("forge.credits", count=total)
        if not holdings:
            headline = say("forge.standing.noSkills")
        elif close := _close(holdings):
            key = "forge.standing.closeIn" if len(close) <= NAMED_IN_A_HEADLINE else "forge.standing.closeInMany"
            headline = sentences(say("forge.recap.holds", count=total), say(key, skills=close, count=len(close)))
        return ProgressSummary(headline, total, [holding.figures for holding in holdings])

    def page(self, totals: Totals) -> Sequence[Block]:
        holdings = self._holdings(totals)
        blocks: list[Block] = [_credits_figure(holdings.values())]
        if close := _close(holdings.values()):
            blocks.append(Notice(say("forge.sheet.close", skills=close), "good"))
        blocks.append(Grid(_COLUMNS, [holdings[skill_id].row for skill_id in self._nearest_first], _NO_SKILLS))
        return [*blocks, *self._under_the_skills]

    def glance(self, totals: Totals) -> Sequence[Block]:
        holdings = self._holdings(totals).values()
        most_first = sorted((holding for holding in holdings if holding.credits), key=lambda holding: -holding.credits)
        blocks: list[Block] = [_credits_figure(holdings)]
        if most_first:
            blocks.append(some_badges([Badge(f"{holding.skill.name} ×{holding.credits}") for holding in most_first]))
        else:
            blocks.append(Line(say("forge.advance.nothing" if holdings else "forge.standing.noSkills"), "muted"))
        if close := _close(holdings):
            blocks.append(Line(say("forge.sheet.close", skills=close), "good"))
        return blocks

    def _holdings(self, totals: Totals) -> dict[str, _Holding]:
        return {
            skill_id: self._holding(skill_id, totals[skill_id].amount if skill_id in totals else 0)
            for skill_id in self._character.sheet.by_id
        }

    @cached_property
    def _nearest_first(self) -> list[str]:
        return [skill.id for skill in sorted(self._character.sheet.skills, key=_distance)]

    @cached_property
    def _under_the_skills(self) -> list[Block]:
        character, sheet = self._character, self._character.sheet
        blocks: list[Block] = [Line(say("forge.sheet.hint"), "muted")] if sheet.skills else []
        scores = [
            Badge(f"{characteristic.name} {score_text(sheet.scores[characteristic.id])}")
            for characteristic in self._settings.characteristics.listed
            if characteristic.id in sheet.scores
        ]
        slots = slots_block(sheet.slots_used, sheet.scores, self._settings)
        blocks.append(Section(say("forge.sheet.scores"), [Row(scores), slots], folded=True))
        if any(skill.base is not None for skill in sheet.skills):
            macro = say("forge.compact.macro", name=character.name)
            compact = BrowserAction(say("forge.compact.open"), "forge.compact", {"actor": character.id}, hotbar=macro)
            blocks.append(Footer([compact]))
        return blocks


def _holding(character: ForgeCharacter, cells: Callable[[str], _Cells], skill_id: str, open_uses: int) -> _Holding:
    credits = credits_held(character, skill_id, open_uses)
    return _Holding(character.sheet.by_id[skill_id], credits, partial(cells, skill_id))


def _cells(character: ForgeCharacter, skill_id: str) -> _Cells:
    skill = character.sheet.by_id[skill_id]
    bar: list[Block] = []
    if skill.base is not None:
        bar = [Meter(skill.base, TOP_BASE, f"{skill.base}%", "plain" if skill.can_rise else "muted")]
    name = described(Row([Line(skill.name, "strong"), *_level(skill)]), skill.listed)
    return name, Stack([*bar, Line(_next(skill), "muted")]), _roll_buttons(character, skill)


def _close(holdings: Iterable[_Holding]) -> list[str]:
    return [holding.skill.name for holding in holdings if holding.close]


def _credits_figure(holdings: Iterable[_Holding]) -> Figure:
    total = sum([holding.credits for holding in holdings])
    return Figure(str(total), say("forge.figure.credits", count=total))


def _distance(skill: ForgeSkill) -> tuple[bool, bool, int]:
    """From a new level. The credits in hand are left aside, so that no row moves under the pointer after a roll."""
    needed = credits_needed(skill)
    return not skill.can_rise, needed is None, needed or 0


def _roll_buttons(character: ForgeCharacter, skill: ForgeSkill) -> Block:
    if skill.base is None:
        return ""
    # No figure goes into the action, so a hotbar macro made from it never grows old.
    params: JsonObject = {"actor": character.id, "skill": skill.id}
    label = say("forge.sheet.declare" if skill.listed.declared else "forge.sheet.roll")
    with_modifiers = say("forge.sheet.macroWithModifiers", skill=skill.name)
    return Row(
        [
            BrowserAction(label, "forge.use", params, hotbar=skill.name),
            BrowserAction(say("forge.sheet.modifiers"), "forge.use", params | {"ask": True}, hotbar=with_modifiers),
        ]
    )


def _level(skill: ForgeSkill) -> list[Block]:
    if not skill.leveled:
        return []
    level = say("forge.card.levelOnly", level=skill.level)
    if skill.ladder and skill.ladder.max_level < HIGHEST_LEVEL:
        level = say("forge.sheet.levelOutOf", level=skill.level, most=skill.ladder.max_level)
    return [Badge(level), Badge(bonus_text(skill.listed, skill.bonus_at(skill.level)))]


def _next(skill: ForgeSkill) -> Text:
    if not skill.can_rise:
        return end_text(skill)
    if skill.level_due:
        return say("forge.sheet.levelDue", level=skill.level + 1)
    if (needed := credits_needed(skill)) is not None:
        return say("forge.sheet.toLevel", count=needed, level=skill.level + 1)
    chance = percent(gain_chance(skill.leveled, skill.rank.base))
    return say("forge.sheet.chanceOfGain", chance=chance, gain=skill.ladder.gain if skill.ladder else 1)
