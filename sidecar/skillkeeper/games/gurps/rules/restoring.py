"""Putting skills' points where they should be on a copy that has others: a sheet after an import, or a file."""

from collections.abc import Sequence

from skillkeeper.games.gurps.rules.guesses import knowledge_of
from skillkeeper.games.gurps.rules.point_history import Move, PointHistory, unmoved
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


def came_by_import(character: GurpsCharacter, moves: Sequence[Move]) -> bool:
    """Whether the skills' present points were imported, with all that follows from them, and not typed in.

    Only an import adds the points up anew. Where the totals do not tell, old values are taken to be an old file's.
    """
    sheet, history = character.sheet, PointHistory(character)
    if sheet.counted is not None:
        uncounted = sum(skill.points for skill in sheet.entries) - sheet.counted
        if uncounted == 0:
            return True
        if uncounted == sum(move.before - move.after for move in moves) or sheet.counted == character.balance.counted:
            return False
    return all(history.has_held(move.skill, move.before) for move in moves)


def shift_after_import(character: GurpsCharacter, moves: Sequence[Move]) -> int:
    """How far the sheet's total must move. Points that the player has bought since go back to the unspent ones."""
    every_skill = {move.skill.id: move for move in (*unmoved(character), *moves)}
    return PointHistory(character).total_shift(list(every_skill.values()), character.sheet.totals.get("total"))
