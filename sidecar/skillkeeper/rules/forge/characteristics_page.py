"""The GM's page for the list of characteristics and the slots formula."""

import re
from collections.abc import Sequence
from functools import partial

from skillkeeper.errors import Refusal
from skillkeeper.rules.forge.formula import RESERVED_WORDS, reader_for
from skillkeeper.rules.forge.settings import (
    MOST_CHARACTERISTICS,
    Characteristic,
    Characteristics,
    ForgeSettings,
    id_for,
)
from skillkeeper.rules.forge.sheet import ForgeTable
from skillkeeper.rules.forge.skill_list import read_label, read_name
from skillkeeper.rules.rule_set import Page
from skillkeeper.screens.blocks import Block, Field, Grid, Line, Row
from skillkeeper.screens.form import Done, Form
from skillkeeper.text import Text, say

_WORD = re.compile(r"[^\W\d_]+(?:[ '’][^\W\d_]+)*")


def _draw(table: ForgeTable, form: Form) -> list[Block]:
    settings = table.settings
    old = settings.characteristics
    blank = [Characteristic(id="new", name="")] if len(old.listed) < MOST_CHARACTERISTICS else []
    taken = set(RESERVED_WORDS)
    edited: list[Characteristic] = []
    rows: list[list[Block]] = []
    for each in (*old.listed, *blank):
        title = each.name or say("forge.characteristics.new")
        name = form.text(f"{each.id}/name", say("forge.characteristics.nameOf", name=title), each.name, bare=True)
        label = say("forge.characteristics.abbreviationOf", name=title)
        short = form.text(f"{each.id}/abbreviation", label, each.abbreviation, bare=True)
        if each.name or name.value or short.value:
            words = _word(form, name, taken, needed=True), _word(form, short, taken, needed=False)
            taken |= {word.casefold() for word in words if word}
            new_id = each.id if each.name else id_for(words[0], {other.id for other in old.listed})
            edited.append(Characteristic(id=new_id, name=words[0], abbreviation=words[1]))
        last: Block = Line(say("forge.characteristics.addHint"), "muted")
        if each.name:
            confirm = say("forge.characteristics.confirmRemove", name=each.name)
            remove = partial(_remove, settings, each)
            last = form.button(
                f"{each.id}/remove", say("forge.column.remove"), remove, confirm=confirm, reads_fields=False
            )
        rows.append([name, short, last])

    listed = old.listed if form.errors else tuple(edited)
    rename = partial(reader_for(old.listed).renamed, renamed={each.id: each for each in listed})
    slots = form.text("slots", say("forge.characteristics.slots"), rename(old.slots_formula))
    slots_formula = old.slots_formula
    try:
        slots_formula = reader_for(listed).check(slots.value)
        if not slots_formula:
            raise Refusal(say("forge.characteristics.noSlots"))
    except Refusal as refusal:
        form.reject(slots, refusal.text)

    def save() -> Done:
        skills = tuple(
            skill.model_copy(
                update={
                    "base_formula": rename(skill.base_formula),
                    "max_level_formula": rename(skill.max_level_formula),
                }
            )
            for skill in settings.skills
        )
        characteristics = Characteristics(listed=listed, slots_formula=slots_formula)
        return _checked(settings.model_copy(update={"characteristics": characteristics, "skills": skills}))

    columns = [say(f"forge.column.{name}") for name in ("name", "abbreviation", "remove")]
    return [
        Line(say("forge.characteristics.hint"), "muted"),
        Grid(columns, rows),
        slots,
        Row([form.button("save", say("save"), save, tone="strong")]),
    ]


def _word(form: Form, field: Field[str], taken: set[str], *, needed: bool) -> str:
    """A name or abbreviation that a formula can tell from every other, and from its own signs and numbers."""
    try:
        word = read_name(field.value) if needed else read_label(field.value)
        if word and not _WORD.fullmatch(word):
            raise Refusal(say("forge.characteristics.letters"))
        if word.casefold() in taken:
            raise Refusal(say("forge.characteristics.taken", word=word))
    except Refusal as refusal:
        form.reject(field, refusal.text)
        return ""
    return word


def _remove(settings: ForgeSettings, removed: Characteristic) -> Done:
    listed = tuple(each for each in settings.characteristics.listed if each != removed)
    characteristics = settings.characteristics.model_copy(update={"listed": listed})
    return _checked(settings.model_copy(update={"characteristics": characteristics}))


def _checked(settings: ForgeSettings) -> Done:
    """Refuses a list of characteristics under which a stored formula could no longer be read."""
    reader = reader_for(settings.characteristics.listed)
    formulas: Sequence[tuple[Text, str]] = [
        (say("forge.characteristics.slots"), settings.characteristics.slots_formula),
        *((skill.name, text) for skill in settings.skills for text in (skill.base_formula, skill.max_level_formula)),
    ]
    for owner, formula in formulas:
        try:
            reader.check(formula)
        except Refusal as refusal:
            raise Refusal(say("forge.characteristics.breaks", owner=owner, cause=refusal.text)) from None
    return Done(say("forge.characteristics.saved"), settings)


CHARACTERISTICS: Page[ForgeTable] = Page("forge-characteristics", say("forge.characteristics.title"), _draw, "campaign")
