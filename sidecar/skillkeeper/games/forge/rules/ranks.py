"""A skill's level and base, for the moment that shows its player a rise or a fall."""

from collections.abc import Iterator, Sequence

from skillkeeper.core.play import SkillRef
from skillkeeper.core.ranks import SkillRank
from skillkeeper.core.text import say
from skillkeeper.games.forge.rules.growth import TOP_BASE
from skillkeeper.games.forge.rules.sheet import ForgeCharacter, SkillChange
from skillkeeper.games.forge.rules.wording import base_text

# A level outweighs any change of base, so a new one is a rise, and is listed first, though it lowers the base.
LEVEL_HEIGHT = 10 * TOP_BASE


def skill_rank(leveled: bool, level: int, base: int | None) -> SkillRank:
    if base is None:
        return SkillRank(height=LEVEL_HEIGHT, text=say("forge.known"))
    grade = say("forge.moment.level", level=level) if leveled else ""
    return SkillRank(height=LEVEL_HEIGHT * (level if leveled else 1) + base, text=base_text(base), grade=grade)


def changed_ranks(character: ForgeCharacter, changes: Sequence[object]) -> Iterator[tuple[SkillRef, SkillRank]]:
    """Filling in an empty skill sheet is no advancement."""
    for change in changes if character.sheet.skills else ():
        if isinstance(change, SkillChange) and (learned := change.learned):
            rank = skill_rank(learned.kind == "leveled", learned.level, learned.base)
            yield SkillRef(id=change.skill, name=change.label), rank
