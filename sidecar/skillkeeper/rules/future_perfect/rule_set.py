"""Future Perfect as a campaign meets it."""

from collections.abc import Sequence

from skillkeeper.rules.future_perfect import awards, costs, progress, purchases, setup_pages
from skillkeeper.rules.future_perfect.adjustment import ADJUSTMENT
from skillkeeper.rules.future_perfect.conversion import CONVERSION
from skillkeeper.rules.future_perfect.edges import EdgeReader, edge_purchase
from skillkeeper.rules.future_perfect.model import Balance, Character, Profile, Settings, Table
from skillkeeper.rules.future_perfect.session import SESSION_END
from skillkeeper.rules.future_perfect.shop import SHOP
from skillkeeper.rules.future_perfect.wording import award_name
from skillkeeper.rules.play import Use, Verdict
from skillkeeper.rules.rule_set import RuleSet, Standing, Tag
from skillkeeper.screens.blocks import Block
from skillkeeper.text import say


class FuturePerfect(RuleSet[Settings, Character]):
    id = "future-perfect"
    settings_model = Settings
    profile_model = Profile
    balance_model = Balance
    tags = tuple(Tag(tag, say(f"future-perfect.tag.{tag}")) for tag in awards.TAGS)
    pages = (SHOP, setup_pages.TRAITS, setup_pages.AWARDS, setup_pages.OWN_SKILLS)

    def __init__(self, read_edge: EdgeReader) -> None:
        self.procedures = (
            SESSION_END,
            CONVERSION,
            ADJUSTMENT,
            purchases.BUY_SKILL,
            purchases.BUY_OTHER_SKILL,
            purchases.BUY_ATTRIBUTE,
            purchases.BUY_LANGUAGE,
            edge_purchase(read_edge),
        )

    def judge(self, use: Use, character: Character, settings: Settings) -> Verdict:
        skill = character.sheet.find(use.skill) or character.sheet.meant(use.skill.name)
        if skill.language:
            return Verdict(False, say("future-perfect.why.language"))
        if costs.next_die(skill.die) is None:
            return Verdict(False, say("future-perfect.why.d12"))
        award = awards.best_award([use], settings.ixp)
        key = "future-perfect.verdict.untrained" if skill.die == costs.UNTRAINED else "future-perfect.verdict.trained"
        return Verdict(True, say(key, award=award_name(award), ixp=settings.ixp[award], skill=skill.name))

    def standing(self, character: Character, settings: Settings) -> Standing:
        return progress.standing(character, settings)

    def progress(self, table: Table) -> Sequence[Block]:
        return progress.progress_page(table)
