"""The copy of a character's progress that is kept in its actor's flags, where every player can read it.

It is built from the public uses alone and holds no time or count of its own, so a secret roll leaves it as it was,
byte for byte.
"""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from skillkeeper.campaign.campaign import Campaign
from skillkeeper.campaign.member import Member
from skillkeeper.campaign.recovery_copy import recovery_copy
from skillkeeper.campaign.world_data import User
from skillkeeper.core.frozen import JsonObject
from skillkeeper.core.rules import ProgressSummary
from skillkeeper.core.text import Text
from skillkeeper.pages.character import progress_view
from skillkeeper.ui.blocks import View

CARDS_WITH_VERDICTS = 50


@dataclass(frozen=True)
class PlayersCopy:
    actor: str
    pending: int
    skills: Sequence[Mapping[str, object]]
    view: View
    verdicts: Mapping[str, tuple[bool, Text]]  # By roll id: whether it counts, and why.
    carried: JsonObject  # A `RecoveryCopy`.


def players_copy(campaign: Campaign, member: Member) -> str:
    uses = member.uses(public=True)
    summary = ProgressSummary("", 0)
    if not member.problem:
        summary = campaign.game.rules.summarise(member.character(uses, public=True), campaign.settings)
    copy = PlayersCopy(
        actor=member.id,
        pending=summary.pending,
        skills=summary.skills,
        view=progress_view(campaign, member, User(name="", gm=False)),
        verdicts={
            roll.id: (use.use is not None, use.reason) for use in uses[-CARDS_WITH_VERDICTS:] for roll in use.rolls
        },
        carried=recovery_copy(member).to_json_object(),
    )
    return json.dumps(copy, default=vars, separators=(",", ":"), ensure_ascii=False)
