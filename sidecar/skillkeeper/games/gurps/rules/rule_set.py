"""What a use earns under skill maintenance, and where a character stands."""

from collections.abc import Iterable, Mapping, Sequence

from skillkeeper.core.play import SkillRef, Use, Verdict
from skillkeeper.core.ranks import SkillRank
from skillkeeper.core.rules import Rules
from skillkeeper.core.tally import Tally
from skillkeeper.core.text import Text, first_and_rest, say
from skillkeeper.games.gurps.rules.lowering import lowered_sheet
from skillkeeper.games.gurps.rules.ranks import level_rank, new_levels
from skillkeeper.games.gurps.rules.records import Balance, GurpsCharacter, Profile, Settings
from skillkeeper.games.gurps.rules.risk import assess
from skillkeeper.games.gurps.rules.sheet import GurpsSheet

_USED = Verdict(True, say("gurps.verdict.used"))
_FAILED = Verdict(True, say("gurps.verdict.failed"))
_SAFE = Verdict(True, say("gurps.verdict.safe"))
_SAFE_ALREADY = Verdict(False, say("gurps.verdict.safeAlready"))


class _FirstUseTally(Tally):
    def add(self, use: Use) -> Mapping[str, Verdict]:
        self.amount += 1
        return {use.id: _SAFE if self.amount == 1 else _SAFE_ALREADY}


class GurpsRules(Rules[Settings, GurpsCharacter]):
    settings_model = Settings
    profile_model = Profile
    balance_model = Balance
    needs_outcome = False
    spent_verdict = say("gurps.verdict.spent")

    def judge(self, use: Use, character: GurpsCharacter, settings: Settings) -> Verdict:
        return _FAILED if use.outcome in ("failure", "critical_failure") else _USED

    def tally(self, skill: SkillRef, character: GurpsCharacter, settings: Settings) -> Tally:
        return _FirstUseTally()

    def ranks(self, character: GurpsCharacter) -> Mapping[str, SkillRank]:
        return {skill.id: level_rank(skill.level) for skill in character.sheet.skills}

    def new_ranks(self, character: GurpsCharacter, changes: Sequence[object]) -> Iterable[tuple[SkillRef, SkillRank]]:
        return new_levels(changes)

    def outlook(self, character: GurpsCharacter, settings: Settings) -> Text:
        names = [skill.name for skills in assess(character, settings).groups.values() for skill in skills]
        named, rest = first_and_rest(names)
        if rest:
            return say("gurps.recap.atRiskAndMore", skills=named, n=len(rest))
        return say("gurps.recap.atRisk", skills=names) if names else say("gurps.noneAtRisk")

    def lowered(self, character: GurpsCharacter, names: Sequence[str] | None) -> GurpsSheet:
        return lowered_sheet(character, names)
