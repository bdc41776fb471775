"""The advancement's card: each character's gains, with every die folded away."""

from collections.abc import Iterator, Sequence

from skillkeeper.core.text import Text, say
from skillkeeper.games.forge.rules.advancement import AdvancementOutcome, RolledSkill
from skillkeeper.games.forge.rules.growth import SIDES
from skillkeeper.games.forge.rules.wording import base_text, bonus_text
from skillkeeper.ui.blocks import BeforeAfter, Block, Line, Throws
from skillkeeper.ui.cards import CardPart, result_card, rolled_aside


def card(outcome: AdvancementOutcome) -> list[Block]:
    everyone = zip(outcome.results, outcome.party, strict=True)
    return result_card([_part(result.character, name, rolled) for result, (name, rolled) in everyone])


def _part(character: str, name: str, rolled: Sequence[RolledSkill]) -> CardPart:
    risen = [done for done in rolled if done.advance.after != done.advance.before]
    risen.sort(key=lambda done: done.advance.after.level == done.advance.before.level)
    unchanged = say("card.noChange" if rolled else "forge.advance.noCredits")
    aside = rolled_aside(remark="" if risen else unchanged, typed_dice=any(done.typed_dice for done in rolled))
    return CardPart(
        character, name, list(map(_rise, risen)), aside, [block for done in rolled for block in _dice(done)]
    )


def _rise(done: RolledSkill) -> BeforeAfter:
    skill, before, after = done.skill, done.advance.before, done.advance.after
    if after.level == before.level:
        return BeforeAfter(skill.name, base_text(before.base), base_text(after.base), "good")
    bonus = bonus_text(skill.listed, skill.bonus_at(after.level))
    remark: Text = say("forge.card.nowAt", base=after.base)
    if bonus:
        remark = say("forge.card.nowAtWithBonus", base=after.base, bonus=bonus)
    old, new = (say("forge.card.levelOnly", level=rank.level) for rank in (before, after))
    return BeforeAfter(skill.name, old, new, "good", remark)


def _dice(done: RolledSkill) -> Iterator[Block]:
    skill, made = done.skill, done.advance
    if made.throws:
        key = "forge.card.neededUnder" if skill.leveled else "forge.card.neededOver"
        yield Line(say(key, skill=skill.name, base=made.throws[0].before.base))
        gains = [place for place, throw in enumerate(made.throws) if throw.after != throw.before]
        yield Throws(SIDES, [throw.face for throw in made.throws], gains)
    else:
        yield Line(skill.name)
    notes = []
    if skill.ladder and skill.ladder.formula_value is not None and made.after.level > made.before.level:
        notes.append(say("forge.card.newBase", formula=skill.listed.base_formula, value=skill.ladder.formula_value))
    if skill.leveled and made.after.base == 0:
        notes.append(say("forge.end.dead"))
    counts = {"typed": done.typed_dice, "erased": made.erased, "kept": made.held_back}
    notes += [say(f"forge.card.note.{what}", count=count) for what, count in counts.items() if count]
    yield from (Line(note, "muted") for note in notes)
