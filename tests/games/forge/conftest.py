import pytest

from skillkeeper.games.forge.rules.skill_csv import write_skills
from tests.games.forge import documents as forge
from tests.games.forge.party import sheet
from tests.games.forge.solo import SKILLS


@pytest.fixture
def wren(table):
    blank = {"_id": "newt", "name": "Newt", "type": "character"}
    table.start(forge.RULE_SET, forge.SYSTEM, [sheet("wren"), sheet("coot"), blank])
    table.send({"type": "ImportSkillList", "file": forge.csv_upload(write_skills(SKILLS))})
    return table.actors["wren"]
