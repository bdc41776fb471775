"""All that is known or guessed about how a character's levels are made, with the GM's corrections."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated

import pydantic

from skillkeeper.core import limits
from skillkeeper.core.errors import Refusal
from skillkeeper.core.frozen import replace
from skillkeeper.core.steps import StepInputs
from skillkeeper.core.text import Text, say
from skillkeeper.games.gurps.rules.costs import usable
from skillkeeper.games.gurps.rules.defaults import check_below, defaults_text, read_defaults
from skillkeeper.games.gurps.rules.levels import Calculation, Recipe, Recipes, calculate
from skillkeeper.games.gurps.rules.names import Finder
from skillkeeper.games.gurps.rules.recipes import RecipeMaker, default_attributes, needs_guess
from skillkeeper.games.gurps.rules.records import GivenDefault, GurpsCharacter
from skillkeeper.games.gurps.rules.risk import cover_of
from skillkeeper.games.gurps.rules.rituals import likely_ritual_skill, ritual_link
from skillkeeper.games.gurps.rules.set_levels import extras_on_sheet, without_extra
from skillkeeper.games.gurps.rules.sheet import Basis, GurpsSkill, Weapon
from skillkeeper.games.gurps.rules.weapons import bases_through, known_bases, likely_skill, link_of


class Corrections(StepInputs):
    """What the GM has corrected in a preview. Both are by character id first."""

    links: dict[str, dict[str, str]] = {}  # Then by `LinkGuess.link`: a skill's id, or "" for none.
    defaults: dict[str, dict[str, Annotated[str, pydantic.Field(max_length=limits.FORMULA_CHARACTERS)]]] = {}


@dataclass(frozen=True)
class LinkGuess:
    """The skill that a weapon, or the ritual spells of a college, are taken to follow."""

    link: str
    label: Text
    followers: Sequence[Weapon | GurpsSkill]
    guessed: GurpsSkill | None
    skill: GurpsSkill | None  # With the GM's correction.
    accepted: bool  # Whether an earlier step has gone by it.
    chosen: bool  # Whether `guessed` is the GM's own earlier answer, which is only shown so that it can be changed.


@dataclass(frozen=True)
class DefaultGuess:
    """The default of a skill that no file explains."""

    skill: GurpsSkill
    text: str  # As it stands, guessed or given.
    given: GivenDefault | None = None
    asked: bool = False  # Whether it may stand at its default already, so that the GM is asked for that.
    problem: Text = ""
    corrects: bool = False  # Whether it has just been typed for a skill that has fallen to another already.
    left_out: Sequence[str] = ()  # The skills that it names and the character lacks.

    @property
    def spared(self) -> bool:
        """Whether it keeps its level and its points for want of an answer."""
        return self.asked and self.given is None


@dataclass(frozen=True)
class Knowledge:
    character: GurpsCharacter
    now: Calculation  # For the points on the sheet.
    weapons: Mapping[str, tuple[Basis, ...]]  # What each follows, by its id.
    links: Sequence[LinkGuess]
    defaults: Mapping[str, DefaultGuess]  # By skill id.
    by_gm: bool  # Whether the GM has the guesses before them, so that a step keeps them.

    @property
    def problem(self) -> Text:
        return next((guess.problem for guess in self.defaults.values() if guess.problem), "")

    @cached_property
    def corrected(self) -> list[GurpsSkill]:
        """Those that stand at a default which the GM is correcting, so that their stored level counts for nothing."""
        return [self.character.sheet.by_id[skill] for skill, guess in self.defaults.items() if guess.corrects]

    @cached_property
    def weapon_skills(self) -> set[str]:
        return {basis.source for bases in self.weapons.values() for basis in bases}

    def is_guess(self, skill: GurpsSkill) -> bool:
        return skill.id in self.defaults and self.defaults[skill.id].given is None

    def is_spared(self, skill: GurpsSkill) -> bool:
        return skill.id in self.defaults and self.defaults[skill.id].spared

    def unexplained(self) -> list[GurpsSkill]:
        """Those whose stored level is not the one that the file gives their points."""
        entries = self.character.sheet.entries
        return [skill for skill in entries if skill.build and usable(self.now.levels[skill.id]) != skill.level]


def knowledge_of(character: GurpsCharacter, corrections: Corrections | None = None) -> Knowledge:
    """Without `corrections`, as for a player, the guesses stand and none is kept."""
    sheet, entered = character.sheet, corrections or Corrections()
    links = list(_link_guesses(character, entered.links.get(character.id, {})))
    followed = {follower.id: guess.skill for guess in links for follower in guess.followers}
    maker, kept = RecipeMaker(sheet, cover_of(character).talent), Finder(character.profile.defaults)
    typed = entered.defaults.get(character.id, {})
    recipes, defaults, extras = {}, {}, extras_on_sheet(character)
    for skill in sheet.entries:
        if skill.ritual and not skill.bases:
            leader = followed[skill.id]
            skill = replace(skill, bases=(Basis(source=leader.id),) if leader else ())
        if recipe := maker.recipe(without_extra(skill, extras.get(skill.id, 0))):
            if needs_guess(skill):
                recipe, defaults[skill.id] = _with_default(maker, recipe, typed.get(skill.id), kept.find(skill))
            recipes[skill.id] = replace(recipe, skill=skill) if skill.id in extras else recipe
    weapons = {}
    for weapon in sheet.weapons:
        if weapon.id not in followed:
            weapons[weapon.id] = known_bases(weapon, character) or ()
        elif leader := followed[weapon.id]:
            weapons[weapon.id] = bases_through(weapon, leader)
    extras |= {skill: 0 for skill, guess in defaults.items() if guess.corrects}
    now = calculate(Recipes(default_attributes(sheet), recipes), sheet.entries, extras)
    return Knowledge(character, now, weapons, links, defaults, by_gm=corrections is not None)


def _answered(link: str, character: GurpsCharacter) -> GurpsSkill | None:
    return character.sheet.find(ref) if (ref := character.answers.get(link)) else None


def accepted_guesses(character: GurpsCharacter) -> set[str]:
    """The links whose answer is still the guess that a step went by."""
    answers = character.answers
    return {
        link
        for link, skill in character.profile.guessed_links.items()
        if (ref := answers.get(link)) and ref.id == skill
    }


def _link_guesses(character: GurpsCharacter, chosen: Mapping[str, str]) -> Iterator[LinkGuess]:
    sheet, accepted = character.sheet, accepted_guesses(character)
    groups: dict[str, tuple[Text, list[Weapon | GurpsSkill]]] = {}
    for weapon in sheet.weapons:
        if weapon.bases is None:
            link, label = link_of(weapon, character)
            groups.setdefault(link, (label, []))[1].append(weapon)
    for spell in sheet.skills:
        if spell.ritual and not spell.bases:
            name = say("gurps.links.college", colleges=spell.colleges) if spell.colleges else spell.name
            groups.setdefault(ritual_link(spell), (name, []))[1].append(spell)
    for link, (name, followers) in groups.items():
        guessed, first = _answered(link, character), followers[0]
        by_gm = link in character.answers and link not in accepted and bool(guessed or not character.answers[link])
        if guessed is None and not by_gm:
            guessed = likely_skill(first, sheet) if isinstance(first, Weapon) else likely_ritual_skill(first, sheet)
        skill = sheet.by_id.get(chosen[link]) if link in chosen else guessed
        yield LinkGuess(link, name, followers, guessed, skill, link in accepted, by_gm)


def _with_default(
    maker: RecipeMaker, guess: Recipe, typed: str | None, kept: GivenDefault | None
) -> tuple[Recipe, DefaultGuess]:
    skill = guess.skill
    text = (kept.text if kept else "") if typed is None else typed
    asked = skill.points > 0 and maker.may_be_at_its_default(guess)
    problem: Text = ""
    if text:
        try:
            read, is_new = read_defaults(text, skill, maker.sheet), text != (kept.text if kept else None)
            recipe = maker.with_given_default(guess, read.bases, kept)
            if is_new:
                check_below(read.bases, recipe, maker.sheet)
            given = GivenDefault(
                id=skill.id, name=skill.name, text=text, first_step=recipe.first_step, bonus=recipe.bonus
            )
            return recipe, DefaultGuess(
                skill, text, given, asked and kept is None, corrects=is_new and not skill.points, left_out=read.left_out
            )
        except Refusal as refusal:
            # One that was kept may name a skill which has left the sheet since. It is then as if never given.
            problem = "" if typed is None else refusal.text
    return guess, DefaultGuess(skill, "" if asked else defaults_text(guess.bases), None, asked, problem)
