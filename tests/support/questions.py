"""Campaigns in which any number of rolls wait for the GM, for each kind of question.

Each function that takes `numbers` adds one waiting roll for each, and returns their ids. The first call starts at 0.
"""

import json
import shutil

from tests.games.forge import documents as forge
from tests.games.future_perfect import documents as future_perfect
from tests.games.gurps import documents as gurps
from tests.support.documents import uuid
from tests.support.table import BATCH

MOST = 500


def record(table, documents, **options):
    """In a few requests, as from the chat log. Returns the messages' ids."""
    messages = [table.post(document, **options) for document in documents]
    for start in range(0, len(messages), BATCH):
        table.wire.call("record", messages=messages[start : start + BATCH])
    return [message["id"] for message in messages]


def name_skill(table, hero, ids, skill, **options):
    """Chooses it for each of these unreadable rolls, and accepts the choices."""
    choices = {f"doubt/{uuid(hero)}/use/{message}": skill for message in ids}
    table.press("party", "accept-suggestions", choices, **options)


def first_skill(game, hero):
    if game is gurps:
        return "Broadsword"
    return "Athletics" if game is future_perfect else next(iter(forge.learned(hero).values()))["name"]


def named_roll(game, hero, name):
    """A success with a skill of that name, whether or not it is on the sheet."""
    if game is gurps:
        return gurps.skill_roll(hero, name)
    if game is future_perfect:
        return future_perfect.core_roll(hero, name, [5, 2])
    message = forge.d100(hero, next(iter(forge.learned(hero))), 1)
    message["flags"]["skillkeeper"]["attempt"] |= {"skill": name, "name": name}
    return message


def good_roll(game, hero):
    return named_roll(game, hero, first_skill(game, hero))


def unknown_card(game, hero):
    message = good_roll(game, hero)
    if game is gurps:
        return message | {"content": message["content"].replace("roll-detail", "roll-outcome")}
    if game is future_perfect:
        return message | {"rolls": [json.dumps(json.loads(message["rolls"][0]) | {"class": "FancyRoll"})]}
    del message["flags"]["skillkeeper"]["attempt"]["base"]
    return message


def one_name(table, game, hero, numbers):
    return record(table, [named_roll(game, hero, f"{first_skill(game, hero)}x") for _ in numbers])


def many_names(table, game, hero, numbers):
    """The even ones come with a suggestion, and the odd ones with none."""
    names = (f"Zq {number:04}" if number % 2 else f"{first_skill(game, hero)} {number:04}" for number in numbers)
    return record(table, [named_roll(game, hero, name) for name in names])


def damaged_roll(game, hero):
    if game is forge:
        return forge.d100(hero, next(iter(forge.learned(hero))), 500)
    message = good_roll(game, hero)
    return message | {"rolls": [json.dumps(json.loads(message["rolls"][0]) | {"total": "?"})]}


def unlinked(table, game, hero, numbers):
    """Doubts whose answer says nothing of the next roll."""
    if game is gurps:
        first, second, *_ = hero["system"]["skills"].values()
        second |= {name: first[name] for name in ("name", "import", "points")}
        table.sync()
        return record(table, [gurps.skill_roll(hero, first["name"], target=first["import"]) for _ in numbers])
    return record(table, [damaged_roll(game, hero) for _ in numbers])


def layouts(table, game, hero, numbers):
    return record(table, [unknown_card(game, hero) for _ in numbers])


def outcomes(table, game, hero, numbers):
    """Damaged rolls whose skill the GM has named."""
    ids = unlinked(table, game, hero, numbers)
    name = first_skill(game, hero)
    items = {item["name"]: item["_id"] for item in hero["items"]}
    skill = next(iter(forge.learned(hero))) if game is forge else items[name]
    name_skill(table, hero, ids, skill, apply=False)
    return ids


def rerolls(table, game, hero, numbers):
    if not numbers.start:
        record(table, [future_perfect.core_roll(hero, "Athletics", [face, 2]) for face in (2, 3)])
    return record(table, [future_perfect.core_roll(hero, "Athletics", [5, 2], rerollMode="benny") for _ in numbers])


def unattended(table, game, hero, numbers):
    return record(table, [good_roll(game, hero) for _ in numbers], attended=False)


def take_step(table, game, hero):
    table.step(game.STEP, {f"part/{uuid(hero)}": True})


def late(table, game, hero, numbers):
    if not numbers.start:
        table.before_step = table.now + 1
        table.roll(good_roll(game, hero))
        take_step(table, game, hero)
    return record(table, [good_roll(game, hero) for _ in numbers], at=table.before_step)


def late_rerolls(table, game, hero, numbers):
    if not numbers.start:
        table.roll(good_roll(game, hero))
        take_step(table, game, hero)
    rerolls = [future_perfect.core_roll(hero, "Athletics", [5, 2], rerollMode="benny") for _ in numbers]
    for number, reroll in zip(numbers, rerolls, strict=True):
        reroll["flags"]["skillkeeper"] = {"amends": f"earlier{number}"}
    return record(table, rerolls)


def recovered(table, game, hero, numbers):
    if not numbers.start:
        table.before_recovery = table.now + 1
        table.write_pending()
        table.close()
        table.sidecar.stop()
        shutil.rmtree(table.sidecar.data_dir)
        table.sidecar.start()
        table.now += 60_000
        table.pair()
        table.press("party", "from-sheets")
    return record(table, [good_roll(game, hero) for _ in numbers], at=table.before_recovery)


def disputes(table, game, hero, numbers):
    if not numbers.start:
        table.used = record(table, [good_roll(game, hero) for _ in range(MOST)])
        take_step(table, game, hero)
    edited = [
        table.post(named_roll(game, hero, "Other"), id=roll_id, at=table.messages[roll_id]["rolled_at"])
        for roll_id in table.used[numbers.start : numbers.stop]
    ]
    table.wire.call("record", messages=edited)
    return [message["id"] for message in edited]
