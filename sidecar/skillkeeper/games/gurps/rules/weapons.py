"""Which skill a weapon uses: as the GM said, as the sheet or file says, or as its name and level suggest."""

import re
from functools import lru_cache

from skillkeeper.games.gurps.rules.names import skill_key, spellings, without_tech_level
from skillkeeper.games.gurps.rules.records import GurpsCharacter
from skillkeeper.games.gurps.rules.sheet import Basis, GurpsSheet, GurpsSkill, Weapon

# Combat skills, each with words that point to it from a weapon's name or mode, besides its own.
_UNARMED = {
    "boxing": "punch",
    "brawling": "punch kick bite claw claws fangs hooves striker talons teeth",
    "judo": "grapple",
    "karate": "punch kick",
    "sumo wrestling": "grapple",
    "wrestling": "grapple",
}
_MELEE = _UNARMED | {
    "axe/mace": "hatchet pick hammer",
    "broadsword": "sword bastard cavalry club katana longsword scimitar",
    "cloak": "cape",
    "flail": "morningstar nunchaku",
    "force sword": "",
    "garrote": "",
    "innate attack": "jet",
    "jitte/sai": "",
    "knife": "dagger stiletto kukri dirk",
    "kusari": "chain",
    "lance": "",
    "main-gauche": "",
    "polearm": "glaive halberd naginata poleaxe bill",
    "rapier": "",
    "saber": "sabre",
    "shield": "buckler",
    "shortsword": "sword baton cutlass falchion gladius machete",
    "smallsword": "foil",
    "spear": "javelin pike trident",
    "staff": "quarterstaff",
    "tonfa": "",
    "two-handed axe/mace": "great long greataxe maul scythe warhammer",
    "two-handed flail": "",
    "two-handed sword": "greatsword bastard katana",
    "whip": "",
}
_RANGED = {
    "beam weapons": "laser blaster",
    "blowpipe": "",
    "bolas": "",
    "bow": "longbow shortbow",
    "crossbow": "prodd",
    "gunner": "",
    "guns": "gun",
    "innate attack": "fireball lightning",
    "lasso": "lariat",
    "liquid projector": "flamethrower",
    "net": "",
    "sling": "",
    "spear thrower": "atlatl",
    "throwing": "grenade rock",
    "thrown weapon": "",
}
_KINDS = {
    "revolver": "pistol",
    "derringer": "pistol",
    "carbine": "rifle",
    "smg": "submachine",
    "dagger": "knife",
    "fireball": "projectile",
    "hatchet": "axe",
    "javelin": "spear",
}
_UNARMED_WORDS = frozenset(" ".join(_UNARMED.values()).split())


def modes_alike(weapon: Weapon, sheet: GurpsSheet) -> list[Weapon]:
    """The modes of one weapon that must use one skill, such as its swing and its thrust. It is among them."""
    same_figures = [
        other
        for other in sheet.weapons_by_item.get((weapon.item, weapon.ranged), ())
        if (other.level, other.bases) == (weapon.level, weapon.bases)
    ]
    if len(same_figures) < 2 or weapon not in same_figures or _is_unarmed(weapon):
        return [weapon]
    likely = likely_skill(weapon, sheet)
    return [other for other in same_figures if not _is_unarmed(other) and likely_skill(other, sheet) == likely]


def link_of(weapon: Weapon, character: GurpsCharacter) -> tuple[str, str]:
    """The key of the GM's choice of skill for it, whether that has been made or not, and a name for the key."""
    modes = modes_alike(weapon, character.sheet)
    keys = [key for mode in (weapon, *modes) for key in (mode.link, mode.former_id)]
    link = next((key for key in keys if key in character.answers), modes[0].link)
    names = list(dict.fromkeys(mode.mode for mode in modes))
    return link, f"{weapon.item} ({', '.join(filter(None, names))})" if len(names) > 1 else weapon.name


def known_bases(weapon: Weapon, character: GurpsCharacter) -> tuple[Basis, ...] | None:
    """What the weapon's level follows, or None if that is only to be guessed. The GM's link outranks the file."""
    if not character.answers or (link := link_of(weapon, character)[0]) not in character.answers:
        return weapon.bases
    ref = character.answers[link]
    if ref is None:
        return ()
    skill = character.sheet.find(ref)
    if skill is None or skill in character.sheet.trained_behind(weapon.bases or ()):
        return weapon.bases
    return bases_through(weapon, skill)


def bases_through(weapon: Weapon, skill: GurpsSkill) -> tuple[Basis, ...]:
    # Anyone can punch at DX, so a lost unarmed skill takes the attack no lower than that.
    floor = (Basis(source="DX"),) if _is_unarmed(weapon) else ()
    return Basis(source=skill.id), *floor


def likely_skill(weapon: Weapon, sheet: GurpsSheet) -> GurpsSkill | None:
    """A guess, which must always be shown to the GM as one."""
    # What follows a comma is a calibre, and a pistol may fire ".22 Long Rifle".
    words = _words(re.sub(r",[^(]*", " ", weapon.name))
    words |= {_KINDS[word] for word in words if word in _KINDS}
    known = _RANGED if weapon.ranged else _MELEE
    trained = [
        skill for skill in sheet.skills if (skill.points > 0 or skill.level == weapon.level) and skill.attribute == "DX"
    ]
    if _is_unarmed(weapon):
        candidates = [skill for skill in trained if _words(_UNARMED.get(_family(skill), "")) & words]
    elif any(_family(skill) in _MELEE or _family(skill) in _RANGED for skill in trained):
        candidates = [skill for skill in trained if _family(skill) in known]
    else:
        candidates = trained  # The sheet may be in another language, which leaves only its own names and levels.

    def fit(skill: GurpsSkill) -> int:
        named = len(_words(without_tech_level(skill.name)) & words)
        hinted = not _words(known.get(_family(skill), "")).isdisjoint(words)
        return (4 + named if named else 0) + (2 if named else 4) * hinted + 3 * (skill.level == weapon.level)

    # A weapon far below a skill is being used at default, or with another skill.
    candidates = [skill for skill in candidates if not weapon.level or (skill.level or 0) - weapon.level <= 4]
    best = max(candidates, key=lambda skill: (fit(skill), _family(skill) not in _UNARMED, skill.points), default=None)
    return best if best and fit(best) else None


def _family(skill: GurpsSkill) -> str:
    return spellings(skill.name)[-1]


def _is_unarmed(weapon: Weapon) -> bool:
    return not weapon.ranged and not _UNARMED_WORDS.isdisjoint(_words(weapon.name))


@lru_cache(maxsize=8192)
def _words(name: str) -> frozenset[str]:
    return frozenset(re.findall(r"[^\W\d]{3,}", skill_key(name))) - {"attack", "thrown", "weapon", "weapons"}
