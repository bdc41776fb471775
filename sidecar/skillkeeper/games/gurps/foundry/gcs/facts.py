"""The few facts of a GCS file that maintenance needs and Game Aid's import drops."""

from itertools import islice

from skillkeeper.core import limits
from skillkeeper.core.documents import dig, text
from skillkeeper.core.numbers import as_int
from skillkeeper.games.gurps.foundry.gcs.bonuses import Bonuses
from skillkeeper.games.gurps.foundry.gcs.contents import TRAIT_LISTS, FileContents, FileSkill
from skillkeeper.games.gurps.foundry.gcs.criteria import SkillIndex
from skillkeeper.games.gurps.foundry.gcs.defaults import Defaults
from skillkeeper.games.gurps.foundry.gcs.file import GcsFile
from skillkeeper.games.gurps.foundry.gcs.talents import talents_in
from skillkeeper.games.gurps.foundry.values import attribute_in, first_step_in
from skillkeeper.games.gurps.rules.records import FileFacts, SkillFacts
from skillkeeper.games.gurps.rules.sheet import Build


def facts_of(file: GcsFile, read: FileContents) -> FileFacts:
    traits = list(file.rows(*TRAIT_LISTS))
    index = SkillIndex(file.name, read.skills)
    defaults, bonuses = Defaults(index, text(dig(file.root, "profile.tech_level"))), Bonuses(read.skills, index)
    levels, points = bonuses.totals(file)
    weapons = {weapon.row.id: defaults.built_on(weapon.defaults, weapon.owner) for weapon in read.weapons}
    return FileFacts(
        file_name=file.name,
        total=as_int(file.root.get("total_points")),
        half_attributes=dig(file.root, "settings.use_half_stat_defaults") is True,
        skills=tuple(_skill(skill, defaults, levels[skill.row.id], points[skill.row.id]) for skill in read.skills),
        weapons=weapons,
        talents=tuple(islice(talents_in([trait for trait in traits if not trait.disabled], bonuses), limits.TALENTS)),
        disabled_traits=tuple(filter(None, (text(trait.data.get("id")) for trait in traits if trait.disabled))),
    )


def _skill(skill: FileSkill, defaults: Defaults, bonus: int, free_points: int) -> SkillFacts:
    row, data = skill.row, skill.node.data
    difficulty = row.difficulty.casefold().rpartition("/")[2]
    first_step, limit, chosen = first_step_in(row.difficulty), None, None
    if row.kind == "technique":
        bases, limit = defaults.built_on([data["default"]], skill.node), as_int(data.get("limit"))
    elif row.kind == "spell":
        # Its points cannot raise a ritual spell above its skill. Bonuses come on top.
        bases, limit = defaults.of_ritual(skill), bonus
    else:
        bases = defaults.of_skill(skill)
        chosen = defaults.chosen_by(skill, bases)
    if row.kind == "technique" or (row.kind == "spell" and bases):
        first_step = -1 if difficulty in ("h", "") else 0
    elif first_step is not None and skill.optional_speciality and difficulty != "w":
        first_step = min(0, first_step + 1)  # An optional speciality is one step easier.
    build = None
    if first_step is not None:
        build = Build(
            first_step=first_step,
            bonus=bonus,
            free_points=free_points,
            load_factor=as_int(data.get("encumbrance_penalty_multiplier")) or 0,
            limit=limit if bases else None,
            chosen_default=chosen,
        )
    return SkillFacts(
        id=row.id,
        name=row.name,
        points=as_int(row.points) or 0,
        attribute=attribute_in(row.difficulty),
        wildcard=difficulty == "w",
        bases=bases,
        build=build,
    )
