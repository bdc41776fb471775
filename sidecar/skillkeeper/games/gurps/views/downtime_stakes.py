"""In a downtime's preview, the skills that one character could lose, and how likely that is."""

from collections.abc import Iterator, Sequence

from skillkeeper.core.text import first_and_rest, say
from skillkeeper.games.gurps.rules.downtime import Check, Stakes
from skillkeeper.games.gurps.rules.practice import practice_key
from skillkeeper.games.gurps.rules.risk import order_of_loss
from skillkeeper.games.gurps.rules.sheet import GROUPS, GurpsSkill
from skillkeeper.games.gurps.views.activity_fields import PRACTISED
from skillkeeper.games.gurps.views.parts import chance_meter, chance_text
from skillkeeper.ui.blocks import Block, Figure, Grid, Line, Notice, Row, Section, Stack

_UNUSED = ("at_risk", "practised", "job", "studied")


def groups_at_stake(stakes: Stakes, *, by_gm: bool) -> Iterator[Block]:
    """A skill that the GM protects keeps its row, so that nothing moves under the pointer."""
    checks, listed = {check.group: check for check in stakes.checks}, _UNUSED if by_gm else ("at_risk",)
    unused = [skill for skill in stakes.character.sheet.skills if stakes.risk.status[skill.id] in listed]
    for group in GROUPS:
        if skills := sorted((skill for skill in unused if skill.group == group), key=order_of_loss):
            check = checks.get(group)
            figures = [Figure("–", say(f"gurps.preview.noRoll.{group}"))]
            if check:
                chance = check.target.chance_to_drop(stakes.days, 0)
                figures = [
                    Figure(str(check.target.after(stakes.days)), say(f"gurps.preview.target.{group}")),
                    Figure(chance_text(chance), say("gurps.preview.anyDrop"), "bad"),
                ]
            yield Stack([Row(figures), *_skills(skills, check, stakes, by_gm=by_gm)])


def missing_practice(stakes: Stakes) -> Iterator[Block]:
    """The ticks that have lost their skills, for the GM to clear."""
    ticks: list[Block] = [
        PRACTISED.field(name or say("gurps.practice.unnamed"), True, stakes.character.id, key)
        for key, name in stakes.practice.missing.items()
    ]
    if ticks:
        yield Notice(stakes.practice_problem, "warning", ticks)


def _skills(skills: Sequence[GurpsSkill], check: Check | None, stakes: Stakes, *, by_gm: bool) -> list[Block]:
    places = {skill.id: place for place, skill in enumerate(check.skills)} if check else {}
    character, practised = stakes.character, {skill.id for skill in stakes.activities.practised}

    def row(skill: GurpsSkill) -> list[Block]:
        odds: Block = Line(say("gurps.preview.safe"), "muted")
        if check and skill.id in places:
            odds = chance_meter(check.target.chance_to_drop(stakes.days, places[skill.id]))
        label = say("gurps.preview.practises", name=character.name, skill=skill.name)
        tick = PRACTISED.field(label, skill.id in practised, character.id, practice_key(skill), in_grid=True)
        return [skill.name, odds, *([tick] if by_gm else [])]

    columns = [say("gurps.preview.unused"), say("gurps.preview.chance"), *([say("gurps.preview.practised")] * by_gm)]
    first, rest = first_and_rest(skills)
    blocks: list[Block] = [Grid(columns, [row(skill) for skill in first])]
    if rest:
        title = say(f"gurps.preview.more.{rest[0].group}", count=len(rest))
        blocks.append(Section(title, [Grid(columns, [row(skill) for skill in rest])], folded=True))
    return blocks
