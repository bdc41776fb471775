"""Points that an import or a hand edit has changed on the sheet: what they owe the total, and taking note of them."""

from collections.abc import Collection, Sequence

from skillkeeper.core.frozen import replace
from skillkeeper.games.gurps.rules.point_history import Move, PointHistory, unmoved, with_snapshot
from skillkeeper.games.gurps.rules.records import GurpsCharacter, PointChanges, Stage
from skillkeeper.games.gurps.rules.sheet import GurpsSkill


def came_by_import(character: GurpsCharacter, moves: Sequence[Move]) -> bool:
    """Whether the skills' present points were imported, with all that follows from them, and not typed in.

    Only an import adds the points up anew. Where the totals do not tell, old values are taken to be an old file's.
    """
    sheet, history = character.sheet, PointHistory(character)
    if sheet.counted is not None:
        as_left = sheet.counted == character.balance.counted
        miscount, otherwise_out = character.profile.miscount, miscount_without(character, moves)
        typed_in = otherwise_out in (0, miscount)
        # An edit by hand can happen to make up for totals that were out, but it never moves them. Where every step has
        # been undone, the only sign of that is an edit of just the size that was missing.
        unmoved_totals = as_left or (character.balance.counted is None and otherwise_out == miscount)
        if miscount_without(character, []) == 0 and not (miscount and typed_in and unmoved_totals):
            return True
        if as_left or typed_in:
            return False
    return all(history.has_held(move.skill, move.before) for move in moves)


def miscount_without(character: GurpsCharacter, edits: Sequence[Move]) -> int:
    """The points that the sheet's totals leave out, apart from those of these edits."""
    sheet = character.sheet
    edited = sum(move.before - move.after for move in edits)
    return sum(skill.points for skill in sheet.entries) - (sheet.counted or 0) - edited


def was_bought(character: GurpsCharacter, skill: GurpsSkill) -> bool:
    """Whether it has gained points on a copy that had paid for all its losses, which is then no old file."""
    history = PointHistory(character)
    origin = history.on_sheet.get(skill.id)
    return origin is not None and skill.points > origin.points and origin.shift == history.shift(skill)


def as_accepted(
    character: GurpsCharacter, *, kept: Collection[str] = (), disputed: Collection[str] = ()
) -> GurpsCharacter:
    """With the sheet's points taken as right, but for those that are `disputed`. Both are ids.

    Points that came back with an old total are forgiven. Any others were paid for, so what was lost stays lost.
    """
    history = PointHistory(character)
    moves = [
        Move(skill.ref, skill.points, run.points if run else skill.points)
        for skill in character.sheet.skills
        if skill.id not in disputed and skill.gap != "points"
        if ((run := history.run(skill)) and run.points != skill.points) or skill.id in kept
    ]
    if not moves:
        return character
    origins = history.on_sheet if came_by_import(character, moves) else {}
    runs = {run.id: run for run in character.balance.edits}
    for move in moves:
        skill, run, origin = move.skill, history.run(move.skill), origins.get(move.skill.id)
        stage = Stage(points=move.after, total_shift=origin.shift - history.shift(skill) if origin else 0, kept=True)
        if stage.total_shift or move.before != move.after:
            stages = (*(runs.pop(run.id, run).stages if run else ()), stage)
            runs[skill.id] = PointChanges(id=skill.id, name=skill.name, points=move.before, stages=stages)
    return replace(
        character,
        balance=replace(character.balance, edits=tuple(runs.values())),
        profile=replace(character.profile, snapshots=history.snapshots),
    )


def shift_after_import(character: GurpsCharacter, unanswered: Collection[str]) -> int:
    """How far a repair moves the sheet's total. Points that the player has bought since go back to the unspent ones.

    A skill that has the right points counts too, since it may have been lost and bought back, or lowered by hand.
    """
    history = PointHistory(character)
    return sum(
        history.shift(skill) - origin.shift
        for skill in character.sheet.skills
        if skill.id not in unanswered and (origin := history.on_sheet.get(skill.id))
    )


def shift_to_undo(character: GurpsCharacter, skill: GurpsSkill) -> int:
    """For a skill that has its points back from before the last step. If they were paid for, the price is returned."""
    history = PointHistory(character)
    run, origin = history.run(skill), history.on_sheet.get(skill.id)
    steps = [place for place, stage in enumerate(run.stages) if not stage.kept] if run else []
    if not (run and origin and steps):
        return 0
    in_total = history.shift(skill) if run.points == skill.points else origin.shift
    return sum(stage.total_shift for stage in run.stages[: steps[-1]]) - in_total


def with_answer_noted(
    character: GurpsCharacter, moves: Sequence[Move], total_shift: int, unanswered: Collection[str]
) -> GurpsCharacter:
    """With a snapshot of the sheet as the GM's answer leaves it, so that the next answer counts nothing twice."""
    history, total = PointHistory(character), character.sheet.totals.get("total")
    snapshots = with_snapshot(
        history.snapshots,
        list({move.skill.id: move for move in (*unmoved(character), *moves)}.values()),
        character.balance.edits,
        None if total is None else total + total_shift,
        shifts={skill: origin.shift for skill, origin in history.on_sheet.items() if skill in unanswered},
    )
    return replace(character, profile=replace(character.profile, snapshots=snapshots))
