def actor(name, **chances):
    skills = [{"id": skill.lower(), "name": skill, "chance": chance} for skill, chance in chances.items()]
    rows = {str(position): row for position, row in enumerate(skills)}
    return {"_id": name.ljust(16, "0"), "name": name, "type": "ticks", "system": {"skills": rows}}


def chances(actor):
    return {row["name"]: row["chance"] for row in actor["system"]["skills"].values()}


def row(actor, skill):
    return next(row for row in actor["system"]["skills"].values() if row["name"] == skill)


def roll(actor, skill, face=1, **more):
    flags = {"ticks": {"skill": skill, "face": face, "target": 50, **more}}
    return {"speaker": {"actor": actor["_id"]}, "flags": flags}
