"""Small GCS characters. Their calculated figures come from the tests' model of GCS."""

from tests.games.gurps.gcs_files import saved, upload
from tests.games.gurps.gcs_model import imported, saved_by_gcs
from tests.games.gurps.solo import Hero


def default(text):
    """From "dx-5", "Rapier-4" or "Guns:Rifle-2"."""
    name, _, penalty = text.partition("-")
    modifier = {"modifier": -int(penalty)} if penalty else {}
    if name.islower():
        return {"type": name} | modifier
    name, _, speciality = name.partition(":")
    return {"type": "skill", "name": name} | ({"specialization": speciality} if speciality else {}) | modifier


def skill(name, difficulty, points, *defaults, **more):
    title, _, speciality = name.partition(":")
    row = {"id": f"s{name}", "name": title, "difficulty": difficulty, "points": points}
    return row | {"specialization": speciality, "defaults": list(map(default, defaults))} | more


def technique(name, parent, points, **more):
    return {"id": f"q{name}", "name": name, "difficulty": "h", "points": points, "default": default(parent)} | more


def ritual(name, college, points, prerequisites=0):
    row = {"id": f"r{name}", "name": name, "difficulty": "h", "points": points, "college": [college]}
    return row | {"base_skill": "Ritual Magic", "prereq_count": prerequisites}


def weapon(name, *defaults, modes=("Swing",), **more):
    weapons = [
        {"id": f"w{name}{mode}", "usage": mode, "defaults": list(map(default, defaults))} | more for mode in modes
    ]
    return {"id": f"e{name}", "description": name, "quantity": 1, "equipped": True, "weapons": weapons}


def pack(pounds):
    return {"id": "ePack", "description": "Pack", "calc": {"extended_weight": f"{pounds} lb"}}


def talent(name, levels, *skills, **more):
    features = [
        {"type": "skill_bonus", "name": {"compare": "is", "qualifier": one}, "amount": 1, "per_level": True}
        for one in skills
    ]
    return {"id": f"t{name}", "name": name, "levels": levels, "features": features} | more


def character(*rows, unspent=4, **attributes):
    """With 100 points in attributes, which are all 12 unless given."""
    lists = {"skills": "sq", "spells": "pr", "traits": "t", "equipment": "e"}
    values = dict.fromkeys(("st", "dx", "ht", "iq", "per", "will"), 12) | attributes
    return saved_by_gcs(
        {
            "version": 5,
            "profile": {"name": "Rosamund"},
            "total_points": 100 + unspent + sum(row.get("points", 0) for row in rows),
            "attributes": [
                {"attr_id": name, "calc": {"value": value, "points": 100 * (name == "dx")}}
                for name, value in values.items()
            ],
            **{name: [row for row in rows if row["id"][0] in kinds] for name, kinds in lists.items()},
        }
    )


def hero_of(root, *, with_file=True):
    hero = Hero(imported(root))
    if with_file:
        hero.press("gcs", "read", file=upload(saved(root)))
    return hero
