"""What a session end gave, for the chat."""

from skillkeeper.core.text import say
from skillkeeper.games.future_perfect.rules.records import Settings
from skillkeeper.games.future_perfect.rules.session import NO_AWARD, CharacterSession, SessionEnd
from skillkeeper.games.future_perfect.rules.wording import (
    award_name,
    priced_line,
    xp_amount,
    xp_gain,
)
from skillkeeper.games.future_perfect.views.parts import rise_line
from skillkeeper.ui.blocks import Block, Grid, Line
from skillkeeper.ui.cards import CardPart, result_card


def card(outcome: SessionEnd) -> list[Block]:
    settings, blocks = outcome.settings, list[Block]()
    if outcome.group_lines:
        lines = [priced_line(line, settings) for line in outcome.group_lines]
        blocks.append(Line(say("future-perfect.session.groupEarned", lines=lines), "muted"))
    parts = [
        CardPart(
            earned.growth.character.id,
            earned.growth.character.name,
            [rise_line(risen) for risen in earned.growth.risen()],
            [Line(xp_gain(earned.xp), "good" if earned.xp else "muted")],
            _working(earned, settings),
        )
        for earned in outcome.party
        if earned.earned_lines or earned.skills or earned.growth.risen()
    ]
    parts.sort(key=lambda part: not part.changes)
    return [*blocks, *result_card(parts)] or [say("future-perfect.session.nothing")]


def _working(earned: CharacterSession, settings: Settings) -> list[Block]:
    blocks: list[Block] = [Line(priced_line(line, settings), "muted") for line in earned.own_lines]
    blocks.append(say("future-perfect.session.nowHas", xp=xp_amount(earned.growth.xp)))
    rows: list[list[Block]] = [
        [
            skill.used.progress.skill.name,
            "" if skill.gives_away_secret else award_name(skill.award),
            f"+{settings.ixp[skill.award]}",
        ]
        for skill in earned.skills
        if skill.award != NO_AWARD
    ]
    if rows:
        blocks.append(Grid([say(f"future-perfect.column.{name}") for name in ("skill", "award", "ixp")], rows))
    return blocks
