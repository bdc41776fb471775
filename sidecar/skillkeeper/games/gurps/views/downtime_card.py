"""What a downtime did, for the chat."""

from collections.abc import Iterator

from skillkeeper.core.play import SUCCESSES
from skillkeeper.core.text import say
from skillkeeper.games.gurps.rules.downtime import CharacterDowntime, DowntimeOutcome, RolledCheck
from skillkeeper.games.gurps.rules.wording import describe
from skillkeeper.games.gurps.views.parts import allowance_text, following_lines, skill_line
from skillkeeper.games.gurps.views.study_text import learning_lines, protection_lines
from skillkeeper.ui.blocks import Badge, Block, Line, Row, Throws
from skillkeeper.ui.cards import CardPart, result_card, rolled_aside


def card(outcome: DowntimeOutcome) -> list[Block]:
    changed = any(result.changes for result in outcome.results)
    return [
        Line(outcome.summary),
        *result_card([_part(character, split=outcome.days_differ) for character in outcome.party]),
        *([Line(say("gurps.card.import"), "muted")] if changed else []),
    ]


def _part(done: CharacterDowntime, *, split: bool) -> CardPart:
    changes, character = done.changes, done.changes.character
    skills = [
        *(one.skill for one in done.activities.learning),
        *(skill for roll in done.rolls for skill in roll.losing),
    ]
    lines: list[Block] = [skill_line(change) for change in map(changes.of, skills) if change.moves]
    if allowed := sum(roll.effect.allowance for roll in done.rolls):
        lines.insert(0, Line(say("gurps.card.maySpend", count=allowed), "good"))
    typed_dice = any(roll.check.typed_dice for roll in done.rolls)
    aside = rolled_aside(remark="" if lines else say("card.noChange"), typed_dice=typed_dice)
    return CardPart(character.id, character.name, lines, aside, list(_details(done, split=split)))


def _details(done: CharacterDowntime, *, split: bool) -> Iterator[Block]:
    changes = done.changes
    if split:
        yield Line(say("gurps.downtime.summary", count=done.days), "muted")
    for roll in done.rolls:
        yield from _roll(roll, done)
    yield from protection_lines(done.activities)
    if not any(roll.losing for roll in done.rolls):
        yield Line(say("gurps.card.kept" if done.rolls else "gurps.noneAtRisk"))
    for learning in done.activities.learning:
        yield from learning_lines(learning, describe(changes.of(learning.skill), changes.character))
    if following := following_lines(changes):
        yield from (say("gurps.card.following"), *following)


def _roll(roll: RolledCheck, done: CharacterDowntime) -> Iterator[Block]:
    effect, faces, changes = roll.effect, roll.faces, done.changes
    outcome = Badge(say(f"outcome.{effect.outcome}"), "plain" if effect.outcome in SUCCESSES else "bad")
    rolled = say("gurps.card.rolled", group=say(f"gurps.group.{roll.check.group}"), dice=str(sum(faces)))
    yield Row([rolled, *([Throws(6, faces)] if len(faces) > 1 else []), outcome])
    yield Line(roll.check.target.working(done.days), "muted")
    for skill in filter(changes.known.is_spared, roll.losing):
        yield Line(say("gurps.card.spared", skill=skill.name), "muted")
    if effect.capped and effect.losses < len(roll.check.skills):
        yield Line(say("gurps.downtime.cap", count=effect.losses), "muted")
    if effect.allowance:
        yield Line(allowance_text(effect.allowance, changes.character, done.settings), "muted")
