"""One character as a GCS file in each format, and as an actor of each version of Game Aid."""

import json

from tests.games.gurps import documents as game
from tests.games.gurps.gcs_model import KINDS
from tests.support import documents


def _named(name, modifier=0, **more):
    return {"type": "skill", "name": name, "modifier": modifier} | more


def _skill(key, name, difficulty, points, level, relative, *defaults, **more):
    row = {"id": f"s{key}", "name": name, "difficulty": difficulty, "points": points, "defaults": list(defaults)}
    return row | {"calc": {"level": level, "rsl": relative}} | more


def _bonus(compare, qualifier, **more):
    name = {"compare": compare, "qualifier": qualifier}
    return {"type": "skill_bonus", "selection_type": "skills_with_name", "name": name, "amount": 1} | more


def _weapon(key, usage, calc, *defaults):
    return {"id": key, "usage": usage, "defaults": list(defaults), "calc": calc}


def character_file():
    dx = {"type": "dx", "modifier": -5}
    sword = (dx, _named("Broadsword"), _named("Shortsword", -2))
    feint = {"id": "qFeint", "name": "Feint", "difficulty": "h", "points": 3, "default": _named("Broadsword")}
    combat = [
        _skill("Sword", "Broadsword", "dx/a", 12, 15, "DX+3", dx, _named("Shortsword", -2)),
        _skill("Shield", "Shield", "dx/e", 2, 13, "DX+1", {"type": "dx", "modifier": -4}, specialization="Buckler"),
        _skill(
            "Guns",
            "Guns",
            "dx/e",
            1,
            12,
            "DX+0",
            {"type": "dx", "modifier": -4},
            tech_level="4",
            specialization="@Gun@",
            replacements={"Gun": "Pistol"},
        ),
        feint | {"calc": {"level": 17, "rsl": "+2"}},
    ]
    talent = {"id": "tNose", "name": "Nose for Trouble", "tags": ["Talent"], "levels": 2, "can_level": True}
    features = [
        _bonus("starts_with", "track"),
        _bonus("is", "@Lore@", specialization={"compare": "is_not", "qualifier": "Demons"}),
    ]
    photographic = {"id": "mPhoto", "name": "Photographic", "disabled": True}
    return {
        "version": 5,
        "total_points": 150,
        "profile": {"name": "Rosamund", "portrait": "AAAA"},
        "attributes": [{"attr_id": name.lower(), "calc": {"value": value}} for name, value in game.ATTRIBUTES.items()],
        "traits": [
            talent | {"features": features, "replacements": {"Lore": "Hidden Lore"}},
            {"id": "tMemory", "name": "Eidetic Memory", "modifiers": [photographic]},
            {
                "id": "TOld",
                "name": "Lost",
                "disabled": True,
                "children": [{"id": "tHealer", "name": "Talent (Healer)", "tags": ["Talent"], "levels": 1}],
            },
        ],
        "skills": [
            {"id": "SCombat", "name": "Combat", "children": combat},
            _skill("Track", "Tracking", "per/a", 1, 14, "Per+1", {"type": "per", "modifier": -5}),
            _skill("Faerie", "Hidden Lore", "iq/a", 1, 13, "IQ+1", specialization="Færies"),
            _skill("Demon", "Hidden Lore", "iq/a", 2, 12, "IQ+0", specialization="Demons"),
        ],
        "equipment": [
            {
                "id": "eBlade",
                "description": "Grandmother",
                "weapons": [_weapon("wSwing", "Swing", {"level": 16, "parry": "11U"}, *sword)],
            },
            {
                "id": "eLid",
                "description": "Pot Lid",
                "weapons": [_weapon("wBash", "Bash", {"level": 13, "block": "9"}, _named("Shield"))],
            },
            {
                "id": "eGun",
                "description": "Barker",
                "weapons": [_weapon("WShot", "", {"level": 12}, _named("Guns", specialization="Pistol"), dx)],
            },
            {
                "id": "eWhip",
                "description": "Whip",
                "weapons": [_weapon("wLash", "Lash", {"level": 7}, _named("Whip"), dx)],
            },
        ],
    }


_OLD_TYPES = {letter: name for name, letter in KINDS.items()}


