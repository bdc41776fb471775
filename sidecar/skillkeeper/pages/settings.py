"""The Rules page, and the rules in force as a preview prints them. Both are read off the rule set's settings model."""

from collections.abc import Iterator
from typing import Literal, get_args, get_origin

from pydantic.fields import FieldInfo

from skillkeeper.campaign.campaign import Campaign
from skillkeeper.campaign.commands.settings import ChangeRules
from skillkeeper.core.frozen import JsonObject
from skillkeeper.core.text import Text, say
from skillkeeper.pages import tabs
from skillkeeper.pages.context import PageContext
from skillkeeper.ui.blocks import Block, Field, Grid, Line, Section, View, save_button
from skillkeeper.ui.form import Form

LARGEST = 1_000_000


def rules_page(context: PageContext) -> View:
    campaign, form = context.campaign, context.form
    fields = {
        name: _field(form, campaign.record.rule_set, name, info, getattr(campaign.settings, name))
        for name, info in _simple_fields(campaign)
    }
    save = ChangeRules.model_validate(
        {"values": {name: field.value for name, field in fields.items() if name in form.values}}
    )
    blocks: list[Block] = [Line(say("rules.help" if fields else "rules.none"), "muted"), *fields.values()]
    footer = [save_button(save)] if fields else []
    return View(say("title.rules", rules=campaign.registered.title), blocks, tabs.party_tabs(campaign), footer)


def rules_in_force(campaign: Campaign, settings: JsonObject) -> list[Block]:
    rules = campaign.record.rule_set
    rows = [
        [say(f"{rules}.setting.{name}"), _shown(rules, name, info, settings[name])]
        for name, info in _simple_fields(campaign)
        if name in settings
    ]
    return [Section(say("rules.inForce"), [Grid([say("column.rule"), ""], rows)], folded=True)] if rows else []


def _simple_fields(campaign: Campaign) -> Iterator[tuple[str, FieldInfo]]:
    for name, info in campaign.game.rules.settings_model.model_fields.items():
        if info.annotation in (bool, int, str) or get_origin(info.annotation) is Literal:
            yield name, info


def _field(form: Form, rules: str, name: str, info: FieldInfo, value: bool | int | str) -> Field[object]:
    label = say(f"{rules}.setting.{name}")
    if isinstance(value, bool):
        return form.tick(name, label, value)
    if isinstance(value, int):
        low = max(getattr(bound, "ge", -LARGEST) for bound in [None, *info.metadata])
        high = min(getattr(bound, "le", LARGEST) for bound in [None, *info.metadata])
        return form.number(name, label, value, low=low, high=high)
    if info.annotation is str:
        return form.text(name, label, value)
    return form.choice(
        name, label, [(option, _shown(rules, name, info, option)) for option in get_args(info.annotation)], value
    )


def _shown(rules: str, name: str, info: FieldInfo, value: object) -> Text:
    if info.annotation is bool:
        return say("yes" if value else "no")
    return say(f"{rules}.option.{name}.{value}") if get_origin(info.annotation) is Literal else str(value)
