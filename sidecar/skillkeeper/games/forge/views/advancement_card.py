"""The advancement's card: each character's gains in brief, which open to show every die."""

from collections.abc import Sequence

from skillkeeper.core.text import say
from skillkeeper.games.forge.rules.advancement import AdvancementOutcome, RolledSkill
from skillkeeper.games.forge.rules.growth import Advance, Throw
from skillkeeper.games.forge.rules.sheet import ForgeSkill
from skillkeeper.games.forge.rules.wording import CARD_LINES, bonus_text, rank_text
from skillkeeper.ui.blocks import Badge, Block, Line, Row, Section


def card(outcome: AdvancementOutcome) -> list[Block]:
    alone = len(outcome.party) == 1
    return [block for name, rolled in outcome.party for block in _character_card(name, rolled, alone=alone)]


def _character_card(name: str, rolled: Sequence[RolledSkill], *, alone: bool) -> list[Block]:
    if not rolled:
        return [Line(say("forge.card.nothing", name=name), "muted")]
    risen = [(done.skill, done.advance) for done in rolled if done.advance.after != done.advance.before]
    levels = [_level_line(skill, made) for skill, made in risen if made.after.level > made.before.level]
    working = [block for done in rolled for block in _working(done.skill, done.advance, done.typed_dice)]
    aside = [Badge(say("forge.card.risen", count=len(risen)), "good" if risen else "muted")]
    if any(done.typed_dice for done in rolled):
        aside.append(Badge(say("card.typedDice"), "warning"))
    if not alone or len(risen) > CARD_LINES:
        return [Section(name, working, aside, folded=True), *levels]
    dice = Section(say("forge.card.dice", count=sum(len(done.advance.throws) for done in rolled)), working, folded=True)
    return [Section(name, [*(_headline(skill, made) for skill, made in risen), *levels, dice], aside)]


def _level_line(skill: ForgeSkill, made: Advance) -> Line:
    level = made.after.level
    reached = say("forge.card.level", skill=skill.name, level=level)
    bonus = bonus_text(skill.listed, skill.bonus_at(level))
    return Line(say("forge.card.levelBonus", reached=reached, bonus=bonus) if bonus else reached, "good")


def _headline(skill: ForgeSkill, made: Advance) -> Line:
    before, after = rank_text(skill.leveled, made.before), rank_text(skill.leveled, made.after)
    if made.after == made.before:
        return Line(say("forge.card.stays", skill=skill.name, rank=before))
    if made.after.level == made.before.level:
        after = rank_text(False, made.after)
    return Line(say("forge.change", label=skill.name, before=before, after=after))


def _working(skill: ForgeSkill, made: Advance, typed: int) -> list[Block]:
    blocks: list[Block] = [_headline(skill, made)]
    if made.throws:
        blocks.append(Row([_die(throw) for throw in made.throws]))
    notes = []
    if skill.ladder and skill.ladder.formula_value is not None and made.after.level > made.before.level:
        notes.append(say("forge.card.newBase", formula=skill.listed.base_formula, value=skill.ladder.formula_value))
    if skill.leveled and made.after.base == 0:
        notes.append(say("forge.end.dead"))
    counts = {"typed": typed, "erased": made.erased, "kept": made.held_back}
    notes += [say(f"forge.card.note.{what}", count=count) for what, count in counts.items() if count]
    return blocks + [Line(note, "muted") for note in notes]


def _die(throw: Throw) -> Badge:
    against = f"{throw.face} {'>' if throw.face > throw.before.base else '≤'} {throw.before.base}"
    return Badge(against, "muted") if throw.after == throw.before else Badge(f"{against} ▲", "good")
