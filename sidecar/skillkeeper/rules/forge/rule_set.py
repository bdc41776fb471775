"""Forge: Out of Chaos, as a campaign meets it."""

from collections.abc import Sequence

from skillkeeper.rules.forge.adjustment import ADJUST
from skillkeeper.rules.forge.advancement import ADVANCE
from skillkeeper.rules.forge.characteristics_page import CHARACTERISTICS
from skillkeeper.rules.forge.learning import ENTER, LEARN
from skillkeeper.rules.forge.list_pages import SKILL_EDITOR, SKILL_LIST
from skillkeeper.rules.forge.progress import close_to_a_level, skill_sheet
from skillkeeper.rules.forge.settings import ForgeSettings
from skillkeeper.rules.forge.sheet import Balance, ForgeCharacter, ForgeTable, credits_of
from skillkeeper.rules.forge.wording import end_text
from skillkeeper.rules.play import SUCCESSES, Use, Verdict
from skillkeeper.rules.rule_set import RuleSet, Standing, Tag
from skillkeeper.screens.blocks import Block
from skillkeeper.text import Text, say

NOTHING_TO_GAIN = Tag("nothing-to-gain", say("forge.nothingToGain"), secret=True, outcomes=SUCCESSES)
NAMED_IN_A_HEADLINE = 3


class ForgeRules(RuleSet[ForgeSettings, ForgeCharacter]):
    id = "forge"
    settings_model = ForgeSettings
    balance_model = Balance
    tags = (NOTHING_TO_GAIN,)
    procedures = (ADVANCE, LEARN, ENTER, ADJUST)
    pages = (SKILL_LIST, SKILL_EDITOR, CHARACTERISTICS)

    def judge(self, use: Use, character: ForgeCharacter, settings: ForgeSettings) -> Verdict:
        skill = character.sheet.find(use.skill)
        if skill is None:
            return Verdict(False, say("forge.notOnSheet", skill=use.skill.name))
        if not skill.can_rise:
            return Verdict(False, say("forge.verdict.cannotRise", cause=end_text(skill)))
        # Verdicts are worked out afresh, so a maximum level that rises would otherwise reward all the wait before it.
        if use.facts.get("at_end"):
            return Verdict(False, say("forge.verdict.couldNotRise"))
        if use.outcome not in SUCCESSES:
            return Verdict(False, say("forge.verdict.noSuccess"))
        if helped := [f"{value:+} {label}".strip() for label, value in use.facts.get("modifiers", ()) if value > 0]:
            return Verdict(False, say("forge.verdict.helped", modifiers=helped))
        if NOTHING_TO_GAIN.id in use.tags:
            return Verdict(False, say("forge.verdict.nothingToGain"))
        return Verdict(True, say("forge.verdict.credit"))

    def standing(self, character: ForgeCharacter, settings: ForgeSettings) -> Standing:
        credits = credits_of(character)
        total = sum(credits.values())
        headline: Text = say("forge.credits", count=total)
        if not character.sheet.skills:
            headline = say("forge.standing.noSkills")
        elif close := close_to_a_level(character, credits):
            named = close if len(close) <= NAMED_IN_A_HEADLINE else say("forge.standing.skills", count=len(close))
            headline = say("forge.standing.close", credits=headline, skills=named)
        skills = [
            {
                "id": skill.id,
                "name": skill.name,
                "kind": skill.listed.kind,
                **skill.figures(),
                "chanceBonus": skill.chance_bonus,
                "canRise": skill.can_rise,
                "declared": skill.listed.declared,
                "credits": credits[skill.id],
            }
            for skill in character.sheet.skills
        ]
        return Standing(headline, total, skills)

    def progress(self, table: ForgeTable) -> Sequence[Block]:
        return skill_sheet(table)
