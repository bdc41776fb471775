"""What a use earns under Forge: Out of Chaos, and where a character stands."""

from collections.abc import Iterable, Mapping, Sequence

from skillkeeper.core.frozen import JsonObject
from skillkeeper.core.play import SUCCESSES, Facts, SkillRef, Use, Verdict
from skillkeeper.core.ranks import SkillRank
from skillkeeper.core.rules import Rules, Tag
from skillkeeper.core.text import Phrase, Text, say, sentences
from skillkeeper.games.forge.rules.odds import credits_to_level
from skillkeeper.games.forge.rules.ranks import changed_ranks, skill_rank
from skillkeeper.games.forge.rules.records import Balance, Settings
from skillkeeper.games.forge.rules.sheet import ForgeCharacter, ForgeSkill, credits_of
from skillkeeper.games.forge.rules.wording import end_text

NOTHING_TO_GAIN = Tag("nothing-to-gain", say("forge.nothingToGain"), secret=True, outcomes=SUCCESSES)
HAD_HELP = Tag("had-help", say("forge.hadHelp"), outcomes=SUCCESSES)
CLOSE = 10  # Credits short of a level, on average.


class RollFacts(Facts):
    skill: str = ""
    modifiers: tuple[tuple[str, int], ...] = ()
    at_end: bool = False  # Whether the skill could not rise when it was rolled.


class ForgeRules(Rules[Settings, ForgeCharacter]):
    settings_model = Settings
    balance_model = Balance
    tags = (NOTHING_TO_GAIN, HAD_HELP)
    spent_verdict = say("forge.verdict.spent")

    def judge(self, use: Use, character: ForgeCharacter, settings: Settings) -> Verdict:
        skill, facts = character.sheet.find(use.skill), RollFacts.model_validate(use.facts)
        if skill is None:
            return Verdict(False, say("forge.notOnSheet", skill=use.skill.name))
        if not skill.can_rise:
            return Verdict(False, say("forge.verdict.cannotRise", cause=end_text(skill)))
        # Verdicts are worked out afresh, so a maximum level that rises would otherwise reward all the wait before it.
        # It says nothing of another skill, to which the GM has moved the use.
        if facts.at_end and facts.skill == skill.id:
            return Verdict(False, say("forge.verdict.couldNotRise"))
        if use.outcome not in SUCCESSES:
            return Verdict(False, say("forge.verdict.noSuccess"))
        if helped := [f"{value:+} {label}".strip() for label, value in facts.modifiers if value > 0]:
            return Verdict(False, say("forge.verdict.helped", modifiers=helped))
        if HAD_HELP.id in use.tags:
            return Verdict(False, say("forge.verdict.hadHelp"))
        if NOTHING_TO_GAIN.id in use.tags:
            return Verdict(False, say("forge.verdict.nothingToGain"))
        if character.balance.is_taken(skill.id, use.id):
            return Verdict(False, say("forge.verdict.taken"))
        return Verdict(True, say("forge.verdict.credit"))

    def reason_after_step(self, reason: Text) -> Text:
        about_the_skill = isinstance(reason, Phrase) and reason.key == "forge.verdict.cannotRise"
        return say("forge.verdict.couldNotRise") if about_the_skill else reason

    def ranks(self, character: ForgeCharacter) -> Mapping[str, SkillRank]:
        return {skill.id: skill_rank(skill.leveled, skill.level, skill.base) for skill in character.sheet.skills}

    def new_ranks(self, character: ForgeCharacter, changes: Sequence[object]) -> Iterable[tuple[SkillRef, SkillRank]]:
        return changed_ranks(character, changes)

    def public_balance(self, balance: JsonObject) -> JsonObject:
        return balance | {"secret": {}} if "secret" in balance else balance

    def outlook(self, character: ForgeCharacter, settings: Settings) -> Text:
        credits = credits_of(character)
        held = say("forge.recap.holds", count=sum(credits.values()))
        close = [skill.name for skill in character.sheet.skills if is_close(skill, credits[skill.id])]
        return sentences(held, say("forge.standing.closeIn", skills=close) if close else "")


def is_close(skill: ForgeSkill, credits: int) -> bool:
    needed = credits_needed(skill)
    return needed is not None and needed - credits <= CLOSE


def credits_needed(skill: ForgeSkill) -> int | None:
    """On average, for the next level. None where there is no next level."""
    if skill.ladder and skill.leveled and skill.can_rise and skill.level < skill.ladder.max_level:
        return credits_to_level(skill.ladder, skill.rank)
    return None
