"""Putting the Future Perfect skill list on sheets that were made with another."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from skillkeeper.core.frozen import replace
from skillkeeper.core.steps import NOTHING, CertainProposal, CharacterResult, StepInputs
from skillkeeper.core.text import Text, say
from skillkeeper.games.future_perfect.rules import skill_list as names
from skillkeeper.games.future_perfect.rules.changes import AddEdge, Change, PutSkill, Redirect, RemoveSkill
from skillkeeper.games.future_perfect.rules.edges import GUTS_EDGE, is_met
from skillkeeper.games.future_perfect.rules.growth import Growth
from skillkeeper.games.future_perfect.rules.languages import (
    knows_language,
    language_skill_name,
    learn_language,
    use_up_free_language,
)
from skillkeeper.games.future_perfect.rules.own_names import OwnName, own_names
from skillkeeper.games.future_perfect.rules.records import Settings, TypedName
from skillkeeper.games.future_perfect.rules.sheet import Character, Context, Skill, listed_skills
from skillkeeper.games.future_perfect.rules.skill_list import skill_key
from skillkeeper.games.future_perfect.rules.wording import arrow, attribute_name, die_name

_THIEVERY = "thievery"
_ADDED = (names.SLEIGHT_OF_HAND, names.GUNNERY)  # No skill becomes one of these unasked, but their names can change.


class ConversionInputs(StepInputs):
    accepted: dict[str, dict[str, bool]] = {}  # These two are by character id, then by the offer's key.
    chosen: dict[str, dict[str, str]] = {}
    native_languages: dict[str, TypedName] = {}  # By character id.
    names: dict[str, TypedName] = {}  # By the skill list's name.


@dataclass(frozen=True)
class Offer:
    """A change that the GM can take or leave."""

    key: str
    label: Text
    accepted: bool


@dataclass(frozen=True)
class Choice:
    key: str
    label: Text
    options: Sequence[tuple[str, Text]]
    chosen: str


@dataclass(frozen=True)
class NativeLanguage:
    """The offer of the free one."""

    typed: str
    known: Sequence[str]  # The languages on the sheet.


Question = Offer | Choice | NativeLanguage | Text  # A text tells of something that follows without asking.


@dataclass(frozen=True)
class SheetConversion:
    character: Character
    questions: Sequence[Question]
    result: CharacterResult[Change]


@dataclass(frozen=True, kw_only=True)
class Conversion(CertainProposal[Change]):
    party: Sequence[SheetConversion]
    names: Sequence[OwnName]
    listed: Sequence[Skill]  # The skill list, under those names.


def propose(context: Context, inputs: ConversionInputs) -> Conversion:
    party, chosen = [], own_names(context, inputs.names)
    problems = [say("form.error", label=own.listed_as, cause=own.problem) for own in chosen if own.problem]
    usable = _usable_names(chosen)
    for character in context.characters:
        converter = _Converter(character, context.settings, inputs, usable)
        result = converter.growth.result()
        if usable != character.profile.skill_names:
            result = replace(result, profile=replace(character.profile, skill_names=usable))
        party.append(SheetConversion(character, converter.questions, result))
    results = [sheet.result for sheet in party if sheet.result.history or sheet.result.profile]
    return Conversion(
        results=results,
        party=party,
        names=chosen,
        listed=listed_skills(context.settings, usable),
        refusal=next(iter(problems), "" if results else say("future-perfect.list.nothing")),
        summary=say("future-perfect.list.summary", count=sum(bool(result.history) for result in results)),
    )


def is_needed(context: Context) -> bool:
    """Whether the step would change anything with nothing entered. It works out no result, since it is asked often."""
    usable = _usable_names(own_names(context, {}))
    return any(
        usable != character.profile.skill_names
        or _Converter(character, context.settings, ConversionInputs(), usable).takes_an_offer
        for character in context.characters
    )


def _usable_names(chosen: Sequence[OwnName]) -> dict[str, str]:
    return {own.listed_as: own.name for own in chosen if own.name != own.listed_as and not own.problem}


class _Converter:
    """Works out the changes on offer for one sheet, and the effect of those that the GM takes."""

    def __init__(
        self, character: Character, settings: Settings, inputs: ConversionInputs, own_names: Mapping[str, str]
    ) -> None:
        self.own_names = own_names
        self.earlier_names = character.profile.skill_names
        self.character = character
        self.sheet = character.sheet
        self.settings = settings
        self.accepted = inputs.accepted.get(character.id, {})
        self.chosen = inputs.chosen.get(character.id, {})
        self.questions: list[Question] = []
        self.new_names: dict[str, str] = {}  # By skill id.
        guns = names.SMALL_ARMS if settings.split_firearms else names.FIREARMS
        renamed = (guns, names.MEDICAL, names.PERFORMING_ARTS, names.SECURITY)
        self.skill_to_be_called = {name: self.sheet.named(name) for name in renamed}
        for skill in self.sheet.skills:
            self._convert(skill)
        self._mend_mentions()
        if not character.balance.native_language:
            self._native_language(inputs.native_languages.get(character.id, ""))

    @cached_property
    def growth(self) -> Growth:
        return Growth(self.character, self.settings)

    @property
    def takes_an_offer(self) -> bool:
        return any(isinstance(question, Offer) and question.accepted for question in self.questions)

    def _convert(self, skill: Skill) -> None:
        keys = {skill_key(skill.name), skill_key(skill.swid)}
        if skill.language:
            self._language(skill)
        elif GUTS_EDGE.key in keys:
            self._guts(skill)
        elif name := next((name for name in _ADDED if self._is_called(skill, name)), None):
            self._offer(skill, name)
        elif _THIEVERY in keys and not self._is_called(skill, names.SECURITY):
            self._thievery(skill)
        else:
            for name, held in self.skill_to_be_called.items():
                if held is skill:
                    self._offer(skill, name)

    def _is_called(self, skill: Skill, name: str) -> bool:
        return skill.name in (name, self.earlier_names.get(name))

    def _own_name(self, name: str) -> str:
        return self.own_names.get(name, name)

    def _add(self, name: str, die: int) -> None:
        progress = self.growth.progress_of(self.sheet.skill_for_name(name))
        progress.skill, progress.die = replace(progress.skill, name=self._own_name(name)), die

    def _offer(self, skill: Skill, name: str) -> None:
        target = self._renamed(skill, name)
        if target == skill or not self._accepts(skill.id, arrow(*_described(skill, target))):
            return
        self._put(skill, target, name)
        if name == names.SMALL_ARMS and not self.sheet.named(names.GUNNERY) and skill.die:
            label = say("future-perfect.list.gunnery", skill=self._own_name(names.GUNNERY), die=die_name(skill.die))
            if self._accepts("gunnery", label, default=False):
                self._add(names.GUNNERY, skill.die)

    def _thievery(self, skill: Skill) -> None:
        free = [name for name in (names.SECURITY, names.SLEIGHT_OF_HAND) if not self.sheet.named(name)]
        if not free:
            return
        options: list[tuple[str, Text]] = [
            ("", say("future-perfect.list.keep")),
            *((name, self._own_name(name)) for name in free),
        ]
        if len(free) > 1:
            options.append(("+".join(free), say("future-perfect.list.both", die=die_name(skill.die))))
        label = say("future-perfect.list.becomes", skill=skill.name)
        chosen = next((value for value, _ in options if value == self.chosen.get(skill.id)), "")
        self.questions.append(Choice(skill.id, label, options, chosen))
        if chosen:
            first, *others = chosen.split("+")
            self._put(skill, self._renamed(skill, first), first)
            for name in others:
                self._add(name, skill.die)

    def _guts(self, skill: Skill) -> None:
        if not self._accepts(skill.id, say("future-perfect.list.removeGuts", skill=skill.name)):
            return
        self.growth.record(skill.name, die_name(skill.die), say("future-perfect.list.removed"), RemoveSkill(skill))
        if any(edge.key == GUTS_EDGE.key for edge in self.sheet.edges):
            return
        qualifies = all(is_met(requirement, self.character) for requirement in GUTS_EDGE.requirements)
        label = say("future-perfect.list.gutsEdge" if qualifies else "future-perfect.list.gutsEdgeUnmet")
        if self._accepts("guts-edge", label, default=False):
            self.growth.gain_edge(GUTS_EDGE.name, AddEdge(None))

    def _language(self, skill: Skill) -> None:
        target = replace(skill, attribute="smarts", die=self.growth.language_die, follows_smarts=True)
        rolls = say("future-perfect.rollsSmarts")
        before = say("future-perfect.withDie", name=skill.name, die=die_name(skill.die))
        if skill.die and target != skill and self._accepts(skill.id, arrow(before, rolls)):
            self.growth.record(skill.name, die_name(skill.die), rolls, PutSkill(target))

    def _native_language(self, typed: str) -> None:
        self.questions.append(NativeLanguage(typed, [skill.name for skill in self.sheet.skills if skill.language]))
        if not (name := language_skill_name(typed)):
            return
        use_up_free_language(self.growth)
        if knows_language(self.sheet, name):
            self.growth.record(name, NOTHING, say("future-perfect.list.isNative"))
        else:
            learn_language(self.growth, name)

    def _mend_mentions(self) -> None:
        """Follows this step's renames, and earlier ones: a weapon fresh from a compendium still asks for Shooting."""
        holders: dict[str, dict[str, None]] = {}
        for mention in self.sheet.mentions:
            holders.setdefault(mention.skill, {})[mention.holder] = None
        for old, users in holders.items():
            skill = self.sheet.named(old)
            if skill is None or old == (new := self.new_names.get(skill.id, skill.name)):
                continue
            label = say("future-perfect.list.redirect", holders=list(users), old=old, new=new)
            if skill.id in self.new_names:
                self.questions.append(label)
            elif not self._accepts(f"mentions/{old}", label):
                continue
            self.growth.record(say("future-perfect.list.holders", holders=list(users)), old, new, Redirect(old, new))

    def _renamed(self, skill: Skill, name: str) -> Skill:
        attribute = self.settings.security_attribute if name == names.SECURITY else skill.attribute
        return replace(skill, name=self._own_name(name), attribute=attribute)

    def _put(self, skill: Skill, target: Skill, listed_as: str) -> None:
        if target.name != skill.name:
            self.new_names[skill.id] = target.name
        # The swid is what keeps Edges' requirements, and this skill's past rolls, pointing at it.
        target = replace(target, swid=skill.swid or skill_key(listed_as), listed_as=listed_as)
        self.growth.record(say("future-perfect.column.skill"), *_described(skill, target), PutSkill(target))

    def _accepts(self, key: str, label: Text, default: bool = True) -> bool:
        offer = Offer(key, label, self.accepted.get(key, default))
        self.questions.append(offer)
        return offer.accepted


def _described(before: Skill, after: Skill) -> tuple[Text, Text]:
    def linked(skill: Skill) -> Text:
        if skill.attribute is None or before.attribute == after.attribute:
            return skill.name
        return say("future-perfect.list.linked", skill=skill.name, attribute=attribute_name(skill.attribute))

    return linked(before), linked(after)
