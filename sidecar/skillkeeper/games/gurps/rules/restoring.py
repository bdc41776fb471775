"""Putting skills' points where they should be on a copy that has others: a sheet after an import, or a file."""

from collections.abc import Sequence

from skillkeeper.games.gurps.rules.guesses import knowledge_of
from skillkeeper.games.gurps.rules.point_history import Move
from skillkeeper.games.gurps.rules.records import GurpsCharacter
from skillkeeper.games.gurps.rules.sheet import Levels
from skillkeeper.games.gurps.rules.sheet_changes import SkillChange, WeaponChange, changed_entries, unexplained_part


def restored_entries(
    character: GurpsCharacter, moves: Sequence[Move], levels: Levels
) -> list[SkillChange | WeaponChange]:
    """`levels` are those that are known, and need not follow from the points."""
    known = knowledge_of(character)
    fixed = {
        skill.id: None if (level := levels[skill.id]) is None else level - unexplained_part(skill, known)
        for skill in character.sheet.entries
        if skill.id in levels
    }
    return changed_entries(known, known.now.with_points({move.skill.id: move.after for move in moves}, fixed))
