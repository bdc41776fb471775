"""Fields, checks and blocks that several pages share."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction

from skillkeeper import limits
from skillkeeper.errors import Refusal
from skillkeeper.rules.forge.growth import HIGHEST_LEVEL, TOP_BASE
from skillkeeper.rules.forge.settings import ForgeSettings, ListedSkill, name_key
from skillkeeper.rules.forge.sheet import ForgeCharacter, credits_of, slots_for
from skillkeeper.screens.blocks import Block, Field, Line, Meter
from skillkeeper.screens.form import Form
from skillkeeper.text import Text, say

SEARCH_FROM = 20  # A shorter list is taken in at a glance.


def search_field(form: Form, skills: Sequence[ListedSkill]) -> tuple[list[Block], Callable[[ListedSkill], bool]]:
    """A search box where the list is long, and whether a skill answers to it."""
    if len(skills) < SEARCH_FROM:
        return [], lambda listed: True
    search = form.text("search", say("forge.search"))
    return [search], lambda listed: name_key(search.value) in name_key(listed.name)


def level_field(form: Form, skill_id: str, listed: ListedSkill, default: int) -> Field[int]:
    label = say("forge.field.level", skill=listed.name)
    return form.number(f"{skill_id}/level", label, default, low=1, high=HIGHEST_LEVEL, bare=True)


def base_field(form: Form, skill_id: str, listed: ListedSkill, default: int | None) -> Field[int | None]:
    label = say("forge.field.base", skill=listed.name)
    field = form.optional_number(f"{skill_id}/base", label, default, low=listed.lowest_base, high=TOP_BASE, bare=True)
    if field.value is None and listed.kind != "basic" and not field.error:
        form.reject(field, say("forge.field.baseNeeded"))
    return field


def credit_limit_refusal(character: ForgeCharacter, added: int) -> Text:
    if added > 0 and sum(credits_of(character).values()) + added > limits.CREDITS_PER_STEP:
        return say("forge.creditLimit", most=limits.CREDITS_PER_STEP)
    return ""


def slots_block(used: int, scores: Mapping[str, Fraction], settings: ForgeSettings) -> tuple[Block, int | None]:
    """With the number of free slots, which is negative where they are exceeded and None where it is not known."""
    try:
        slots = slots_for(scores, settings)
    except Refusal as refusal:
        return Line(say("forge.slots.unknown", used=used, cause=refusal.text), "muted"), None
    free = slots - used
    text = say("forge.slots.free" if free >= 0 else "forge.slots.over", used=used, slots=slots, left=abs(free))
    return Meter(used, max(used, slots, 1), text, "plain" if free >= 0 else "warning"), free
