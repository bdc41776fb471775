"""Spending the points that a critical success allows."""

from skillkeeper.rules.gurps.changes import Changes, outcome_of, standing_of, weapon_links
from skillkeeper.rules.gurps.costs import SkillChange, cost_of, steps_bought, trained_levels, with_points
from skillkeeper.rules.gurps.records import Allowance, GurpsCharacter, GurpsTable
from skillkeeper.rules.steps import Dice, Plan, Procedure, Resolution
from skillkeeper.screens.blocks import Block, Grid, Line, Meter, Row, Section
from skillkeeper.screens.form import Form
from skillkeeper.text import Text, say


def _plan(table: GurpsTable, form: Form) -> Plan:
    character = table.character
    paid = table.settings.critical_points == "own"
    unspent = character.sheet.totals.get("unspent")
    blocks: list[Block] = []
    bought: list[SkillChange] = []
    left: list[Allowance] = []
    for allowance in character.balance.allowances:
        grid, chosen = _choose(allowance, character, form)
        spent = _cost(chosen)
        meter = Meter(spent, allowance.points, say("gurps.spend.ofAllowance", n=spent, most=allowance.points))
        blocks.append(Section(say(f"gurps.group.{allowance.group}"), [meter, grid]))
        bought += chosen
        left.append(allowance.model_copy(update={"points": allowance.points - spent}))
    changes = Changes(character, bought, weapon_links(character, {each.skill.id for each in bought}, form), paid)
    if blocks:
        blocks.insert(0, say("gurps.spend.own", count=unspent or 0) if paid else say("gurps.spend.gift"))
    if bought:
        blocks.append(Section(say("gurps.changes"), [*changes.lines(), Row(changes.links.proposals)]))

    def resolve(dice: Dice) -> Resolution:
        return Resolution([changes.result(left)], [Section(character.name, changes.lines())])

    refusal = _refusal(_cost(bought), left, paid, unspent)
    return Plan(blocks, resolve, refusal, say("gurps.spend.summary", name=character.name, count=_cost(bought)))


def _choose(allowance: Allowance, character: GurpsCharacter, form: Form) -> tuple[Block, list[SkillChange]]:
    sheet = character.sheet
    allowed, trained = sheet.ids(allowance.skills), trained_levels(sheet)
    rows: list[list[Block]] = []
    chosen = []
    for skill in sheet.skills:
        if skill.id not in allowed or skill.gap or skill.points <= 0:
            continue
        label = say("gurps.spend.pointsFor", skill=skill.name)
        field = form.number(f"{skill.id}/spend", label, 0, low=0, high=allowance.points, bare=True)
        after: Text = ""
        if field.value:
            chosen.append(with_points(skill, skill.points + field.value, trained))
            after = outcome_of(chosen[-1])
        to_next = cost_of(skill, steps_bought(skill, skill.points) + 1) - skill.points
        rows.append([skill.name, standing_of(skill), str(to_next), field, Line(after, "strong")])
    columns = [say(f"gurps.column.{name}") for name in ("skill", "level", "toNext", "spend", "becomes")]
    return Grid(columns, rows, say("gurps.spend.noSkills")), chosen


def _cost(bought: list[SkillChange]) -> int:
    return sum(change.points - change.skill.points for change in bought)


def _refusal(cost: int, left: list[Allowance], paid: bool, unspent: int | None) -> Text:
    if not left:
        return say("gurps.spend.nothing")
    if over := -sum(min(0, allowance.points) for allowance in left):
        return say("gurps.spend.overAllowance", count=over)
    if paid and unspent is None:
        return say("gurps.spend.noUnspent")
    if paid and cost > max(0, unspent or 0):
        return say("gurps.spend.overUnspent", n=cost, most=unspent or 0)
    return "" if cost else say("gurps.spend.choose")


SPEND: Procedure[GurpsTable] = Procedure(
    "spend",
    say("gurps.spend.title"),
    say("gurps.spend.commit"),
    _plan,
    scope="character",
    players="commit",
    listed=False,
)
