"""What makes an entry of the skill list valid, whether it is typed into the editor or read from a file."""

from collections.abc import Callable, Iterable
from typing import Any

from skillkeeper.errors import Refusal
from skillkeeper.rules.forge.figures import read_figure
from skillkeeper.rules.forge.formula import reader_for, tidy
from skillkeeper.rules.forge.settings import (
    MOST_BONUS,
    MOST_SKILLS,
    MOST_SLOTS,
    NAME_CHARACTERS,
    ForgeSettings,
    ListedSkill,
)
from skillkeeper.text import say


def text_readers(settings: ForgeSettings) -> dict[str, Callable[[str], Any]]:
    """For each field of a `ListedSkill` that is typed, the function that reads it or raises `Refusal`."""
    formula = reader_for(settings.characteristics.listed).check
    return {
        "name": read_name,
        "slots": lambda typed: int(read_figure(typed or 1, low=0, high=MOST_SLOTS)),
        "base_formula": formula,
        "max_level_formula": formula,
        "bonus_label": read_label,
        "bonus_per_level": lambda typed: float(read_figure(typed or 0, low=0, high=MOST_BONUS, decimals=2)),
    }


def read_label(typed: str) -> str:
    label = tidy(typed)
    if len(label) > NAME_CHARACTERS:
        raise Refusal(say("form.tooLong", most=NAME_CHARACTERS))
    return label


def read_name(typed: str) -> str:
    name = read_label(typed)
    if not name:
        raise Refusal(say("forge.skills.noName"))
    return name


def with_skills(settings: ForgeSettings, skills: Iterable[ListedSkill]) -> ForgeSettings:
    """With these added to the list, each in the place of any that has its id."""
    merged = {listed.id: listed for listed in (*settings.skills, *skills)}
    if len(merged) > MOST_SKILLS:
        raise Refusal(say("forge.skills.tooMany", most=MOST_SKILLS))
    ordered = sorted(merged.values(), key=lambda listed: listed.name.casefold())
    return settings.model_copy(update={"skills": tuple(ordered)})
