"""Spending XP on a skill, an attribute or a language. A player asks, and the GM approves."""

from collections.abc import Callable, Sequence

from skillkeeper.errors import Refusal
from skillkeeper.rules.future_perfect import costs
from skillkeeper.rules.future_perfect.changes import PutSkill
from skillkeeper.rules.future_perfect.growth import Growth, attribute_step
from skillkeeper.rules.future_perfect.model import Skill, Table
from skillkeeper.rules.future_perfect.skill_list import ATTRIBUTES, GUTS, AttributeKey, id_for, name_key
from skillkeeper.rules.future_perfect.wording import attribute_name, die_name, xp_amount
from skillkeeper.rules.future_perfect.working import attribute_working, marks_grid, skill_working, stopped
from skillkeeper.rules.play import SkillRef
from skillkeeper.rules.steps import Dice, Plan, Procedure, Resolution
from skillkeeper.screens.blocks import Block, Field, Line, Row, Section
from skillkeeper.screens.form import Form
from skillkeeper.text import Text, say

NAME_CHARACTERS = 100


def purchase(kind: str, title: Text, plan: Callable[[Table, Form], Plan]) -> Procedure[Table]:
    return Procedure(kind, title, say("future-perfect.buy.commit"), plan, "character", players="ask", listed=False)


def refused(reason: Text, blocks: Sequence[Block] = ()) -> Plan:
    def resolve(dice: Dice) -> Resolution:
        raise Refusal(reason)

    return Plan(blocks, resolve, refusal=reason)


def priced(growth: Growth, what: Text, cost: int, working: Sequence[Text], controls: Sequence[Block] = ()) -> Plan:
    """The plan that pays for what has been done to `growth`, if the character can afford it."""
    summary = say("future-perfect.buy.summary", what=what, xp=xp_amount(cost))
    reasons = [Line(reason, "muted") for reason in working]
    blocks = [*controls, Section(summary, reasons)]
    try:
        growth.spend(cost)
    except Refusal as refusal:
        return refused(refusal.text, blocks)
    growth.settle()
    result = growth.result()
    bought = say("future-perfect.buy.card", name=growth.character.name, summary=summary)
    card: list[Block] = [Line(bought, "strong"), *reasons, marks_grid(result.marks)]
    return Plan([*blocks, marks_grid(result.marks)], lambda _: Resolution([result], card), summary=summary)


def name_field(form: Form, label: Text) -> Field[str]:
    field = form.text("name", label)
    if len(field.value) > NAME_CHARACTERS:
        form.reject(field, say("form.tooLong", most=NAME_CHARACTERS))
    return field


def attribute_field(form: Form) -> Field[AttributeKey]:
    options = [(key, attribute_name(key)) for key in ATTRIBUTES]
    return form.choice("attribute", say("future-perfect.buy.linked"), options, "smarts")


def _skill_step(table: Table, form: Form) -> Plan:
    skill = table.character.sheet.find(SkillRef(id=form.params.get("skill", ""), name=form.params.get("name", "")))
    if skill is None or not name_key(skill.name):
        return refused(say("future-perfect.buy.gone"))
    return _step_of(Growth(table.character), skill, form)


def _other_skill(table: Table, form: Form) -> Plan:
    name = name_field(form, say("future-perfect.buy.skillName"))
    if not name_key(name.value):
        return refused(say("future-perfect.buy.needsName"), [name])
    skill = table.character.sheet.meant(name.value)
    if skill.die != costs.UNTRAINED:
        return refused(say("future-perfect.buy.has", name=table.character.name, what=skill.name), [name])
    if name_key(skill.name) == name_key(GUTS):
        return refused(say("future-perfect.match.guts"), [name])
    growth = Growth(table.character)
    if skill.attribute:
        return _step_of(growth, skill, form, [name])
    attribute = attribute_field(form)
    growth.of(skill).skill = skill.model_copy(update={"attribute": attribute.value})
    return _step_of(growth, skill, form, [Row([name, attribute])])


def _step_of(growth: Growth, skill: Skill, form: Form, controls: Sequence[Block] = ()) -> Plan:
    progress = growth.of(skill)
    step = growth.next_step(progress)
    if step is None:
        return refused(stopped(progress), controls)
    if _overtaken(form, step.die):
        return refused(say("future-perfect.buy.overtaken", what=skill.name, die=die_name(skill.die)))
    cost = step.price(progress)
    working = [skill_working(progress, step)]
    if progress.ixp:
        working.append(say("future-perfect.why.lessIxp", ixp=progress.ixp))
    progress.rise(step)
    return priced(
        growth, say("future-perfect.withDie", name=skill.name, die=die_name(step.die)), cost, working, controls
    )


def _attribute_step(table: Table, form: Form) -> Plan:
    key = next((key for key in ATTRIBUTES if key == form.params.get("attribute")), None)
    if key is None:
        return refused(say("future-perfect.buy.gone"))
    growth = Growth(table.character)
    die, cost = attribute_step(table.character, key)
    working = attribute_working(table.character, key)
    if cost is None:
        return refused(working)
    if _overtaken(form, die):
        now = die_name(growth.attributes[key])
        return refused(say("future-perfect.buy.overtaken", what=attribute_name(key), die=now))
    growth.attributes[key] = die
    return priced(growth, say("future-perfect.withDie", name=attribute_name(key), die=die_name(die)), cost, [working])


def _overtaken(form: Form, die: int) -> bool:
    """A request can wait for weeks. If the die has moved meanwhile, it must not buy a dearer step instead."""
    return form.params.get("die", str(die)) != str(die)


def _language(table: Table, form: Form) -> Plan:
    character = table.character
    typed = name_field(form, say("future-perfect.buy.languageName"))
    controls: list[Block] = [typed]
    native = False
    if not character.balance.native_language:
        knows_none = not any(skill.language for skill in character.sheet.skills)
        tick = form.tick("native", say("future-perfect.buy.native"), knows_none)
        controls.append(tick)
        native = tick.value
    if not name_key(typed.value):
        return refused(say("future-perfect.buy.needsName"), controls)
    name = f"Language ({typed.value})"
    if character.sheet.named(name) or id_for(name) in character.sheet.by_id:
        return refused(say("future-perfect.buy.has", name=character.name, what=name), controls)
    growth = Growth(character)
    language = Skill(
        id=id_for(name), name=name, die=growth.language_die, attribute="smarts", language=True, follows_smarts=True
    )
    growth.gain(name, PutSkill(language))
    if native:
        growth.balance = growth.balance.model_copy(update={"native_language": True})
        return priced(growth, name, 0, [say("future-perfect.why.native")], controls)
    return priced(growth, name, costs.LANGUAGE, [say("future-perfect.why.language")], controls)


BUY_SKILL = purchase("buy-skill", say("future-perfect.buy.skill"), _skill_step)
BUY_OTHER_SKILL = purchase("buy-other-skill", say("future-perfect.buy.otherSkill"), _other_skill)
BUY_ATTRIBUTE = purchase("buy-attribute", say("future-perfect.buy.attribute"), _attribute_step)
BUY_LANGUAGE = purchase("buy-language", say("future-perfect.buy.language"), _language)
