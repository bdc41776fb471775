"""The campaign's occupations: named lists of skills that a job keeps in practice."""

import re
from collections.abc import Sequence

from skillkeeper.errors import Refusal
from skillkeeper.rules.gurps.names import folded
from skillkeeper.rules.gurps.records import GurpsTable, Occupation
from skillkeeper.rules.gurps.risk import listed_for_occupation
from skillkeeper.rules.rule_set import Page
from skillkeeper.screens.blocks import Block, Field, Line, Row, Section
from skillkeeper.screens.form import Done, Form
from skillkeeper.text import say


def _draw(table: GurpsTable, form: Form) -> Sequence[Block]:
    held = table.settings.occupations
    # A character may still name a removed occupation, which a new one must not be mistaken for.
    taken = [each.id for each in held] + [character.profile.occupation or 0 for character in table.characters]
    new = Occupation(id=max(taken, default=0) + 1, name="")
    fields = {each.id: _fields(each, form) for each in (*held, new)}

    def saved(removed: int | None = None) -> Done:
        typed = [
            Occupation(id=key, name=name.value, skills=_listed(skills.value))
            for key, (name, skills) in fields.items()
            if key != removed and (key != new.id or name.value or skills.value)
        ]
        _check_names(typed)
        return Done(say("saved"), settings=table.settings.model_copy(update={"occupations": tuple(typed)}))

    def section(each: Occupation) -> Block:
        confirm = say("gurps.occupations.confirm", name=each.name)
        remove = form.button(f"{each.id}/remove", say("gurps.remove"), lambda: saved(each.id), confirm=confirm)
        return Section(each.name, [*fields[each.id], *_holders(each, table), Row([remove])])

    return [
        Line(say("gurps.occupations.hint"), "muted"),
        *map(section, held),
        Section(say("gurps.occupations.new"), fields[new.id]),
        form.button("save", say("save"), saved, tone="strong"),
    ]


def _fields(each: Occupation, form: Form) -> tuple[Field[str], Field[str]]:
    listed, hint = ", ".join(each.skills), say("gurps.occupations.skillsHint")
    return (
        form.text(f"{each.id}/name", say("gurps.occupations.name"), each.name),
        form.text(f"{each.id}/skills", say("gurps.maintenance.skills"), listed, hint=hint, lines=True),
    )


def _holders(each: Occupation, table: GurpsTable) -> list[Block]:
    """Shows what the list protects, so that a misspelt name is seen before it costs a level."""
    lines: list[Block] = []
    for character in table.characters:
        if character.profile.occupation == each.id:
            listed = listed_for_occupation(character.sheet, each.id, table.settings)
            kept = [skill.name for skill in character.sheet.skills if skill.id in listed]
            lines.append(Line(say("gurps.occupations.keeps", name=character.name, skills=kept or "–"), "muted"))
    return lines


def _listed(typed: str) -> tuple[str, ...]:
    """Split at commas, semicolons and line ends, except inside a speciality's brackets."""
    names = (name.strip() for name in re.findall(r"(?:\([^()\n]*\)|[^,;\n\t])+", typed))
    return tuple(dict.fromkeys(name for name in names if name))


def _check_names(occupations: Sequence[Occupation]) -> None:
    seen = set()
    for each in occupations:
        if not each.name:
            raise Refusal(say("gurps.nameFirst"))
        if folded(each.name) in seen:
            raise Refusal(say("gurps.nameTaken", name=each.name))
        seen.add(folded(each.name))


OCCUPATIONS: Page[GurpsTable] = Page("occupations", say("gurps.occupations.title"), _draw, "campaign")
