"""The GM's entries for one character: occupation, exemptions, memory, Talents and Job Training."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, get_args

from skillkeeper.errors import Refusal
from skillkeeper.rules.gurps.changes import standing_of
from skillkeeper.rules.gurps.records import GivenAttribute, GurpsCharacter, GurpsTable, Profile
from skillkeeper.rules.gurps.risk import coverage_in_force, listed_for_occupation
from skillkeeper.rules.gurps.sheet import ATTRIBUTES, Attribute, Coverage, GurpsSkill, Memory
from skillkeeper.rules.play import SkillRef
from skillkeeper.rules.rule_set import Page
from skillkeeper.screens.blocks import Block, Field, Grid, Line, Link, Row, Section
from skillkeeper.screens.form import Done, Form
from skillkeeper.text import Text, say

MOST_COVERAGE = 12
_ATTRIBUTE_OPTIONS: list[tuple[Attribute | Literal[""], Text]] = [("", "?"), *((name, name) for name in ATTRIBUTES)]


@dataclass(frozen=True)
class _Column:
    """A tick for each skill."""

    title: Text
    ticks: dict[str, Field[bool]]  # By skill id.

    def ticked(self, skills: Sequence[GurpsSkill]) -> tuple[SkillRef, ...]:
        return tuple(skill.ref for skill in skills if self.ticks[skill.id].value and not self.ticks[skill.id].disabled)


def _draw(table: GurpsTable, form: Form) -> Sequence[Block]:
    character = table.character
    sheet, profile = character.sheet, character.profile
    skills = sheet.skills

    def column(name: str, title: Text, refs: Sequence[SkillRef]) -> _Column:
        held = sheet.ids(refs)
        labels = {skill.id: say("gurps.maintenance.tick", skill=skill.name, column=title) for skill in skills}
        return _Column(
            title, {key: form.tick(f"{key}/{name}", label, key in held, bare=True) for key, label in labels.items()}
        )

    occupation = _occupation_field(table, form)
    chosen = int(occupation.value) if occupation.value else None
    memory = _memory_field(character, form)
    at_work = column("occupation", say("gurps.status.occupation"), profile.occupation_skills)
    for skill_id in listed_for_occupation(sheet, chosen, table.settings):
        at_work.ticks[skill_id].value = at_work.ticks[skill_id].disabled = True
    exempt = column("exempt", say("gurps.status.exempt"), profile.exempt)
    coverage = [
        (each, _level_field(each, form), column(each.key, each.name, each.skills))
        for each in coverage_in_force(sheet, profile)
    ]
    attributes = _attribute_fields(character, form)

    def entered(added: Sequence[Coverage] = (), removed: str = "") -> Done:
        typed = [
            Coverage(kind=each.kind, name=each.name, level=int(level.value), skills=ticks.ticked(skills))
            for each, level, ticks in coverage
            if each.key != removed
        ]
        changed = Profile(
            occupation=chosen,
            occupation_skills=at_work.ticked(skills),
            exempt=exempt.ticked(skills),
            memory=memory.value or None,
            coverage=(*(each for each in typed if not _as_detected(each, character)), *added),
            attributes=tuple(
                GivenAttribute(id=key, name=sheet.by_id[key].name, attribute=field.value)
                for key, field in attributes.items()
                if field.value
            ),
            file=profile.file,
        )
        return Done(say("saved"), profile=changed)

    def advantage_row(each: Coverage, level: Block) -> list[Block]:
        if each not in profile.coverage:
            return [each.name, say(f"gurps.kind.{each.kind}"), level, Line(say("gurps.maintenance.detected"), "muted")]
        detected = any(found.key == each.key for found in sheet.coverage)
        label = say("gurps.maintenance.redetect" if detected else "gurps.remove")
        remove = form.button(f"{each.key}/remove", label, lambda: entered(removed=each.key))
        return [each.name, say(f"gurps.kind.{each.kind}"), level, remove]

    name = form.text("new/name", say("gurps.maintenance.newName"))

    def add(kind: Literal["talent", "training"]) -> Block:
        def added() -> Done:
            return entered([_checked(Coverage(kind=kind, name=name.value), [each for each, _, _ in coverage])])

        return form.button(f"add/{kind}", say(f"gurps.maintenance.add.{kind}"), added)

    headings = [say(f"gurps.column.{each}") for each in ("advantage", "kind", "level", "source")]
    advantages = Grid(headings, [advantage_row(*each[:2]) for each in coverage], say("gurps.maintenance.noAdvantages"))
    # Twice, since the list of skills between them can be several screens long.
    save_above, save = (form.button(each, say("save"), entered, tone="strong") for each in ("above/save", "save"))
    grid = _skill_grid(skills, attributes, [at_work, exempt, *(ticks for _, _, ticks in coverage)])
    return [
        Row([occupation, memory, Link(say("gurps.maintenance.editOccupations"), "occupations"), save_above]),
        Section(say("gurps.maintenance.advantages"), [advantages, Row([name, add("talent"), add("training")])]),
        Section(say("gurps.maintenance.skills"), [Line(say("gurps.maintenance.hint"), "muted"), grid]),
        save,
    ]


def _occupation_field(table: GurpsTable, form: Form) -> Field[str]:
    options: list[tuple[str, Text]] = [("", say("gurps.maintenance.noOccupation"))]
    options += [(str(each.id), each.name) for each in table.settings.occupations]
    return form.choice("occupation", say("gurps.status.occupation"), options, str(table.character.profile.occupation))


def _memory_field(character: GurpsCharacter, form: Form) -> Field[Memory | Literal[""]]:
    detected = say("gurps.maintenance.asDetected", value=say(f"gurps.memory.{character.sheet.memory}"))
    options: list[tuple[Memory | Literal[""], Text]] = [("", detected)]
    options += [(memory, say(f"gurps.memory.{memory}")) for memory in get_args(Memory)]
    return form.choice("memory", say("gurps.maintenance.memory"), options, character.profile.memory)


def _level_field(each: Coverage, form: Form) -> Field[int]:
    label = say("gurps.maintenance.levelOf", name=each.name)
    return form.number(f"{each.key}/level", label, each.level, low=0, high=99, bare=True)


def _attribute_fields(character: GurpsCharacter, form: Form) -> dict[str, Field[Attribute | Literal[""]]]:
    """A choice for each skill whose attribute the sheet does not give."""
    given = character.sheet.ids(character.profile.attributes)
    return {
        skill.id: form.choice(
            f"{skill.id}/attribute",
            say("gurps.maintenance.tick", skill=skill.name, column=say("gurps.column.attribute")),
            _ATTRIBUTE_OPTIONS,
            skill.attribute,
            bare=True,
        )
        for skill in character.sheet.skills
        if skill.attribute is None or skill.id in given
    }


def _skill_grid(
    skills: Sequence[GurpsSkill], attributes: dict[str, Field[Attribute | Literal[""]]], columns: Sequence[_Column]
) -> Block:
    headings: list[Text] = [say(f"gurps.column.{name}") for name in ("skill", "level", "attribute")]
    rows: list[list[Block]] = [
        [
            skill.name,
            standing_of(skill),
            attributes.get(skill.id, skill.attribute or ""),
            *(column.ticks[skill.id] for column in columns),
        ]
        for skill in skills
    ]
    return Grid([*headings, *(column.title for column in columns)], rows, say("gurps.noSkills"))


def _as_detected(typed: Coverage, character: GurpsCharacter) -> bool:
    """An entry that only repeats what was detected is not kept, so that it goes on following the sheet."""
    sheet = character.sheet
    return any(
        (found.key, found.level, sheet.ids(found.skills)) == (typed.key, typed.level, sheet.ids(typed.skills))
        for found in sheet.coverage
    )


def _checked(new: Coverage, held: Sequence[Coverage]) -> Coverage:
    if not new.name:
        raise Refusal(say("gurps.nameFirst"))
    if any(each.key == new.key for each in held):
        raise Refusal(say("gurps.nameTaken", name=new.name))
    if len(held) >= MOST_COVERAGE:
        raise Refusal(say("gurps.maintenance.tooMany", most=MOST_COVERAGE))
    return new


MAINTENANCE: Page[GurpsTable] = Page("maintenance", say("gurps.maintenance.title"), _draw, "character")
