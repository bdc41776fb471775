"""Actors and chat messages of a Forge: Out of Chaos table, with invented skills."""

import json

from skillkeeper.games.forge.rules.records import Characteristics, ListedSkill, id_for
from skillkeeper.games.forge.rules.skill_csv import write_skills
from tests.support.documents import upload

RULE_SET = "forge"
SYSTEM = "worldbuilding"
STEP = "advance"

CRAFTS = ["Marsh", "Ridge", "Cellar", "Harbour", "Ember", "Frost", "Market", "Barrow", "Thicket", "Tide"]
ARTS = ["Lore", "Craft", "Fighting", "Scouting"]


def skill_list(skills=40):
    """Percentage and leveled skills by turns. Every fourth is a weapon, whose success is declared."""
    listed = []
    for index in range(skills):
        lap, place = divmod(index, len(CRAFTS) * len(ARTS))
        name = f"{CRAFTS[place // len(ARTS)]} {ARTS[place % len(ARTS)]}" + (f" {lap + 1}" if lap else "")
        if index % 2:
            more = {"kind": "percentage", "base_formula": "(INS + AWR) * 2"}
        else:
            more = {"kind": "leveled", "base_formula": "STR + DEX * 2", "max_level_formula": "DEX / 2 + 4"}
            more |= {"bonus_per_level": 1, "bonus_label": "to hit", "declared": index % 4 == 2}
        listed.append(ListedSkill(id=id_for(name, ()), name=name, **more))
    return listed


def stored_actor(actor_id, name, scores, skills):
    flags = {"skillkeeper": {"forge": {"scores": scores, "skills": skills}}}
    return {"_id": actor_id, "name": name, "type": "character", "system": {}, "items": [], "flags": flags}


def actor(rng, actor_id, name, skills=40):
    scores = {characteristic.id: rng.randint(45, 130) / 10 for characteristic in Characteristics().listed}
    learned = {
        listed.id: {
            "name": listed.name,
            "kind": listed.kind,
            "level": rng.randint(1, 3) if listed.kind == "leveled" else 1,
            "base": rng.randint(25, 75),
        }
        for listed in skill_list(skills)
    }
    return stored_actor(actor_id, name, scores, learned)


def learned(actor):
    return actor["flags"]["skillkeeper"]["forge"]["skills"]


def _message(actor, skill_id, modifiers, facts, rolls):
    name = learned(actor)[skill_id]["name"]
    listed = [{"label": "", "value": value} for value in modifiers]
    return {
        "speaker": {"scene": None, "actor": actor["_id"], "token": None, "alias": actor["name"]},
        "flavor": name,
        "rolls": rolls,
        "whisper": [],
        "blind": False,
        "flags": {"skillkeeper": {"attempt": {"skill": skill_id, "name": name, "modifiers": listed, **facts}}},
    }


def d100(actor, skill_id, face, modifiers=(), bonus=0):
    die = {"class": "Die", "options": {}, "evaluated": True, "number": 1, "faces": 100, "modifiers": []}
    die["results"] = [{"result": face, "active": True}]
    rolled = {"class": "Roll", "options": {}, "dice": [], "formula": "1d100", "terms": [die], "total": face}
    facts = {"base": learned(actor)[skill_id]["base"], "bonus": bonus}
    return _message(actor, skill_id, modifiers, facts, [json.dumps(rolled | {"evaluated": True})])


def declared(actor, skill_id, modifiers=(), source=None):
    return _message(actor, skill_id, modifiers, {"declared": True} | ({"source": source} if source else {}), [])


def roll(rng, actor):
    skills = list(learned(actor).items())
    first_half = skills[: max(1, len(skills) // 2)]
    skill_id, skill = rng.choice([entry for entry in first_half if 0 < entry[1]["base"] < 100] or first_half)
    return d100(actor, skill_id, rng.randint(1, max(1, skill["base"])))


def unmatched_roll(rng, actor):
    message, number = roll(rng, actor), rng.randrange(10)
    message["flags"]["skillkeeper"]["attempt"] |= {"skill": f"strangeArt{number}", "name": f"Strange Art {number}"}
    return message


def edit_a_skill(actor):
    next(iter(learned(actor).values()))["base"] ^= 1


def csv_upload(content):
    return upload("skills.csv", content)


def prepare(table, skills=40):
    table.press("forge-skills", "import", file=csv_upload(write_skills(skill_list(skills))))


def adjustment(rng, actor):
    skill_id, skill = rng.choice(list(learned(actor).items()))
    base = rng.choice([base for base in range(20, 80) if base != skill["base"]])
    return {f"{skill_id}/base": base, f"{skill_id}/credits": rng.randint(1, 5)}
