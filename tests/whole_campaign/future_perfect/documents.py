"""Between the Future Perfect model and the documents of a world."""

from copy import deepcopy

from tests.games.future_perfect import documents as swade
from tests.whole_campaign.future_perfect.model import ATTRIBUTES, LINKED, XP

RULE_SET, SYSTEM = swade.RULE_SET, swade.SYSTEM
SKILLS = LINKED
SUCCESS, FAILURE = [5, 2], [2, 3]


def prepare(world):
    """The default settings are enough."""


def actor(rng, actor_id, name):
    skills = [swade.skill(skill, rng.choice((4, 6, 8)), attribute) for skill, attribute in LINKED.items()]
    return swade.sheet(*skills, name=name, actor_id=actor_id, **{key: rng.choice((4, 6, 8)) for key in ATTRIBUTES})


def _item(actor, name):
    return next(item for item in actor["items"] if item["name"] == name)


def made_again(actor):
    """From an export of it."""
    return deepcopy(actor)


def skill_id(actor, skill):
    return _item(actor, skill)["_id"]


def card(actor, use):
    return _roll(actor, use, use.success, stamped=True)


def reroll_card(actor, use, success, *, stamped):
    """Only a stamp says which roll it repeats."""
    return _roll(actor, use, success, stamped=stamped, rerollMode="benny")


def _roll(actor, use, success, *, stamped, **options):
    stamp = swade.stamp_for(_item(actor, use.rolled), group=use.id) if stamped else None
    return swade.core_roll(actor, use.rolled, SUCCESS if success else FAILURE, stamp=stamp, **options)


def edge(name):
    return {"uuid": "Item.edge", "data": swade.edge(name)}


def edit_skill(rng, actor, skill):
    die = _item(actor, skill)["system"]["die"]
    die["sides"] = rng.choice((4, 6, 8, 10))
    return die["sides"]


def read_sheet(actor):
    dice = {key: actor["system"]["attributes"][key]["die"]["sides"] for key in ATTRIBUTES}
    names = [item["name"] for item in actor["items"]]
    assert len(names) == len(set(names)), f"An item is on the sheet twice: {names}"
    return dice | dict.fromkeys(names, True) | {name: _item(actor, name)["system"]["die"]["sides"] for name in LINKED}


def read_progress(copy):
    skills = {skill["name"]: (skill["ixp"], skill["pending"]) for skill in copy["skills"] if skill["name"] in LINKED}
    return skills | {XP: copy["carried"]["balance"].get("xp", 0)}
