"""Which of a skill's rolls earns the session's one award, for the lines in the chat."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field

from skillkeeper.core.play import SUCCESSES, Use, Verdict
from skillkeeper.core.tally import Tally
from skillkeeper.core.text import Text, say
from skillkeeper.games.future_perfect.rules.awards import COURSE, MOST_USES_NEEDED, best_award
from skillkeeper.games.future_perfect.rules.costs import UNTRAINED
from skillkeeper.games.future_perfect.rules.records import Settings
from skillkeeper.games.future_perfect.rules.sheet import Skill
from skillkeeper.games.future_perfect.rules.wording import award_name

_ADDS_NOTHING = Verdict(False, say("future-perfect.verdict.addsNothing"))


@dataclass
class _SessionAward:
    """One skill's, so far."""

    uses: list[Use] = field(default_factory=list)  # Without those that could change nothing.
    earner: str | None = None  # The use with which it was reached.
    ixp: int = 0


class AwardTally(Tally):
    """Its amount is the IXP that the session's end will propose."""

    def __init__(self, skill: Skill | None, settings: Settings) -> None:
        super().__init__()
        trained = skill is not None and skill.die != UNTRAINED
        self._phrase = "future-perfect.verdict.best" if trained else "future-perfect.verdict.bestUntrained"
        self._settings = settings
        self._by_session: defaultdict[int, _SessionAward] = defaultdict(_SessionAward)

    def add(self, use: Use) -> Mapping[str, Verdict]:
        so_far, values = self._by_session[use.session], self._settings.ixp
        if sum((other.outcome, other.tags) == (use.outcome, use.tags) for other in so_far.uses) >= MOST_USES_NEEDED:
            return {use.id: _ADDS_NOTHING}
        so_far.uses.append(use)
        award = best_award(so_far.uses, values)
        if so_far.earner and values[award] <= so_far.ixp:
            return {use.id: _ADDS_NOTHING}
        outdone = {so_far.earner: _ADDS_NOTHING} if so_far.earner else {}
        self.amount += values[award] - so_far.ixp
        so_far.earner, so_far.ixp = use.id, values[award]
        return outdone | {use.id: Verdict(True, worth_text(self._phrase, award, use, self._settings))}


def worth_text(key: str, award: str, use: Use, settings: Settings) -> Text:
    worth = say(key, award=award_name(award), ixp=settings.ixp[award])
    if COURSE in use.tags and use.outcome not in SUCCESSES:
        return say("future-perfect.verdict.needsSuccess", worth=worth)
    return worth
