"""Invented SWADE documents, in the shapes that the system, Better Rolls 2 and SWADE Tools store."""

import json
import re
import string

RULE_SET = "future-perfect"
SYSTEM = "swade"
STEP = "session"

ATTRIBUTES = ("agility", "smarts", "spirit", "strength", "vigor")
_SKILLS = ("Athletics", "Notice", "Stealth", "Fighting", "Firearms", "Piloting", "Repair", "Medical", "Persuasion")


def actor(rng, actor_id, name, skills=40):
    names = [*_SKILLS, *(f"Knowledge (Sector {number})" for number in range(skills))][:skills]
    items = [skill(skill_name, rng.choice((4, 6, 8, 10)), rng.choice(ATTRIBUTES[:3]), _id(rng)) for skill_name in names]
    items += [weapon("Flechette Pistol", "Firearms"), edge("Cold Nerve"), unskilled()]
    dice = {key: rng.choice((4, 6, 8)) for key in ATTRIBUTES}
    # These reach the browser, which would try to load the portrait.
    return sheet(*items, name=name, actor_id=actor_id, **dice) | {"img": None}


def roll(rng, actor):
    skills = [item for item in actor["items"] if item["type"] == "skill" and item["system"]["attribute"]]
    chosen = rng.choice(skills[: max(1, len(skills) // 2)])
    dice = [rng.randint(2, chosen["system"]["die"]["sides"] - 1), rng.randint(1, 5)]
    return core_roll(actor, chosen["name"], dice, stamp=stamp_for(chosen, group=_id(rng)))


def unmatched_roll(rng, actor):
    return core_roll(actor, f"Strange Art {rng.randrange(10)}", [rng.randint(1, 5), rng.randint(1, 5)])


def edit_a_skill(actor):
    die = actor["items"][0]["system"]["die"]
    die["sides"] = 6 if die["sides"] == 4 else 4


def prepare(table, skills=40):
    """Future Perfect needs no settings first."""


def adjustment(rng, actor):
    chosen = rng.choice([item for item in actor["items"] if item["type"] == "skill" and item["system"]["attribute"]])
    die = rng.choice([sides for sides in (4, 6, 8, 10) if sides != chosen["system"]["die"]["sides"]])
    return {"xp": rng.randint(1, 300), f"{chosen['_id']}/die": str(die), f"{chosen['_id']}/ixp": rng.randint(0, 59)}


def sheet(*items, name="Ilsabet Quorn", actor_id="ilsabetQuorn0001", effects=(), **attributes):
    dice = {
        key: {"die": {"sides": attributes.get(key, 6), "modifier": 0}, "wild-die": {"sides": 6}} for key in ATTRIBUTES
    }
    return {
        "_id": actor_id,
        "name": name,
        "type": "character",
        "img": "portraits/secret.webp",
        "system": {"attributes": dice, "details": {"biography": {"value": "<p>Born on a salvage tug.</p>"}}},
        "items": list(items),
        "effects": list(effects),
        "flags": {},
    }


def item(kind, name, system, item_id=None, **more):
    swid = re.sub(r"[^a-z0-9]+", "-", name.lower()).strip("-")
    item_id = item_id or f"{swid.replace('-', '')[:12]}{sum(map(ord, name))}".ljust(16, "0")[:16]
    return {
        "_id": item_id,
        "name": name,
        "type": kind,
        "system": {"swid": swid, **system},
        "effects": [],
        "flags": {},
    } | more


def skill(name, sides=6, attribute="agility", item_id=None, modifier=0, **system):
    die = {"die": {"sides": sides, "modifier": modifier}, "wild-die": {"sides": 6}}
    return item("skill", name, {"attribute": attribute, **die, **system}, item_id)


def unskilled(name="Unskilled Attempt"):
    return skill(name, 4, "", modifier=-2)


def weapon(name, trait, **actions):
    return item("weapon", name, {"actions": {"trait": trait, "additional": actions}})


def edge(name, rank=0, *requirements, **system):
    return item("edge", name, {"requirements": [requirement("rank", "", rank), *requirements], **system})


def requirement(kind, selector, value="", combinator="and", **more):
    return {"type": kind, "selector": selector, "value": value, "combinator": combinator, **more}


def effect(name, key, value, generation=14, **more):
    stored = {"_id": re.sub(r"\W", "", name).ljust(16, "0")[:16], "name": name, "transfer": True, "disabled": False}
    if generation < 14:
        return stored | {"changes": [{"key": key, "mode": 2, "value": str(value)}]} | more
    return stored | {"system": {"changes": [{"key": key, "type": "add", "value": value}]}} | more


def ancestry(generation=14, **steps):
    """The ancestry, and the ability that it granted, which is what carries the effects."""
    effects = [effect(key, f"system.attributes.{key}.die.sides", 2 * step, generation) for key, step in steps.items()]
    ability = item("ability", "Heavy-World Build", {"subtype": "special"}, effects=effects)
    return item("ancestry", "Deepworlder", {}, flags={"swade": {"hasGranted": [ability["_id"]]}}), ability


def stamp_for(skill_item, group="group00000000001", **more):
    return {"kind": "skill", "group": group, "name": skill_item["name"], "skill": skill_item["_id"], **more}


def core_roll(actor, name, dice, modifier=0, *, stamp=None, flavor=None, wild=True, **options):
    """`dice` are the totals of the trait dice, and then of the Wild Die."""
    label = re.sub(r"[^A-Za-z0-9\s:À-ÿ]", "", name)
    terms = [_pool(label, dice, wild, keep=len(dice) - wild), *_modifier(modifier)]
    total = sum(sorted(dice)[wild:]) + modifier
    flags = {"swade": {"targets": []}} | ({"skillkeeper": {"stamp": stamp}} if stamp else {})
    options = {"modifiers": [{"label": "Situation", "value": modifier}] if modifier else [], **options}
    return _message(actor, _roll("TraitRoll", terms, total, options), flavor or f"{name} Skill Test", flags)


def tools_roll(actor, name, dice, modifier=0, *, wild=True, **flags):
    if len(dice) - wild > 1:
        terms, total = [_pool(name, dice, wild, bonus=modifier)], sum(dice) + modifier * len(dice)
    else:
        first = _pool(name, dice, wild, keep=1) if wild else _die("Die", name, dice[0])
        terms, total = [first, *_modifier(modifier)], max(dice) + modifier
    flags = {"swade-tools": {"rolltype": "skill", "skill": name} | flags}
    return _message(actor, _roll("SwadeRoll", terms, total), f"<div>{name}</div>", flags)


def better_rolls_card(actor, trait, *rolls, newest=False, target=4, modifier=0, used=None, selected=None, kind=None):
    """`trait` is a skill item or an attribute's key; `used` the weapon or power. Each roll ends with its Wild Die."""
    total_key, fumble_key = ("rawTotal", "isCritFail") if newest else ("raw_total", "is_fumble")

    def single(totals):
        dropped = totals.index(min(totals))
        dice = [
            {"sides": 6, total_key: total, "modifiers": modifier, "wild_die": index == len(totals) - 1}
            | {"result": None if index == dropped else total + modifier - target}
            for index, total in enumerate(totals)
        ]
        return {"dice": dice, fumble_key: totals[-1] == 1 and totals.count(1) > len(totals) / 2}

    by_attribute = isinstance(trait, str)
    card = {"type": kind or (3 if used else 1 if by_attribute else 2), "actor_id": actor["_id"]}
    card |= {"item_id": used["_id"]} if used else {}
    if newest:
        card["trait"] = {"name": trait} if by_attribute else {"id": trait["_id"]}
    else:
        card |= {"attribute_name": trait} if by_attribute else {"skill_id": trait["_id"], "attribute_name": ""}
    index = len(rolls) - 1 if selected is None else selected
    card["traitRoll" if newest else "trait_roll"] = {
        "rolls": list(map(single, rolls)),
        "tn": target,
        "selected_roll_index": index if rolls else None,
    }
    title = used["name"] if used else f"{trait.title() if by_attribute else trait['name']} d6"
    flags = {"betterrolls-swade2": {"br_data": card, "render_data": {"header": {"title": title}}}}
    speaker = {"actor": actor["_id"] if newest else None, "alias": actor["name"]}
    return {"speaker": speaker, "rolls": [], "content": "<div>A card</div>", "flags": flags}


def token_bar_part(actor, name, dice=None, *, kind="skill", stamp=None, **more):
    """One token's entry on a card of Monk's TokenBar. With no dice it has yet to roll."""
    part = {"id": actor["_id"][::-1], "actorid": actor["_id"], "name": actor["name"]}
    if dice:
        roll = json.loads(core_roll(actor, name, dice)["rolls"][0])
        roll["terms"][0]["rolls"][0]["terms"][0]["options"] |= {"skillkeeper": stamp} if stamp else {}
        request = {"type": kind, "key": re.sub(r"[^a-z0-9-]", "", name.lower()), "name": f"{name} Check"}
        part |= {"roll": roll, "total": roll["total"], "request": request, "reveal": True}
    return part | more


def token_bar_card(*parts, dc="", mode="roll"):
    card = {"what": "savingthrow", "dc": dc, "rollmode": mode} | {f"token{part['id']}": part for part in parts}
    return {"speaker": {"actor": None}, "rolls": [], "flags": {"monks-tokenbar": card}}


def respelled(value, spell):
    """A card's flags, with each key as `spell` gives it."""
    if isinstance(value, dict):
        return {spell(key): respelled(inner, spell) for key, inner in value.items()}
    return [respelled(entry, spell) for entry in value] if isinstance(value, list) else value


def _message(actor, roll, flavor, flags):
    speaker = {"scene": None, "actor": actor["_id"], "token": None, "alias": actor["name"]}
    return {"speaker": speaker, "flavor": flavor, "rolls": [json.dumps(roll)], "flags": flags}


def _roll(kind, terms, total, options=None):
    return {"class": kind, "options": options or {}, "dice": [], "terms": terms, "total": total, "evaluated": True}


def _die(kind, label, total):
    aces, last = divmod(total - 1, 6)
    results = [{"result": 6, "active": True, "exploded": True}] * aces + [{"result": last + 1, "active": True}]
    return {
        "class": kind,
        "options": {"flavor": label},
        "number": 1,
        "faces": 6,
        "modifiers": ["x"],
        "results": results,
    }


def _pool(label, totals, wild, keep=None, bonus=0):
    dice = [_die("Die", label, total) for total in totals[: len(totals) - wild]]
    dice += [_die("WildDie", "Wild Die", totals[-1])] if wild else []
    kept = sorted(range(len(totals)), key=lambda index: -totals[index])[:keep]
    return {
        "class": "PoolTerm",
        "options": {},
        "modifiers": [f"kh{keep}"] if keep else [],
        "rolls": [
            _roll("Roll", [die, *_modifier(bonus)], total + bonus) for die, total in zip(dice, totals, strict=True)
        ],
        "results": [
            {"result": total + bonus, "active": index in kept} | ({} if index in kept else {"discarded": True})
            for index, total in enumerate(totals)
        ],
    }


def _modifier(amount):
    operator = {"class": "OperatorTerm", "operator": "-" if amount < 0 else "+"}
    return [operator, {"class": "NumericTerm", "number": abs(amount)}] if amount else []


def _id(rng):
    return "".join(rng.choices(string.ascii_letters + string.digits, k=16))
