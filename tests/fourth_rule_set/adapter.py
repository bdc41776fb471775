"""Its sheet keeps skills by position, as `system.skills.0`, and its rolls say what they are in a flag."""

from skillkeeper.errors import Unreadable
from skillkeeper.rules.play import Attempt, Match, Sheet
from skillkeeper.sheet_update import SheetUpdate
from skillkeeper.systems.adapter import Adapter, Filter, Location
from skillkeeper.systems.documents import dig
from tests.fourth_rule_set.rules import Chance, Ticks


class TicksAdapter(Adapter):
    rules = Ticks()
    filter = Filter(actor_paths=("system.skills",), roll_markers=("flags.ticks",), message_paths=("flags.ticks",))

    def recognises(self, actor):
        return actor.get("type") == "ticks"

    def read_sheet(self, actor, profile, settings):
        rows = (dig(actor, "system.skills") or {}).values()
        for row in rows:
            if not isinstance(row.get("chance"), int):
                raise Unreadable(f"{row.get('name')} has no chance.")
        return Sheet[Chance](skills=[Chance(**row) for row in rows])

    def read_roll(self, message):
        roll = dig(message, "flags.ticks")
        if "face" not in roll:
            return None
        outcome = "success" if roll["face"] <= roll["target"] else "failure"
        return Attempt(rolled=roll["skill"], outcome=outcome, detail=f"{roll['face']}", reroll=roll.get("again", False))

    def match(self, attempt, character):
        for skill in character.sheet.skills:
            if skill.name == attempt.rolled:
                return Match(skill=skill.ref)
        like = next((skill.ref for skill in character.sheet.skills if skill.name in attempt.rolled), None)
        return Match(doubt=True, reason="Not on the sheet.", suggestion=like, link=attempt.rolled)

    def updates(self, actor, character, changes):
        return [
            SheetUpdate(
                entry=(skill.id,),
                label=skill.name,
                before={"chance": skill.chance},
                after={"chance": new},
                watch="always",
            )
            for skill, new in changes
        ]

    def locator(self, actor):
        places = {row["id"]: Location(path=f"system.skills.{key}") for key, row in actor["system"]["skills"].items()}
        return lambda entry: places.get(entry[0])
