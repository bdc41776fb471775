"""The session end of a game that awards nothing for one."""

from collections.abc import Sequence
from dataclasses import dataclass

from skillkeeper.core.play import AnyContext
from skillkeeper.core.steps import CertainProposal, StepInputs, as_proposed
from skillkeeper.core.text import say
from skillkeeper.ui.blocks import Block, Grid, Line
from skillkeeper.ui.views import StepKind, no_inputs


@dataclass(frozen=True, kw_only=True)
class _SessionRecord(CertainProposal[object]):
    used: Sequence[tuple[str, Sequence[str]]]  # Each character's name, and the skills that they have used.


def _propose(context: AnyContext, inputs: StepInputs) -> _SessionRecord:
    return _SessionRecord(
        used=[(character.name, sorted({use.skill.name for use in character.uses})) for character in context.characters]
    )


def _preview(proposal: _SessionRecord) -> list[Block]:
    rows = [[name, say("list", items=skills) if skills else "–"] for name, skills in proposal.used]
    return [
        Line(say("session.help"), "muted"),
        Grid([say("column.character"), say("session.used")], rows, say("party.empty")),
    ]


def _card(outcome: _SessionRecord) -> list[Block]:
    """The recap is all of it. The proposal's own list has the secret uses too."""
    return []


PLAIN_SESSION_END = StepKind(
    "session",
    say("session.title"),
    say("session.commit"),
    StepInputs,
    no_inputs,
    _propose,
    as_proposed,
    _preview,
    _card,
    scope="session",
).erased()
