"""What makes a list of characteristics valid, and how formulas follow a change to it."""

import re
from collections.abc import Container, Iterable, Sequence
from functools import partial

from skillkeeper.core.errors import Refusal
from skillkeeper.core.frozen import replace
from skillkeeper.core.text import Text, say
from skillkeeper.games.forge.rules.formula import RESERVED_WORDS, reader_for
from skillkeeper.games.forge.rules.records import Characteristic, Characteristics, Settings
from skillkeeper.games.forge.rules.skill_list import read_label, read_name

_WORD = re.compile(r"[^\W\d_]+(?:[ '’][^\W\d_]+)*")


def read_word(typed: str, taken: Container[str], *, needed: bool) -> str:
    """A name or abbreviation that a formula can tell from every other, and from its own signs and numbers."""
    word = read_name(typed) if needed else read_label(typed)
    if word and not _WORD.fullmatch(word):
        raise Refusal(say("forge.characteristics.letters"))
    if word.casefold() in RESERVED_WORDS or word.casefold() in taken:
        raise Refusal(say("forge.characteristics.taken", word=word))
    return word


def read_slots_formula(typed: str, listed: tuple[Characteristic, ...]) -> str:
    formula = reader_for(listed).check(typed)
    if not formula:
        raise Refusal(say("forge.characteristics.noSlots"))
    return formula


def reworded(formula: str, old: tuple[Characteristic, ...], new: Iterable[Characteristic]) -> str:
    """The formula in the characteristics' new names."""
    return reader_for(old).renamed(formula, {characteristic.id: characteristic for characteristic in new})


def with_characteristics(settings: Settings, characteristics: Characteristics) -> Settings:
    """Refuses a list under which a stored formula could no longer be read."""
    taken: set[str] = set()
    for listed in characteristics.listed:
        words = read_word(listed.name, taken, needed=True), read_word(listed.abbreviation, taken, needed=False)
        taken |= {word.casefold() for word in words if word}
    reword = partial(reworded, old=settings.characteristics.listed, new=characteristics.listed)
    skills = tuple(
        replace(skill, base_formula=reword(skill.base_formula), max_level_formula=reword(skill.max_level_formula))
        for skill in settings.skills
    )
    formulas: Sequence[tuple[Text, str]] = [
        (say("forge.characteristics.slots"), characteristics.slots_formula),
        *((skill.name, text) for skill in skills for text in (skill.base_formula, skill.max_level_formula)),
    ]
    for owner, formula in formulas:
        try:
            reader_for(characteristics.listed).check(formula)
        except Refusal as refusal:
            raise Refusal(say("forge.characteristics.breaks", owner=owner, cause=refusal.text)) from None
    return replace(settings, characteristics=characteristics, skills=skills)
