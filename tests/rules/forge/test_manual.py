import re
from pathlib import Path

from skillkeeper.rules.forge.settings import ForgeSettings
from skillkeeper.rules.forge.skill_csv import read_skills
from tests.rules.forge.support import odds_command

MANUAL = (Path(__file__).parents[3] / "docs" / "forge.md").read_text(encoding="utf-8")


def example(language):
    return re.search(rf"```{language}\n(.*?)```", MANUAL, re.DOTALL)[1]


def test_the_example_file_imports_whole():
    imported = read_skills(example("csv").encode(), ForgeSettings())
    assert (len(imported.skills), imported.ignored_columns) == (4, [])


def test_the_example_command_prints_what_is_shown():
    command, *shown = example("console").splitlines()
    assert odds_command(command.removeprefix("$ skillkeeper odds forge"))[1] == shown
