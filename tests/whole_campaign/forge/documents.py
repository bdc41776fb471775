"""Between the Forge model and the documents of a world."""

from tests.games.forge import documents as forge
from tests.whole_campaign.forge.model import FORMULA, KINDS, SCORES

RULE_SET, SYSTEM = forge.RULE_SET, forge.SYSTEM
SKILLS = KINDS


def prepare(world):
    rows = [f"{name},{kind},{FORMULA}" for name, kind in KINDS.items()]
    import_list(world, "\n".join(["Name,Kind,Base", *rows]).encode())


def import_list(world, content):
    world.press("forge-skills", "import", file=forge.csv_upload(content))


def actor(rng, actor_id, name):
    skills = {
        listed_id(skill): {"name": skill, "kind": kind, "level": 1, "base": some_base(rng)}
        for skill, kind in KINDS.items()
    }
    return forge.stored_actor(actor_id, name, dict(SCORES), skills)


def made_again(actor):
    """A new actor is blank, since its sheet is in Skillkeeper's own flags."""
    return forge.stored_actor(actor["_id"], actor["name"], {}, {})


def some_base(rng):
    return rng.choice([rng.randint(20, 90), rng.randint(96, 99)])


def listed_id(skill):
    return forge.id_for(skill, ())


def skill_id(actor, skill):
    return listed_id(skill)


def card(actor, use):
    return forge.d100(actor, listed_id(use.rolled), 1 if use.success else 100, _modifiers(use))


def _modifiers(use):
    if not use.success:
        return [-10]
    return [5, -5] if use.helped else []


def edit_skill(rng, actor, skill):
    stored = forge.learned(actor)[listed_id(skill)]
    stored["base"] = some_base(rng)
    return stored["level"], stored["base"]


def read_sheet(actor):
    return {
        skill["name"]: (skill["level"], skill["base"])
        for skill in forge.learned(actor).values()
        if skill and skill["name"]
    }


def read_progress(copy):
    return {skill["name"]: skill["credits"] for skill in copy["skills"]}
