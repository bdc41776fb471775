"""What a character's total owes to the changes in skills' points.

An old file, or a sheet that has imported one, has a total from before some of them. Points that were lost since must
come off it, and points that were paid for must not. Snapshots tell which moment such a copy is from.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from skillkeeper.core.frozen import replace
from skillkeeper.core.play import SkillRef
from skillkeeper.games.gurps.rules.names import Finder
from skillkeeper.games.gurps.rules.records import GurpsCharacter, PointChanges, SkillStates, Snapshots, Stage

_RECENT_SNAPSHOTS = 24  # These are kept, with the first and with the last few that a file has held.
_FILE_SNAPSHOTS = 4


@dataclass(frozen=True)
class Move:
    """A skill's points as a copy has them, and as they should be."""

    skill: SkillRef
    before: int
    after: int


def with_changes(
    edits: Sequence[PointChanges], moves: Sequence[tuple[Move, bool]], *, paid: bool
) -> tuple[PointChanges, ...]:
    """After a step. Each move comes with whether it ends at a guessed default."""
    runs, earlier = {run.id: run for run in edits}, Finder(edits)
    for move, guessed in moves:
        run = earlier.find(move.skill)
        stages = runs.pop(run.id, run).stages if run else ()
        if move.before != move.after:
            stages += (Stage(points=move.before, total_shift=0 if paid else move.after - move.before),)
        if stages:
            skill = move.skill
            runs[skill.id] = PointChanges(
                id=skill.id, name=skill.name, points=move.after, stages=stages, guessed=guessed
            )
    return tuple(runs.values())


def with_snapshot(
    snapshots: Snapshots,
    moves: Sequence[Move],
    edits: Sequence[PointChanges],
    total: int | None,
    *,
    in_file: bool = False,
) -> Snapshots:
    """Adds the state after `moves`, which list every skill. One that is changed for the first time gains a column."""
    columns, runs, count = Finder(snapshots.skills), Finder(edits), len(snapshots.totals)
    skills = []
    for move in moves:
        column, run = columns.find(move.skill), runs.find(move.skill)
        if column or run:
            earlier = column.states if column else ((run.stages[0].points if run else 0, 0),) * count
            skills.append((move.skill, (*earlier, (move.after, _shift_so_far(run)))))
    totals, in_files = (*snapshots.totals, total), (*snapshots.in_file, in_file)
    last_files = [place for place, held in enumerate(in_files) if held][-_FILE_SNAPSHOTS:]
    kept = sorted({0, *last_files, *range(max(0, count - _RECENT_SNAPSHOTS), count + 1)})
    return Snapshots(
        totals=tuple(totals[place] for place in kept),
        in_file=tuple(in_files[place] for place in kept),
        skills=tuple(
            SkillStates(id=skill.id, name=skill.name, states=tuple(states[place] for place in kept))
            for skill, states in skills
        ),
    )


def unmoved(character: GurpsCharacter) -> list[Move]:
    return [Move(skill.ref, skill.points, skill.points) for skill in character.sheet.skills]


@dataclass(frozen=True)
class PointHistory:
    character: GurpsCharacter

    def run(self, skill: SkillRef) -> PointChanges | None:
        return self._runs.find(skill)

    def has_held(self, skill: SkillRef, points: int) -> bool:
        run, column = self._runs.find(skill), self._columns.find(skill)
        held = [stage.points for stage in run.stages] if run else []
        return points in held or any(state[0] == points for state in (column.states if column else ()))

    def total_shift(self, moves: Sequence[Move], total: int | None) -> int:
        """How far a copy's total must move. `moves` lists every skill, and `total` is the copy's.

        A skill that has the right points may have been lost and bought back since. That is counted only where the copy
        is wholly of one moment, so that a sheet which is repaired a skill at a time pays for it once.
        """
        tracked = [(move, column) for move in moves if (column := self._columns.find(move.skill))]
        place = self._moment_of(tracked, total)
        then = {move.skill.id: column.states[place] for move, column in tracked}
        whole = all(then[move.skill.id][0] == move.before for move, _ in tracked)
        shift = 0
        for move in moves:
            points, shift_then = then.get(move.skill.id, (None, 0))
            run = self.run(move.skill)
            came_back = whole and (run is None or run.points == move.after)
            if points == move.before and (came_back or move.before != move.after):
                shift += _shift_so_far(run) - shift_then
            elif move.before != move.after:
                shift += self._shift_since(move)
        return shift

    def with_file(self, moves: Sequence[Move], total: int | None) -> Snapshots:
        """Notes that a file has been seen with this total. `moves` has its points as `before`."""
        snapshots = self.character.profile.snapshots
        tracked = [(move, column) for move in moves if (column := self._columns.find(move.skill))]
        place = self._moment_of(tracked, total)
        columns = tuple(replace(column, states=(*column.states, column.states[place])) for column in snapshots.skills)
        noted = Snapshots(totals=(*snapshots.totals, total), in_file=(*snapshots.in_file, True), skills=columns)
        return (
            snapshots
            if snapshots.totals and (snapshots.totals[place], snapshots.in_file[place]) == (total, True)
            else noted
        )

    def _moment_of(self, tracked: Sequence[tuple[Move, SkillStates]], total: int | None) -> int:
        """The snapshot that is most like a copy. Of several, a copy is likelier to be from one that a file has held."""
        snapshots = self.character.profile.snapshots

        def likeness(place: int) -> tuple[int, bool, bool, bool, bool, int]:
            same = sum(column.states[place][0] == move.before for move, column in tracked)
            exact, in_file = snapshots.totals[place] == total, snapshots.in_file[place] or place == 0
            return same, exact and in_file, exact, in_file, (snapshots.totals[place] or 0) <= (total or 0), place

        return max(range(len(snapshots.totals)), key=likeness, default=0)

    def _shift_since(self, move: Move) -> int:
        """With no snapshot to go by: since the skill last held these points. Any that it never held were bought."""
        run, column = self.run(move.skill), self._columns.find(move.skill)
        stages = run.stages if run else ()
        held = [(stage.points, sum(one.total_shift for one in stages[:place])) for place, stage in enumerate(stages)]
        then = [shift for points, shift in (*held, *(column.states if column else ())) if points == move.before]
        return _shift_so_far(run) - then[-1] if then else 0

    @cached_property
    def _runs(self) -> Finder[PointChanges]:
        return Finder(self.character.balance.edits)

    @cached_property
    def _columns(self) -> Finder[SkillStates]:
        return Finder(self.character.profile.snapshots.skills)


def _shift_so_far(run: PointChanges | None) -> int:
    return sum(stage.total_shift for stage in run.stages) if run else 0
