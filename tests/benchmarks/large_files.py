"""The largest files that a user may hand in."""

import csv
import io

from skillkeeper.core import limits
from skillkeeper.games.forge.rules.records import DESCRIPTION_CHARACTERS, MOST_SKILLS
from tests.games.forge.documents import skill_list
from tests.games.gurps import gcs_files

PROSE = "On a success by 5 or more, the user’s next attempt takes half the time. See the notes on hurrying. "


def largest_gcs_file():
    """The tests' character, with as many more skills, traits and weapons as fit. A portrait would be less work."""

    def with_extras(count):
        root = gcs_files.character_file()
        skill, trait, item = root["skills"][1], root["traits"][1], root["equipment"][0]
        for number in range(count):
            name, notes = f"Craft {number}", {"reference": "B208", "local_notes": PROSE}
            weapon = item["weapons"][0] | {"id": f"w{number}", "defaults": [{"type": "skill", "name": name}]}
            root["skills"].append(skill | notes | {"id": f"s{number}", "name": name})
            root["traits"].append(trait | notes | {"id": f"t{number}", "name": f"Quirk {number}"})
            root["equipment"].append(notes | {"id": f"e{number}", "description": f"Tool {number}", "weapons": [weapon]})
        return gcs_files.saved(root)

    return _largest(with_extras)


def largest_skill_csv():
    """A full list, with the longest descriptions, and notes in a column that is not read."""

    def with_notes(length):
        text = io.StringIO()
        rows = csv.writer(text)
        rows.writerow(["Name", "Kind", "Base formula", "Maximum level", "Description", "Notes"])
        for number, skill in enumerate(skill_list(MOST_SKILLS)):
            description, notes = (f"{number}. {PROSE * 100}"[:size] for size in (DESCRIPTION_CHARACTERS, length))
            formula = f"{skill.base_formula} + {number % 20}"
            rows.writerow([skill.name, skill.kind, formula, skill.max_level_formula, description, notes])
        return text.getvalue().encode()

    return _largest(with_notes)


def _largest(make):
    """`make` takes a number, and gives a file that grows in step with it."""
    number = 1000
    for _ in range(2):
        number = number * limits.FILE_BYTES // len(make(number))
    while len(content := make(number)) < 0.99 * limits.FILE_BYTES:
        number += number // 100
    assert len(content) <= limits.FILE_BYTES
    return content
