"""Spending XP on a skill, an attribute or a language. A player asks, and the GM approves."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from skillkeeper.core.frozen import replace
from skillkeeper.core.play import SkillRef
from skillkeeper.core.quotes import QuotedInputs
from skillkeeper.core.steps import CertainProposal, StepInputs
from skillkeeper.core.text import Text, say
from skillkeeper.games.future_perfect.rules import costs
from skillkeeper.games.future_perfect.rules.changes import Change
from skillkeeper.games.future_perfect.rules.growth import Growth, shortfall
from skillkeeper.games.future_perfect.rules.languages import (
    knows_language,
    language_skill_name,
    learn_language,
    use_up_free_language,
)
from skillkeeper.games.future_perfect.rules.records import TypedName
from skillkeeper.games.future_perfect.rules.sheet import Character, Context, Skill
from skillkeeper.games.future_perfect.rules.skill_list import AttributeKey, skill_key
from skillkeeper.games.future_perfect.rules.wording import attribute_name, die_name, xp_amount
from skillkeeper.games.future_perfect.rules.working import attribute_working, scaled_working, skill_working, stopped


class SkillInputs(QuotedInputs):
    skill: SkillRef | None = None
    # A request can wait for weeks. If the die has moved meanwhile, it must not buy a dearer one.
    die: int | None = None


class AttributeInputs(QuotedInputs):
    attribute: AttributeKey | None = None
    die: int | None = None


class LanguageInputs(QuotedInputs):
    name: TypedName | None = None
    native: bool | None = None


@dataclass(frozen=True)
class Price:
    what: Text
    xp: int
    working: Sequence[Text]


TermsT = TypeVar("TermsT")


@dataclass(frozen=True, kw_only=True)
class Purchase(CertainProposal[Change], Generic[TermsT]):
    buyer: str
    terms: TermsT  # What is being bought, with defaults in place of whatever was not entered.
    price: Price | None = None  # None until it is clear what that is.
    quoted: Text = ""  # What the player asked for, where that is no longer the summary.


def unpriced_summary(what: Text) -> Text:
    """For a request that leaves the price to the GM."""
    return say("future-perfect.unlisted.summary", what=what)


def refused(character: Character, terms: TermsT, reason: Text) -> Purchase[TermsT]:
    return Purchase(buyer=character.name, terms=terms, refusal=reason)


def priced(growth: Growth, terms: TermsT, price: Price, asked: StepInputs) -> Purchase[TermsT]:
    """Pays for what has been done to `growth`, if the character can afford it."""
    summary = say("future-perfect.buy.summary", what=price.what, xp=xp_amount(price.xp))
    offer = Purchase(buyer=growth.character.name, terms=terms, price=price, summary=summary, asked=asked)
    if short := shortfall(growth.character, cost=price.xp, xp=growth.xp):
        return replace(offer, refusal=short)
    growth.spend(price.xp)
    growth.raise_due_skills()
    return replace(offer, results=[growth.result()])


def propose_skill(context: Context, inputs: SkillInputs) -> Purchase[SkillInputs]:
    character = context.character
    skill = character.sheet.find(inputs.skill) if inputs.skill else None
    if skill is None or not skill_key(skill.name):
        return refused(character, inputs, say("future-perfect.buy.gone"))
    growth = Growth(character, context.settings)
    next_die = growth.next_die(growth.progress_of(skill))
    if next_die and inputs.die not in (None, next_die.die):
        return refused(character, inputs, say("future-perfect.buy.overtaken", what=skill.name, die=die_name(skill.die)))
    terms = replace(inputs, die=next_die.die if next_die else None)
    return raise_skill(growth, skill, terms, terms)


def raise_skill(growth: Growth, skill: Skill, terms: TermsT, asked: StepInputs) -> Purchase[TermsT]:
    progress = growth.progress_of(skill)
    next_die = growth.next_die(progress)
    if next_die is None:
        return refused(growth.character, terms, stopped(progress))
    working = [skill_working(growth, progress, next_die)]
    if progress.ixp:
        working.append(say("future-perfect.why.lessIxp", ixp=progress.ixp))
    price = Price(
        say("future-perfect.withDie", name=skill.name, die=die_name(next_die.die)), next_die.price(progress), working
    )
    progress.rise(next_die)
    return priced(growth, terms, price, asked)


def propose_attribute(context: Context, inputs: AttributeInputs) -> Purchase[AttributeInputs]:
    character, key = context.character, inputs.attribute
    if key is None:
        return refused(character, inputs, say("future-perfect.buy.gone"))
    growth = Growth(character, context.settings)
    die, cost = growth.next_attribute_die(key)
    working = attribute_working(growth, key)
    if cost is None:
        return refused(character, inputs, working)
    if inputs.die not in (None, die):
        now = die_name(growth.attributes[key])
        return refused(character, inputs, say("future-perfect.buy.overtaken", what=attribute_name(key), die=now))
    growth.attributes[key] = die
    what = say("future-perfect.withDie", name=attribute_name(key), die=die_name(die))
    return priced(growth, inputs, Price(what, cost, [working]), replace(inputs, die=die))


def propose_language(context: Context, inputs: LanguageInputs) -> Purchase[LanguageInputs]:
    """The terms have no `native` once the free language has been taken."""
    character, terms = context.character, LanguageInputs(name=inputs.name)
    if not character.balance.native_language:
        knows_none = not any(skill.language for skill in character.sheet.skills)
        terms = replace(terms, native=knows_none if inputs.native is None else inputs.native)
    name = language_skill_name(inputs.name or "")
    if not name:
        return refused(character, terms, say("future-perfect.buy.needsName"))
    if knows_language(character.sheet, name):
        return refused(character, terms, say("future-perfect.buy.has", name=character.name, what=name))
    growth = Growth(character, context.settings)
    learn_language(growth, name)
    if terms.native:
        use_up_free_language(growth)
        return priced(growth, terms, Price(name, 0, [say("future-perfect.why.native")]), terms)
    flat = scaled_working(say("future-perfect.why.flatPrice", cost=costs.LANGUAGE), costs.LANGUAGE, growth.cost_percent)
    working = [flat, say("future-perfect.why.language")]
    return priced(growth, terms, Price(name, growth.scaled(costs.LANGUAGE), working), terms)
