import re
from pathlib import Path

from skillkeeper.games.forge.rules.records import Settings
from skillkeeper.games.forge.rules.skill_csv import read_skills

MANUAL = (Path(__file__).parents[3] / "docs" / "forge.md").read_text(encoding="utf-8")


def example(language):
    return re.search(rf"```{language}\n(.*?)```", MANUAL, re.DOTALL)[1]


def test_the_example_file_imports_whole():
    imported = read_skills(example("csv").encode(), Settings())
    assert (len(imported.skills), imported.ignored_columns) == (4, [])
