"""Which traits of a GCS file are Talents, and the skills that each covers."""

from collections.abc import Iterator, Sequence

from skillkeeper.core.documents import text
from skillkeeper.core.play import SkillRef
from skillkeeper.games.gurps.foundry.gcs.bonuses import Bonus, Bonuses, bonuses_of, level_of
from skillkeeper.games.gurps.foundry.gcs.file import Node
from skillkeeper.games.gurps.foundry.traits import is_named_as_talent
from skillkeeper.games.gurps.rules.names import skill_key, spellings
from skillkeeper.games.gurps.rules.records import FileTalent

# These add 1 a level to several skills, as a Talent does, and are none.
_OTHER_ADVANTAGES = ("charisma", "high manual dexterity", "magery", "ritual magery", "slippery")
_FEWEST_SKILLS = 3


def talents_in(traits: Sequence[Node], bonuses: Bonuses) -> Iterator[FileTalent]:
    seen = set()
    for trait in traits:
        raising = [
            bonus
            for bonus in bonuses_of(trait)
            if bonus.amount > 0 and not (bonus.in_points or bonus.selection.spells_by)
        ]
        name = trait.field("name")
        if name not in seen and _is_talent(trait, raising):
            seen.add(name)
            rows = {skill.row.id: skill.row for bonus in raising for skill in bonuses.covered(bonus.selection)}
            skills = tuple(SkillRef(id=row.id, name=row.name) for row in rows.values() if row.kind == "skill")
            yield FileTalent(kind="talent", name=name, skills=skills, trait=text(trait.data.get("id")))


def _is_talent(trait: Node, raising: Sequence[Bonus]) -> bool:
    """Many lack the tag. Their names tell, or else what they do, in whatever language."""
    name = trait.field("name")
    if "talent" in map(skill_key, trait.labels) or (raising and is_named_as_talent(name)):
        return True
    one_a_level = sum(bonus.per_level and bonus.amount == level_of(trait) for bonus in raising)
    return one_a_level >= _FEWEST_SKILLS and spellings(name)[-1] not in _OTHER_ADVANTAGES
