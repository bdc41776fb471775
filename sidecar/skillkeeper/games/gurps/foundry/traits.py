"""Memory, Talents and Job Training, as far as English names and notes give them away."""

import re
from collections.abc import Iterable, Sequence

from skillkeeper.core.frozen import replace
from skillkeeper.games.gurps.foundry.rows import TraitRow
from skillkeeper.games.gurps.rules.names import skill_key, spellings
from skillkeeper.games.gurps.rules.records import FileFacts
from skillkeeper.games.gurps.rules.sheet import Coverage, GurpsSkill, Memory
from skillkeeper.games.gurps.rules.target import MEMORY_BONUS

# The Basic Set's Talents. An import drops the skills that a Talent covers.
_STANDARD_TALENTS = {
    "animal friend": "animal handling, falconry, packing, riding, teamster, veterinary",
    "artificer": "armoury, carpentry, electrician, electronics repair, engineer, machinist, masonry, mechanic, smith",
    "business acumen": "accounting, administration, economics, finance, gambling, market analysis, merchant, "
    "propaganda",
    "gifted artist": "artist, jeweler, leatherworking, photography, sewing",
    "green thumb": "biology, farming, gardening, herb lore, naturalist",
    "healer": "diagnosis, esoteric medicine, first aid, pharmacy, physician, physiology, psychology, surgery, "
    "veterinary",
    "mathematical ability": "accounting, astronomy, cryptography, engineer, finance, market analysis, mathematics, "
    "physics",
    "musical ability": "group performance (conducting), musical composition, musical influence, musical instrument, "
    "singing",
    "outdoorsman": "camouflage, fishing, mimicry, naturalist, navigation, survival, tracking",
    "smooth operator": "acting, carousing, detect lies, diplomacy, fast-talk, intimidation, leadership, panhandling, "
    "politics, public speaking, savoir-faire, sex appeal, streetwise",
}
_TALENT = re.compile(r"talent ?[(:] ?([^()]*)\)?")
_LEVEL = re.compile(r" \(?([0-9]{1,2})\)?$")


def is_named_as_talent(name: str) -> bool:
    return "talent" in skill_key(name) or skill_key(name) in _STANDARD_TALENTS


def memory_of(traits: Iterable[TraitRow]) -> Memory:
    found: list[Memory] = ["none"]
    for trait in traits:
        name = skill_key(trait.name)
        if name.startswith(("eidetic memory", "photographic memory")):
            found.append("photographic" if "photographic" in f"{name} {skill_key(trait.notes)}" else "eidetic")
    return max(found, key=MEMORY_BONUS.__getitem__)


def coverage_of(traits: Iterable[TraitRow], skills: Sequence[GurpsSkill], file: FileFacts | None) -> list[Coverage]:
    """The sheet says which Talents a character has, and at what level. A file only says what they cover."""
    talents = file.talents if file else ()
    by_key, by_trait = {talent.key: talent for talent in talents}, {talent.trait: talent for talent in talents}
    found = {}
    for trait in traits:
        numbered = _LEVEL.search(trait.name)
        name = trait.name[: numbered.start()] if numbered else trait.name
        level = max(0, int(numbered[1]) if numbered else 1) if trait.level is None else max(0, trait.level)
        talent = _TALENT.match(skill_key(name))
        standard = _STANDARD_TALENTS.get(talent[1] if talent else skill_key(name), "")
        advantage = Coverage(kind="training" if skill_key(name).startswith("job training") else "talent", name=name)
        filed = by_key.get(advantage.key) or (by_trait.get(trait.id) if trait.id else None)
        if filed and filed.skills:
            found[advantage.key] = replace(advantage, level=level, skills=filed.skills)
        elif talent or standard or advantage.kind == "training" or filed:
            listed = {skill_key(part).rstrip(".") for part in re.split(r"[,;:\n]| and ", f"{standard},{trait.notes}")}
            covered = tuple(skill.ref for skill in skills if not listed.isdisjoint(spellings(skill.name)))
            found[advantage.key] = replace(advantage, level=level, skills=covered)
    return list(found.values())
