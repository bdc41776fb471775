"""The GM's pages for the skill list: the whole of it, and one skill."""

from typing import Any

from skillkeeper.errors import Refusal
from skillkeeper.rules.forge.parts import search_field
from skillkeeper.rules.forge.settings import KINDS, ForgeSettings, ListedSkill, id_for, name_key
from skillkeeper.rules.forge.sheet import ForgeTable
from skillkeeper.rules.forge.skill_csv import read_skills, write_skills
from skillkeeper.rules.forge.skill_list import read_label, read_name, text_readers, with_skills
from skillkeeper.rules.forge.wording import NOTHING, bonus_text, kind_text
from skillkeeper.rules.rule_set import Page
from skillkeeper.screens.blocks import Block, Field, Grid, Line, Link, Row
from skillkeeper.screens.form import Done, File, Form
from skillkeeper.text import Text, say


def edit_link(label: Text, listed: ListedSkill) -> Link:
    return Link(label, SKILL_EDITOR.name, {"skill": listed.id})


def _draw_list(table: ForgeTable, form: Form) -> list[Block]:
    settings = table.settings
    tools: list[Block] = [
        Link(say("forge.skills.add"), SKILL_EDITOR.name, tone="strong"),
        form.upload("import", say("forge.skills.import"), ".csv,.tsv,.txt", lambda file: _import(file, settings)),
        form.button(
            "export",
            say("forge.skills.export"),
            lambda: Done(download=File("forge-skills.csv", write_skills(settings.skills))),
        ),
    ]
    search, found = search_field(form, settings.skills)
    names = ("skill", "kind", "slots", "formula", "maxLevel", "bonus", "success")
    rows = [_row(listed) for listed in settings.skills if found(listed)]
    empty = say("forge.skills.noneFound" if settings.skills else "forge.skills.empty")
    return [Row(tools), *search, Grid([say(f"forge.column.{name}") for name in names], rows, empty)]


def _row(listed: ListedSkill) -> list[Block]:
    leveled = listed.kind == "leveled"
    return [
        edit_link(listed.name, listed),
        kind_text(listed.kind),
        str(listed.slots),
        listed.base_formula or (Line(say("forge.skills.noFormula"), "warning") if leveled else NOTHING),
        (leveled and listed.max_level_formula) or NOTHING,
        (leveled and bonus_text(listed, listed.bonus_per_level)) or NOTHING,
        say("forge.success.declared" if listed.declared else "forge.success.d100"),
    ]


def _import(file: File, settings: ForgeSettings) -> Done:
    imported = read_skills(file.content, settings)
    before = {listed.id: listed for listed in settings.skills}
    added = sum(listed.id not in before for listed in imported.skills)
    changed = sum(before.get(listed.id, listed) != listed for listed in imported.skills)
    notice = say("forge.skills.imported", added=added, changed=changed)
    if imported.ignored_columns:
        notice = say("forge.skills.importedExcept", imported=notice, columns=imported.ignored_columns[:10])
    return Done(notice, with_skills(settings, imported.skills))


def _draw_editor(table: ForgeTable, form: Form) -> list[Block]:
    settings = table.settings
    old = _edited(table, form.params.get("skill"))
    # A name that has not been typed yet is no mistake until the skill is saved.
    readers = text_readers(settings) | {"name": read_label}
    values: dict[str, Any] = {}

    def typed(name: str, default: str, *, hint: Text = "") -> Field[str]:
        field = form.text(name, say(f"forge.editor.field.{name}"), default, hint=hint)
        try:
            values[name] = readers[name](field.value)
        except Refusal as refusal:
            form.reject(field, refusal.text)
        return field

    name = typed("name", old.name)
    if any(each.id != old.id and name_key(each.name) == name_key(values.get("name", "")) for each in settings.skills):
        form.reject(name, say("forge.editor.nameTaken"))
    kind = form.choice("kind", say("forge.column.kind"), [(each, kind_text(each)) for each in KINDS], old.kind)
    ways = [("d100", say("forge.success.d100")), ("declared", say("forge.success.declared"))]
    hint = say("forge.editor.successHint")
    success = form.choice("success", say("forge.column.success"), ways, ways[old.declared][0], hint=hint)
    values |= {"kind": kind.value, "declared": success.value == "declared"}
    words = [each.abbreviation or each.name for each in settings.characteristics.listed]
    blocks: list[Block] = [
        name,
        kind,
        typed("slots", str(old.slots)),
        success,
        typed("base_formula", old.base_formula, hint=say("forge.editor.formulaHint", words=words)),
    ]
    if kind.value == "leveled":
        to_chance = form.tick("bonus_to_chance", say("forge.editor.toChance"), old.bonus_to_chance)
        values["bonus_to_chance"] = to_chance.value
        blocks += [
            typed("max_level_formula", old.max_level_formula, hint=say("forge.editor.maxLevelHint")),
            typed("bonus_per_level", f"{old.bonus_per_level:g}"),
            typed("bonus_label", old.bonus_label, hint=say("forge.editor.labelHint")),
            to_chance,
        ]

    def save(then: Link) -> Done:
        new_id = id_for(read_name(name.value), {each.id for each in settings.skills})
        new = old.model_copy(update=values | {"id": old.id or new_id})
        return Done(say("forge.editor.saved", name=new.name), with_skills(settings, [new]), then=then)

    back = Link(say("forge.editor.back"), SKILL_LIST.name)
    buttons: list[Block] = [form.button("save", say("save"), lambda: save(back), tone="strong")]
    if old in settings.skills:
        remove = say("forge.column.remove")
        confirm = say("forge.editor.confirmRemove", name=old.name)
        buttons.append(
            form.button("remove", remove, lambda: _remove(table, old, back), confirm=confirm, reads_fields=False)
        )
    else:
        another = Link(say("forge.skills.add"), SKILL_EDITOR.name)
        buttons.append(form.button("save-and-add", say("forge.editor.saveAndAdd"), lambda: save(another)))
    return [*blocks, Row([*buttons, back])]


def _edited(table: ForgeTable, skill_id: str | None) -> ListedSkill:
    """The list's entry; else that of a skill which is only on a sheet, so that saving lists it; else a blank one."""
    on_sheets = (skill.listed for character in table.characters for skill in character.sheet.skills)
    blank = ListedSkill(id="", name="", kind="percentage")
    return next((listed for listed in (*table.settings.skills, *on_sheets) if listed.id == skill_id), blank)


def _remove(table: ForgeTable, listed: ListedSkill, then: Link) -> Done:
    knowers = [each.name for each in table.characters if any(skill.listed == listed for skill in each.sheet.skills)]
    if knowers:
        raise Refusal(say("forge.editor.inUse", name=listed.name, characters=knowers))
    skills = tuple(each for each in table.settings.skills if each != listed)
    return Done(settings=table.settings.model_copy(update={"skills": skills}), then=then)


SKILL_LIST: Page[ForgeTable] = Page("forge-skills", say("forge.skills.title"), _draw_list, "campaign")
SKILL_EDITOR: Page[ForgeTable] = Page("forge-skill", say("forge.editor.title"), _draw_editor, "campaign", listed=False)
