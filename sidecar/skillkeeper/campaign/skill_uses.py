"""The open uses of one skill, added up."""

from skillkeeper.campaign.assessment import AssessedUse
from skillkeeper.campaign.roll_lines import RollLine, open_line
from skillkeeper.core.play import RollOutcome, Use, Verdict
from skillkeeper.core.tally import Tally

# Uses that a rebuilt campaign need not tell apart: a skill's id and name, an outcome, tags, and the uses' ids.
AlikeUses = tuple[str, str, RollOutcome | None, tuple[str, ...], tuple[str, ...]]


class SkillUses:
    def __init__(self, proposed: Tally, accepted: Tally) -> None:
        self.proposed = proposed  # Of all that count, which is what progress shows.
        self.alike: dict[object, AlikeUses] = {}
        self._accepted = accepted  # Without those that wait for the GM, which must not take another's line.
        self._verdicts: dict[str, Verdict] = {}
        self._first_in_session: dict[int, str] = {}

    def add(self, assessed: AssessedUse) -> list[str]:
        """Takes the next use, oldest first. Returns the ids of the uses whose lines it may have changed."""
        use = assessed.use
        if use:
            self.proposed.add(use)
            self._add_to_alike(use)
        if assessed.question or assessed.set_aside:
            return []
        self._first_in_session.setdefault(assessed.session, assessed.id)
        verdicts = self._accepted.add(use) if use else {}
        self._verdicts.update(verdicts)
        return list(verdicts)

    def line(self, use: AssessedUse, *, gm: bool) -> RollLine:
        first = self._first_in_session.get(use.session) == use.id
        return open_line(use, self._verdicts.get(use.id), first=first, gm=gm)

    def _add_to_alike(self, use: Use) -> None:
        key = use.skill.id, use.skill.name, use.outcome, tuple(sorted(use.tags))
        earlier = self.alike[key][-1] if key in self.alike else ()
        self.alike[key] = (*key, (*earlier, use.id))
