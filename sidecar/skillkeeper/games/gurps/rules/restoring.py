"""Putting skills' points where they should be on a copy that has others: a sheet after an import, or a file."""

from collections.abc import Mapping, Sequence

from skillkeeper.core.frozen import replace
from skillkeeper.games.gurps.rules.followers import Entries, left_behind, still_to_repair
from skillkeeper.games.gurps.rules.guesses import Knowledge, knowledge_of
from skillkeeper.games.gurps.rules.point_history import Move
from skillkeeper.games.gurps.rules.records import GurpsCharacter
from skillkeeper.games.gurps.rules.set_levels import set_levels
from skillkeeper.games.gurps.rules.sheet import GurpsSkill, Levels
from skillkeeper.games.gurps.rules.sheet_changes import changed_entries, unexplained_part


def restored_entries(character: GurpsCharacter, moves: Sequence[Move], levels: Levels) -> Entries:
    """`levels` are those that are known, and need not follow from the points."""
    return _entries(knowledge_of(character), {move.skill.id: move.after for move in moves}, levels, {})


def repaired_entries(character: GurpsCharacter, moves: Sequence[Move], levels: Levels) -> Entries:
    """As `restored_entries`, with the levels that the GM had set for these points."""
    known, points = knowledge_of(character), {move.skill.id: move.after for move in moves}
    extras = {
        skill.id: record.extra for skill, record in set_levels(character) if points.get(skill.id) == record.points
    }
    return still_to_repair(known, _entries(known, points, levels, extras), points)


def entries_to_follow(character: GurpsCharacter, before: Mapping[str, GurpsSkill], *, imported: bool) -> Entries:
    """What has yet to move with skills that were edited. `before` has them as they were, by id."""
    sheet = character.sheet
    unedited = replace(sheet, skills=tuple(before.get(skill.id, skill) for skill in sheet.skills))
    known, edited = knowledge_of(replace(character, sheet=unedited)), [sheet.by_id[skill] for skill in before]
    entries = _entries(
        known, {skill.id: skill.points for skill in edited}, {skill.id: skill.level for skill in edited}, {}
    )
    return left_behind(known, entries, before, imported=imported)


def _entries(known: Knowledge, points: Mapping[str, int], levels: Levels, extras: Mapping[str, int]) -> Entries:
    fixed = {
        skill.id: None if (level := levels[skill.id]) is None else level - unexplained_part(skill, known)
        for skill in known.character.sheet.entries
        if skill.id in levels
    }
    return changed_entries(known, known.now.with_points(points, fixed, extras))