def in_format(version):
    """Before format 5, rows had a `type`, other ids, and no blanks to fill in."""
    source = json.dumps(character_file())
    if version == 5:
        return json.loads(source)

    def older(row):
        if "id" in row:
            row["type"], row["id"] = _OLD_TYPES.get(row["id"][0], "other"), f"0000-{row['id']}"
        if version == 2 and "tags" in row:
            row["categories"], row["levels"] = row.pop("tags"), str(row["levels"])
        row.pop("replacements", None)
        return row

    root = json.loads(source.replace("@Gun@", "Pistol").replace("@Lore@", "Hidden Lore"), object_hook=older)
    root["advantages" if version == 2 else "traits"] = root.pop("traits")
    return root | {"type": "character", "version": version}


def saved(root=None):
    return json.dumps(root or character_file(), indent="\t", ensure_ascii=False).encode() + b"\n"


def upload(content):
    return documents.upload("Rosamund.gcs", content)


def imported_actor(**more):
    """The file's character in Game Aid 0.18."""
    return game.sheet(
        game.container(
            "Combat",
            game.skill("Broadsword", 15, 12, uuid="sSword"),
            game.skill("Shield (Buckler)", 13, 2, uuid="sShield"),
            game.skill("Guns/TL4 (Pistol)", 12, 1, uuid="sGuns"),
            game.skill("Feint (Broadsword)", 17, 3, uuid="qFeint", type="TECHNIQUE", relativelevel="+2"),
        ),
        game.skill("Tracking", 14, 1, "Per", uuid="sTrack"),
        game.skill("Hidden Lore (Færies)", 13, 1, "IQ", uuid="sFaerie"),
        game.skill("Hidden Lore (Demons)", 12, 2, "IQ", uuid="sDemon"),
        game.melee("Grandmother", "Swing", 16, parry="11U"),
        game.melee("Pot Lid", "Bash", 13, block="9"),
        game.melee("Whip", "Lash", 7),
        game.ranged("Barker", 12),
        game.Entry("ads", {"name": "Nose for Trouble 2", "uuid": "tNose", "level": 2}),
        game.Entry("ads", {"name": "Talent (Healer) 1", "uuid": "tHealer", "level": 1}),
        **more,
    )


def item_actor(id_prefix="A"):
    """A like character in Game Aid 1.0, whose import makes new items each time."""

    def item(kind, name, **system):
        return {"_id": f"{id_prefix}{name[:15]:0<15}", "type": kind, "name": name, "system": system}

    def skill(name, difficulty, level, points, relative, kind="skill", **more):
        fields = {"difficulty": difficulty, "importedLevel": level, "points": points, "relativelevel": relative}
        return item(kind, name, importid=f"s{name}", otf="", **fields, **more)

    def weapon(name, kind, level, otf, **more):
        action = {"type": kind, "name": None, "mode": "", "importedLevel": level, "otf": otf} | more
        return item("equipment", name, actions={f"{id_prefix}action": action})

    parry = {"parry": {"canParry": True, "modifier": 1}, "block": {"canBlock": False, "modifier": 0}}
    attributes = {name.upper(): {"importedValue": value, "value": 10} for name, value in game.ATTRIBUTES.items()}
    return {
        "_id": "Rosamund00000000",
        "name": "Rosamund",
        "type": "character",
        "system": {"attributes": attributes, "totalpoints": {"skills": 16, "spells": 2, "total": 150, "unspent": 0}},
        "items": [
            skill("Combat", "", 0, 0, ""),
            skill("Broadsword", "dx/a", 14, 8, "DX+2"),
            skill("Guns", "dx/e", 13, 2, "DX+1", techlevel="4", specialization="Pistol"),
            skill("Feint", "h", 16, 3, "+2", notes="Default: Broadsword\nA favourite."),
            skill("Light", "iq/h", 11, 2, "IQ-1", kind="spell"),
            item("feature", "Photographic Memory", disabled=True),
            item("feature", "Talent (Healer)", level=3),
            weapon("Grandmother", "meleeAttack", 14, 'dx-5|S:"Broadsword"|S:"Shortsword"-2', mode="Swing", **parry),
            weapon("Barker", "rangedAttack", 13, 'S:"Guns*(Pistol)"|dx-4'),
            weapon("Old Sword", "meleeAttack", 14, "", **parry),
        ],
    }
