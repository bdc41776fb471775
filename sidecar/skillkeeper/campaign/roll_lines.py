"""The one line under a roll's chat card. It says what holds now, given the other rolls and the steps since."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from skillkeeper.campaign.assessment import AssessedUse, Question
from skillkeeper.core.play import Verdict
from skillkeeper.core.text import Text, say
from skillkeeper.games.game import AnyGame
from skillkeeper.ledger.records import SpentUse

# These uses would count, and their verdicts say so, but the GM has yet to let them in.
_NOT_YET_ACCEPTED: Mapping[Question | None, Text] = {
    "unattended": say("verdict.accept.unattended"),
    "late": say("verdict.accept.late"),
    "lateReroll": say("verdict.accept.lateReroll"),
    "recovered": say("verdict.accept.recovered"),
}


class RollLine(NamedTuple):
    """A list in a player's copy, which holds one for each roll."""

    # "counts" is a use that adds nothing to another one, and "asks" one that waits for the reader's answer.
    state: Literal["earns", "counts", "nothing", "asks", "waits", "spent"]
    text: Text
    skill: str
    first: bool = False  # Whether it is the skill's first use in its session.


def open_line(use: AssessedUse, tallied: Verdict | None, *, first: bool, gm: bool) -> RollLine:
    """`tallied` is what its skill's tally says of it, if anything."""
    skill = use.skill.name if use.skill else ""
    if use.question and gm:
        return RollLine("asks", _NOT_YET_ACCEPTED.get(use.question, use.reason), skill)
    if use.question:
        return RollLine("waits", use.reason_for_players, skill)
    if use.use is None:
        return RollLine("nothing", use.reason, skill, first)
    if tallied is None:
        return RollLine("earns", use.reason, skill, first)
    return RollLine("earns" if tallied.counts else "counts", tallied.reason, skill, first)


def spent_line(game: AnyGame, spent: SpentUse) -> RollLine:
    if spent.counts:
        return RollLine("spent", game.rules.spent_verdict, spent.skill)
    return RollLine("nothing", game.rules.reason_after_step(spent.reason), spent.skill)
