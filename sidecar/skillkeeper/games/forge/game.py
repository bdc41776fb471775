"""Forge: Out of Chaos, put together."""

from skillkeeper.games.forge.foundry.adapter import ForgeSheetAdapter
from skillkeeper.games.forge.rules.commands import (
    CancelSkillImport,
    ConfirmSkillImport,
    ExportSkillList,
    ImportSkillList,
    RemoveCharacteristic,
    RemoveListedSkill,
    SaveCharacteristics,
    SaveListedSkill,
    UndoListChange,
)
from skillkeeper.games.forge.rules.rule_set import ForgeRules
from skillkeeper.games.forge.views.adjust import ADJUST
from skillkeeper.games.forge.views.advancement import ADVANCE
from skillkeeper.games.forge.views.characteristics import CHARACTERISTICS
from skillkeeper.games.forge.views.forecast import FORECASTER
from skillkeeper.games.forge.views.learning import ENTER, LEARN
from skillkeeper.games.forge.views.progress import ForgeProgress
from skillkeeper.games.forge.views.skill_list import SKILL_EDITOR, SKILL_LIST
from skillkeeper.games.game import Game

GAME = Game(
    ForgeRules(),
    ForgeSheetAdapter(),
    ForgeProgress,
    steps=(ADVANCE.erased(), LEARN.erased(), ENTER.erased(), ADJUST.erased()),
    pages=(SKILL_LIST, SKILL_EDITOR, CHARACTERISTICS),
    commands=(
        SaveListedSkill,
        RemoveListedSkill,
        ImportSkillList,
        ConfirmSkillImport,
        CancelSkillImport,
        ExportSkillList,
        SaveCharacteristics,
        RemoveCharacteristic,
        UndoListChange,
    ),
    manual="forge",
    forecaster=FORECASTER,
)
