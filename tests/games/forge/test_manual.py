import re
from fractions import Fraction
from pathlib import Path

from skillkeeper.games.forge.rules.formula import reader_for
from skillkeeper.games.forge.rules.records import Characteristics, Settings
from skillkeeper.games.forge.rules.skill_csv import read_skills

MANUAL = (Path(__file__).parents[3] / "docs" / "forge.md").read_text(encoding="utf-8")


def example(language):
    return re.search(rf"```{language}\n(.*?)```", MANUAL, re.DOTALL)[1]


def test_the_example_file_imports_whole():
    imported = read_skills(example("csv").encode(), Settings())
    assert (len(imported.skills), imported.ignored_columns) == (4, [])


def test_the_example_formulas_can_be_worked_out():
    section = MANUAL.split("## Write a formula")[1].split("\n## ")[0]
    listed = Characteristics().listed
    reader = reader_for(listed)
    scores = {characteristic.id: Fraction(10) for characteristic in listed}
    formulas = re.findall(r"\| `([^`]+)` \|$", section, re.MULTILINE)
    assert [reader.parse(reader.check(formula)).value(scores) for formula in formulas] == [40, 15, 30, 35]
