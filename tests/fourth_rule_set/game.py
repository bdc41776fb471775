"""A small rule set: roll d100 under a skill, tick it on a success, and later roll over it to gain 5."""

from dataclasses import make_dataclass

from skillkeeper.core import adapter, documents, errors, frozen, play, rules, sheet_update, steps
from skillkeeper.games.game import Game
from skillkeeper.ui.blocks import Grid
from skillkeeper.ui.progress import ProgressSummary, ProgressView
from skillkeeper.ui.views import StepKind, no_inputs

Ticked = make_dataclass("Ticked", ["context"], bases=(steps.Proposal,), frozen=True)
Improved = make_dataclass("Improved", ["lines"], bases=(steps.StepOutcome,), frozen=True)


class Chance(play.Skill):
    chance: int


class Settings(frozen.Frozen):
    gains: tuple[int, ...] = (5,)


class Balance(frozen.Frozen):
    checks: int = 0


class Ticks(rules.Rules):
    settings_model, balance_model = Settings, Balance
    tags = (rules.Tag("trivial", "Trivial", secret=True),)

    def judge(self, use, character, settings):
        if "trivial" in use.tags:
            return play.Verdict(False, "Too easy to learn from.")
        success = use.outcome in play.SUCCESSES
        return play.Verdict(success, "Ticked." if success else "Only a success ticks.")


class TicksAdapter(adapter.Adapter):
    filter = adapter.Filter(actor_paths=["system.skills"], roll_markers=["flags.ticks"], message_paths=["flags.ticks"])

    def recognises(self, actor):
        return actor.get("type") == "ticks"

    def read_sheet(self, actor, profile, settings):
        rows = (documents.dig(actor, "system.skills") or {}).values()
        if bad := [row for row in rows if not isinstance(row.get("chance"), int)]:
            raise errors.Unreadable(f"{bad[0].get('name')} has no chance.")
        return play.Sheet[Chance](skills=[Chance(**row) for row in rows])

    def read_roll(self, message):
        roll = documents.dig(message, "flags.ticks")
        if "face" not in roll:
            return None
        outcome = "success" if roll["face"] <= roll["target"] else "failure"
        return play.Attempt(rolled=roll["skill"], outcome=outcome, detail=f"{roll['face']}", reroll="again" in roll)

    def match(self, attempt, character):
        if named := [skill.ref for skill in character.sheet.skills if skill.name == attempt.rolled]:
            return play.Match(skill=named[0])
        like = next((skill.ref for skill in character.sheet.skills if skill.name in attempt.rolled), None)
        return play.Match(doubt=True, reason="Not on the sheet.", suggestion=like, link=attempt.rolled)

    def updates(self, actor, character, changes):
        return [
            sheet_update.SheetUpdate(
                entry=(old.id,), label=old.name, before={"chance": old.chance}, after={"chance": new}, watch="always"
            )
            for old, new in changes
        ]

    def locator(self, actor, profile):
        paths = {row["id"]: f"system.skills.{key}" for key, row in actor["system"]["skills"].items()}
        return lambda entry: adapter.Location(path=paths[entry[0]]) if entry[0] in paths else None


def ticked(hero):
    return [skill for skill in hero.sheet.skills if any(use.skill.id == skill.id for use in hero.uses)]


def propose(context, inputs):
    return Ticked(context, days=7)


def resolve(proposal, dice):
    results, lines, gain = [], [], proposal.context.settings.gains[0]
    for hero in proposal.context.characters:
        checks = [(skill, dice.roll(100)) for skill in ticked(hero)]
        gains = [(skill, skill.chance + gain) for skill, face in checks if face > skill.chance]
        history = [
            steps.HistoryEntry(label=old.name, before=f"{old.chance}", after=f"{new}", skill=old.ref, value_after=new)
            for old, new in gains
        ]
        balance = Balance(checks=hero.balance.checks + len(checks))
        results.append(steps.CharacterResult(hero.id, balance, gains, history))
        lines += [f"{hero.name}, {skill.name}: {face} against {skill.chance}" for skill, face in checks]
    return Improved(lines, results=results)


def preview(proposal):
    rows = [[hero.name, skill.name] for hero in proposal.context.characters for skill in ticked(hero)]
    return [Grid(["Character", "Ticked"], rows, "Succeed at a skill to tick it.")]


class Progress(ProgressView):
    def __init__(self, context):
        self.skills = context.character.sheet.skills

    def summary(self, totals):
        successes = sum(total.amount for total in totals.values())
        return ProgressSummary(f"{successes} successes", successes)

    def page(self, totals):
        rows = [[skill.name, f"{skill.chance}", "✓" * (skill.id in totals)] for skill in self.skills]
        return [Grid(["Skill", "Chance", "Ticked"], rows)]


FIVE_FUNCTIONS = (no_inputs, propose, resolve, preview, lambda outcome: outcome.lines)
IMPROVE = StepKind(
    "improve", "Improvement", "Roll", steps.StepInputs, *FIVE_FUNCTIONS, "party", consumes=True, players="when_opened"
)
GAME = Game(Ticks(), TicksAdapter(), Progress, [IMPROVE])
