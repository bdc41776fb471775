"""Actors and roll messages in the shapes that GURPS Game Aid stores."""

import base64
import html
import json
from dataclasses import dataclass

RULE_SET = "gurps"
SYSTEM = "gurps"
STEP = "downtime"

ATTRIBUTES = {"ST": 11, "DX": 12, "IQ": 12, "HT": 11, "Will": 13, "Per": 13}
SKILLS = [
    ("Broadsword", "DX"),
    ("Research/TL4", "IQ"),
    ("Stealth", "DX"),
    ("Observation", "Per"),
    ("Hiking", "HT"),
    ("Diplomacy", "IQ"),
    ("Riding (Equines)", "DX"),
    ("Intimidation", "Will"),
    ("Bow", "DX"),
    ("First Aid/TL4", "IQ"),
]
OUTCOME_CLASSES = {
    "critical_success": "crit success",
    "success": "success",
    "failure": "failure",
    "critical_failure": "crit failure",
}


@dataclass
class Entry:
    """A row of one of the sheet's lists, before it is given a position."""

    list: str
    data: dict


def skill(name, level, points, attribute="DX", **more):
    relative = f"{attribute}{level - ATTRIBUTES[attribute]:+d}"
    stored = {"name": name, "uuid": f"s-{name}", "type": "SKILL", "import": level, "level": "", "points": points}
    return Entry("skills", stored | {"relativelevel": relative, "notes": "", "contains": {}} | more)


def technique(name, level, points=1):
    return skill(name, level, points, type="TECHNIQUE", relativelevel="+1")


def spell(name, level, points, **more):
    stored = skill(name, level, points, "IQ", uuid=f"p-{name}", difficulty="IQ/H").data
    del stored["type"]
    return Entry("spells", stored | more)


def container(name, *entries, folded=False):
    inside = {"collapsed" if folded else "contains": listed([entry.data for entry in entries])}
    return Entry("skills", {"name": name, "uuid": f"S-{name}", "type": "", "import": "", "points": 0} | inside)


def melee(name, mode, level, parry="", block="", **more):
    stored = {"name": name, "mode": mode, "uuid": "", "import": str(level), "level": "", "parry": parry, "block": block}
    return Entry("melee", stored | more)


def ranged(name, level, mode=""):
    return Entry("ranged", {"name": name, "mode": mode, "uuid": "", "import": level, "level": ""})


def trait(name, level=None, notes=""):
    return Entry("ads", {"name": name, "uuid": f"t-{name}", "level": level, "notes": notes, "points": 5})


def listed(rows):
    return {f"{index:05}": row for index, row in enumerate(rows)}


def sheet(*entries, actor_id="Rosamund00000000", name="Rosamund", unspent=0, **attributes):
    """An actor of version 0.18, as an import from GCS leaves it."""
    values = ATTRIBUTES | attributes
    system = {
        list_name: listed([entry.data for entry in entries if entry.list == list_name])
        for list_name in ("skills", "spells", "ads", "melee", "ranged")
    }
    system["attributes"] = {key.upper(): {"import": value, "value": 10} for key, value in values.items()}
    system["totalpoints"] = {"skills": 60, "spells": 10, "total": 150, "unspent": unspent}
    return {"_id": actor_id, "name": name, "type": "character", "system": system, "items": [], "flags": {}}


def with_items(stored):
    """The same actor with "use Foundry items" on, so that an item repeats each top-level skill."""
    for index, row in enumerate(stored["system"]["skills"].values()):
        row["itemid"] = f"SkillItem{index:07}"
        system = {"ski": dict(row), "importid": row["uuid"]}
        stored["items"].append({"_id": row["itemid"], "name": row["name"], "type": "skill", "system": system})
    return stored


def skill_action(name, prefix="Sk", **more):
    return {"type": "skill-spell", "name": name, "isSkillOnly": prefix == "Sk", "isSpellOnly": prefix == "Sp"} | more


def attribute_action(name, **more):
    return {"type": "attribute", "name": name, "attribute": name, "attrkey": name.upper()} | more


def message(stored, action, thing, target=12, total=10, outcome="success"):
    encoded = base64.b64encode(json.dumps(action, ensure_ascii=False).encode()).decode()
    link = f'<span class="gga-app gurpslink" data-action="{encoded}">{html.escape(thing)}</span>'
    content = f"""<div class="roll-message gga-chat-message">
      <div class="prefix"><div class="roll-result">{link}</div> ({target})</div>
      <div class="roll-result">
        <div>
          <span class="roll-value">{total}</span>
          <span class="roll-detail">
            <span class="{OUTCOME_CLASSES[outcome]}">{outcome}</span>
            <span class="aside"><div class="roll-result">The margin is {target - total}.</div></span>
          </span>
        </div>
        <div><hr><div class="aside"><span class="aside-text">The dice came to {total}.</span></div></div>
      </div>
    </div>"""
    dice = {"class": "Roll", "formula": f"3d6[{thing}]", "total": total, "evaluated": True, "terms": []}
    speaker = {"actor": stored["_id"], "alias": stored["name"], "scene": None, "token": None}
    return {"speaker": speaker, "content": content, "rolls": [json.dumps(dice)]}


def skill_roll(stored, name, prefix="Sk", **details):
    return message(stored, skill_action(name, prefix), name, **details)


def weapon_roll(stored, name, kind="attack", *, is_ranged=False, **details):
    action = {"type": kind, "name": name, "isMelee": not is_ranged, "isRanged": is_ranged}
    return message(stored, action, name.partition(" (")[0], **details)


def actor(rng, actor_id, name, skills=40):
    entries = []
    for index in range(skills):
        title, attribute = SKILLS[index] if index < len(SKILLS) else (f"Craft {index:03}", rng.choice(["DX", "IQ"]))
        steps = rng.randrange(1, 6)
        entries.append(skill(title, ATTRIBUTES[attribute] - 1 + steps, (1, 2, 4, 8, 12, 16)[steps], attribute))
    level = entries[0].data["import"]
    weapons = [melee("Broadsword", mode, level, str(3 + level // 2)) for mode in ("Swing", "Thrust")]
    made = sheet(*entries, *weapons, trait("Talent (Healer) 1", 1), actor_id=actor_id, name=name, unspent=5)
    points = sum(entry.data["points"] for entry in entries)
    made["system"]["totalpoints"] |= {"skills": points, "total": 90 + points}
    return made


def roll(rng, actor):
    rows = list(actor["system"]["skills"].values())
    row = rng.choice(rows[: max(1, len(rows) // 2)])
    total, target = rng.randrange(7, 17), int(row["import"])
    outcome = "success" if total <= target else "failure"
    return skill_roll(actor, row["name"], target=target, total=total, outcome=outcome)


def unmatched_roll(rng, actor):
    target = rng.randrange(10, 13)
    return skill_roll(actor, f"Strange Art {rng.randrange(10)}", target=target, total=rng.randrange(7, target))


def edit_a_skill(actor):
    row = next(iter(actor["system"]["skills"].values()))
    row["import"] = int(row["import"]) ^ 1


def prepare(table, skills=40):
    """The default settings are enough."""


def adjustment(rng, actor):
    row = rng.choice(list(actor["system"]["skills"].values()))
    return {"skill": f"skill:{row['uuid']}", f"skill:{row['uuid']}/level": int(row["import"]) + 1}
