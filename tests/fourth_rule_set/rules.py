"""A small rule set: roll d100 under a skill, tick it on a success, and later roll over it to gain 5."""

from skillkeeper.frozen import Frozen
from skillkeeper.rules.play import SUCCESSES, Skill, Verdict
from skillkeeper.rules.rule_set import RuleSet, Standing, Tag
from skillkeeper.rules.steps import Mark, Plan, Procedure, Resolution, Result
from skillkeeper.screens.blocks import Grid


class Chance(Skill):
    chance: int


class Settings(Frozen):
    gains: tuple[int, ...] = (5,)


class Balance(Frozen):
    checks: int = 0


def ticked(character):
    used = {use.skill.id for use in character.uses}
    return [skill for skill in character.sheet.skills if skill.id in used]


def improve(table, form):
    def resolve(dice):
        results, card = [], []
        for character in table.characters:
            checks = [(skill, dice.roll(100)) for skill in ticked(character)]
            gains = [(skill, skill.chance + table.settings.gains[0]) for skill, face in checks if face > skill.chance]
            marks = [
                Mark(label=skill.name, before=f"{skill.chance}", after=f"{new}", skill=skill.ref, value_after=new)
                for skill, new in gains
            ]
            results.append(Result(character.id, Balance(checks=character.balance.checks + len(checks)), gains, marks))
            card += [f"{character.name}, {skill.name}: {face} against {skill.chance}" for skill, face in checks]
        return Resolution(results, card)

    rows = [[character.name, skill.name] for character in table.characters for skill in ticked(character)]
    return Plan([Grid(["Character", "Ticked"], rows, "Succeed at a skill to tick it.")], resolve, days=7)


class Ticks(RuleSet):
    id = "ticks"
    settings_model = Settings
    balance_model = Balance
    tags = (Tag("trivial", "Trivial", secret=True),)
    procedures = (Procedure("improve", "Improvement", "Roll", improve, "party", consumes=True, players="when_opened"),)

    def judge(self, use, character, settings):
        if "trivial" in use.tags:
            return Verdict(False, "Too easy to learn from.")
        return Verdict(True, "Ticked.") if use.outcome in SUCCESSES else Verdict(False, "Only a success ticks.")

    def standing(self, character, settings):
        return Standing(f"{len(character.uses)} successes", len(character.uses))

    def progress(self, table):
        ticks = ticked(table.character)
        rows = [[skill.name, f"{skill.chance}", "✓" * (skill in ticks)] for skill in table.character.sheet.skills]
        return [Grid(["Skill", "Chance", "Ticked"], rows)]
