"""Skill maintenance, as a campaign meets it."""

from collections.abc import Sequence

from skillkeeper.rules.gurps.adjust import ADJUST
from skillkeeper.rules.gurps.downtime import DOWNTIME
from skillkeeper.rules.gurps.maintenance_page import MAINTENANCE
from skillkeeper.rules.gurps.occupations_page import OCCUPATIONS
from skillkeeper.rules.gurps.progress import progress
from skillkeeper.rules.gurps.records import Balance, GurpsCharacter, GurpsTable, Profile, Settings
from skillkeeper.rules.gurps.risk import assess
from skillkeeper.rules.gurps.spend import SPEND
from skillkeeper.rules.play import Use, Verdict
from skillkeeper.rules.rule_set import RuleSet, Standing
from skillkeeper.screens.blocks import Block
from skillkeeper.text import say

_USED = Verdict(True, say("gurps.verdict.used"))
_FAILED = Verdict(True, say("gurps.verdict.failed"))


class SkillMaintenance(RuleSet[Settings, GurpsCharacter]):
    id = "gurps"
    settings_model = Settings
    profile_model = Profile
    balance_model = Balance
    procedures = (DOWNTIME, SPEND, ADJUST)
    pages = (MAINTENANCE, OCCUPATIONS)

    def judge(self, use: Use, character: GurpsCharacter, settings: Settings) -> Verdict:
        return _FAILED if use.outcome in ("failure", "critical_failure") else _USED

    def standing(self, character: GurpsCharacter, settings: Settings) -> Standing:
        risk = assess(character, settings)
        headline = say("gurps.standing.unused", count=risk.count) if risk.count else say("gurps.nothingAtRisk")
        if allowed := sum(allowance.points for allowance in character.balance.allowances):
            headline = say("list", items=[headline, say("gurps.standing.allowance", count=allowed)])
        skills = [
            {"name": skill.name, **skill.figures(), "status": risk.status[skill.id], "uses": risk.uses.get(skill.id, 0)}
            for skill in character.sheet.skills
        ]
        return Standing(headline, risk.count + len(character.balance.allowances), skills)

    def progress(self, table: GurpsTable) -> Sequence[Block]:
        return list(progress(table))
