"""The points that skills keep when they lose a level."""

from collections.abc import Iterator, Sequence

from skillkeeper.games.gurps.rules.guesses import Knowledge
from skillkeeper.games.gurps.rules.levels import Calculation
from skillkeeper.games.gurps.rules.sheet import GurpsSkill


def after_losses(known: Knowledge, losing: Sequence[GurpsSkill]) -> Calculation:
    """The skills lose together, whichever group each is in, so their order does not matter."""
    losing = [skill for skill in losing if not known.is_spared(skill)]
    after = known.now.with_points({skill.id: 0 for skill in losing if skill.points == 1})
    places = {skill: place for place, skill in enumerate(known.now.points)} if len(losing) > 1 else {}
    others = [skill for skill in losing if skill.points > 1]
    for skill in sorted(others, key=lambda skill: (len(after.sources(skill.id)), places.get(skill.id))):
        after = after.with_points({skill.id: _points_kept(skill, known.now.levels[skill.id] or 0, after)})
    return after


def one_by_one(known: Knowledge, ranked: Sequence[GurpsSkill]) -> Iterator[tuple[Calculation, int]]:
    """For each skill in turn: how it stands if it is the last to lose, and the points lost in all by then."""
    lost: dict[str, int] = {}
    for place, skill in enumerate(ranked):
        family = known.now.recipes.family(skill.id)
        losing = [other for other in ranked[: place + 1] if other.id in family] if len(family) > 1 else [skill]
        after = after_losses(known, losing)
        lost.update((other.id, other.points - after.points[other.id]) for other in losing)
        yield after, sum(lost.values())


def _points_kept(skill: GurpsSkill, began: int, so_far: Calculation) -> int:
    """The fewest that leave it one level below where it began, or none if no number of points does."""

    def level_with(points: int) -> int | None:
        return so_far.with_points({skill.id: points}).levels[skill.id]

    if (so_far.levels[skill.id] or 0) < began:
        return skill.points  # Following its source has cost it a level already.
    if level_with(0) == began - 1:
        return 0
    fewest = so_far.fewest_points(skill.id, began - 1, skill.points)
    return fewest if level_with(fewest) == began - 1 else 0
