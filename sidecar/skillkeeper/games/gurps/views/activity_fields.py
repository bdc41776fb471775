"""The fields for what a character does in a downtime. The GM's preview and a player's plan have the same ones."""

from collections.abc import Mapping
from itertools import count, islice
from typing import get_args

from skillkeeper.core.text import Text, say
from skillkeeper.games.gurps.rules.records import GurpsCharacter, Settings
from skillkeeper.games.gurps.rules.study import HOURS_IN_A_DAY, WORTH, StudyEntry, can_be_studied
from skillkeeper.games.gurps.rules.wording import hours_figure
from skillkeeper.games.gurps.rules.working_day import UNLISTED_JOB, Job, JobTime
from skillkeeper.ui.blocks import Block, Grid, Row
from skillkeeper.ui.form import Form
from skillkeeper.ui.inputs import choice_input, decimal_input, open_choice_input, tick_input

MOST_ROWS = 12
_TIMES: tuple[JobTime, ...] = get_args(JobTime)

PRACTISED = tick_input("*/*/practised")
JOB = open_choice_input("*/job")
JOB_TIME = choice_input("*/job-time", _TIMES)
# The second key names the row: a number if it was typed into the page, or other text if it came from a plan.
STUDY_SKILL = open_choice_input("*/*/study-skill")
STUDY_WAY = choice_input("*/*/study-way", tuple(WORTH))
STUDY_HOURS = decimal_input("*/*/study-hours", low=0, high=HOURS_IN_A_DAY)


def read_study(form: Form) -> dict[str, dict[str, StudyEntry]]:
    skills, ways, hours = form.by_two_keys(STUDY_SKILL), form.by_two_keys(STUDY_WAY), form.by_two_keys(STUDY_HOURS)
    return {
        character: {
            row: StudyEntry(
                skill=skills.get(character, {}).get(row),
                way=ways.get(character, {}).get(row),
                hours=hours.get(character, {}).get(row),
            )
            for part in (skills, ways, hours)
            for row in part.get(character, {})
        }
        for character in {**skills, **ways, **hours}
    }


def job_fields(character: GurpsCharacter, job: Job | None, settings: Settings, *, with_time: bool) -> Block:
    options: list[tuple[str, Text]] = [("", say("gurps.job.none"))]
    options += [(str(occupation.id), occupation.name) for occupation in settings.occupations]
    options.append((UNLISTED_JOB, say("gurps.job.unlisted")))
    chosen = "" if job is None else str(job.occupation.id) if job.occupation else job.removed or UNLISTED_JOB
    if job and job.removed:
        options.append((job.removed, say("gurps.job.removed")))
    times = [(time, say(f"gurps.job.time.{time}")) for time in _TIMES]
    fields: list[Block] = [
        JOB.field(say("gurps.job.of", name=character.name), chosen, character.id, options=options),
        JOB_TIME.field(say("gurps.job.hours"), job.time if job else "full", character.id, options=times),
    ]
    return Row(fields if with_time else fields[:1])


def study_grid(character: GurpsCharacter, entries: Mapping[str, StudyEntry], *, empty_rows: int = 1) -> Block:
    """The rows that have a skill, and room for more."""
    filled = [row for row, entry in entries.items() if entry.skill]
    free = (row for row in map(str, count(1)) if row not in filled)
    rows = [*filled, *islice(free, max(0, min(empty_rows, MOST_ROWS - len(filled))))]
    rows.sort(key=lambda row: (row.isdecimal(), len(row) if row.isdecimal() else 0, row))
    offered = [(skill.id, character.sheet.label(skill)) for skill in character.sheet.skills if can_be_studied(skill)]
    skills: list[tuple[str, Text]] = [
        ("", say("gurps.study.nothing")),
        *sorted(offered, key=lambda one: one[1].casefold()),
    ]
    ways = [(way, say(f"gurps.study.way.{way}")) for way in WORTH]

    def fields(row: str, number: int) -> list[Block]:
        entry, keys = entries.get(row) or StudyEntry(), (character.id, row)
        skill, way, hours = (
            say(f"gurps.study.field.{name}", name=character.name, n=number) for name in ("skill", "way", "hours")
        )
        return [
            STUDY_SKILL.field(skill, entry.skill or "", *keys, options=skills, in_grid=True),
            STUDY_WAY.field(way, entry.chosen_way, *keys, options=ways, in_grid=True),
            STUDY_HOURS.field(hours, hours_figure(entry.daily_hours), *keys, in_grid=True),
        ]

    columns = [say(f"gurps.column.{name}") for name in ("studied", "way", "hoursADay")]
    return Grid(columns, [fields(row, number) for number, row in enumerate(rows, 1)])
