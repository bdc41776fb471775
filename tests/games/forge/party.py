"""The small party that the campaign tests play with."""

from tests.games.forge import documents as forge

EEL, PIKE = (forge.id_for(name, ()) for name in ("Eel Catching", "Pike"))


def sheet(actor_id):
    skills = {
        EEL: {"name": "Eel Catching", "kind": "percentage", "level": 1, "base": 40},
        PIKE: {"name": "Pike", "kind": "leveled", "level": 1, "base": 99},
    }
    scores = {"strength": 10, "dexterity": 10, "intellect": 7.1, "insight": 8.2}
    return forge.stored_actor(actor_id, actor_id.title(), scores, skills)


def shown_credits(table, actor):
    return {skill["name"]: skill["credits"] for skill in table.players_copy(actor)["skills"] if skill["credits"]}


def rank(actor, skill):
    return forge.learned(actor)[skill]["level"], forge.learned(actor)[skill]["base"]
