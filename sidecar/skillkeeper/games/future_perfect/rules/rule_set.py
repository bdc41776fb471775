"""What a use earns under Future Perfect, and where a character stands."""

from collections.abc import Iterable, Mapping, Sequence

from skillkeeper.core.play import SUCCESSES, SkillRef, Use, Verdict
from skillkeeper.core.ranks import SkillRank
from skillkeeper.core.rules import Rules, Tag
from skillkeeper.core.tally import Tally
from skillkeeper.core.text import Text, say
from skillkeeper.games.future_perfect.rules import awards, costs
from skillkeeper.games.future_perfect.rules.growth import Growth
from skillkeeper.games.future_perfect.rules.ranks import die_rank, new_dice
from skillkeeper.games.future_perfect.rules.records import Balance, Profile, Settings
from skillkeeper.games.future_perfect.rules.session import is_close
from skillkeeper.games.future_perfect.rules.sheet import Character
from skillkeeper.games.future_perfect.rules.verdicts import AwardTally, worth_text
from skillkeeper.games.future_perfect.rules.wording import die_name


class FuturePerfectRules(Rules[Settings, Character]):
    settings_model = Settings
    profile_model = Profile
    balance_model = Balance
    spent_verdict = say("future-perfect.verdict.spent")
    tags = tuple(
        Tag(
            tag,
            say(f"future-perfect.tag.{tag}"),
            outcomes=SUCCESSES if tag == awards.COURSE else (),
            players_ask=True,
            hint=say(f"future-perfect.tagMeans.{tag}"),
        )
        for tag in awards.TAGS
    )

    def judge(self, use: Use, character: Character, settings: Settings) -> Verdict:
        skill = character.sheet.find(use.skill) or character.sheet.skill_for_name(use.skill.name)
        if skill.why_no_skill:
            return Verdict(False, skill.why_no_skill)
        if skill.language:
            return Verdict(False, say("future-perfect.why.language"))
        if costs.next_die(skill.die) is None:
            return Verdict(False, say("future-perfect.why.d12"))
        award = awards.best_award([use], settings.ixp)
        key = "future-perfect.verdict.untrained" if skill.die == costs.UNTRAINED else "future-perfect.verdict.trained"
        return Verdict(True, worth_text(key, award, use, settings))

    def tally(self, skill: SkillRef, character: Character, settings: Settings) -> Tally:
        return AwardTally(character.sheet.find(skill), settings)

    def ranks(self, character: Character) -> Mapping[str, SkillRank]:
        return {skill.id: die_rank(skill.die) for skill in character.sheet.skills}

    def new_ranks(self, character: Character, changes: Sequence[object]) -> Iterable[tuple[SkillRef, SkillRank]]:
        return new_dice(changes)

    def outlook(self, character: Character, settings: Settings) -> Text:
        growth = Growth(character, settings)
        close = [
            say("future-perfect.recap.short", skill=progress.skill.name, ixp=short, die=die_name(next_die.die))
            for progress in growth.by_name()
            if (next_die := growth.next_die(progress)) and is_close(short := next_die.price(progress), settings)
        ]
        return say("future-perfect.recap.close", skills=close) if close else ""
