"""The Rules page, and the rules in force as a preview prints them. Both are read off the rule set's settings model."""

from collections.abc import Iterator
from typing import Any, Literal, get_args, get_origin

from pydantic import ValidationError
from pydantic.fields import FieldInfo

from skillkeeper.campaign.campaign import Campaign
from skillkeeper.campaign.pages import tabs
from skillkeeper.campaign.pages.visit import Visit
from skillkeeper.errors import Refusal, SkillkeeperError
from skillkeeper.screens.blocks import Block, Field, Grid, Line, Section, View
from skillkeeper.screens.form import Done, Form
from skillkeeper.text import Text, say

LARGEST = 1_000_000


def rules_page(visit: Visit) -> View:
    campaign, form = visit.campaign, visit.form
    fields = {
        name: _field(form, campaign.rules.id, name, info, getattr(campaign.settings, name))
        for name, info in _simple_fields(campaign)
    }

    def save() -> Done:
        values = campaign.settings.model_dump(mode="json") | {name: field.value for name, field in fields.items()}
        try:
            return Done(say("saved"), settings=campaign.rules.settings_model.model_validate(values))
        except ValidationError as error:
            first = error.errors()[0]
            cause = first.get("ctx", {}).get("error")
            raise Refusal(cause.text if isinstance(cause, SkillkeeperError) else first["msg"]) from error

    blocks: list[Block] = [Line(say("rules.help" if fields else "rules.none"), "muted"), *fields.values()]
    footer = [form.button("save", say("save"), save, tone="strong")] if fields else []
    return View(say("title.rules", rules=campaign.game.title), blocks, tabs.party_tabs(campaign), footer)


def rules_in_force(campaign: Campaign, settings: dict[str, Any]) -> list[Block]:
    rules = campaign.rules.id
    rows = [
        [say(f"{rules}.setting.{name}"), _shown(rules, name, info, settings[name])]
        for name, info in _simple_fields(campaign)
        if name in settings
    ]
    return [Section(say("rules.inForce"), [Grid([say("column.rule"), ""], rows)], folded=True)] if rows else []


def _simple_fields(campaign: Campaign) -> Iterator[tuple[str, FieldInfo]]:
    for name, info in campaign.rules.settings_model.model_fields.items():
        if info.annotation in (bool, int, str) or get_origin(info.annotation) is Literal:
            yield name, info


def _field(form: Form, rules: str, name: str, info: FieldInfo, value: Any) -> Field[Any]:
    label = say(f"{rules}.setting.{name}")
    if info.annotation is bool:
        return form.tick(name, label, value)
    if info.annotation is int:
        low = max(getattr(bound, "ge", -LARGEST) for bound in [None, *info.metadata])
        high = min(getattr(bound, "le", LARGEST) for bound in [None, *info.metadata])
        return form.number(name, label, value, low=low, high=high)
    if info.annotation is str:
        return form.text(name, label, value)
    return form.choice(
        name, label, [(each, _shown(rules, name, info, each)) for each in get_args(info.annotation)], value
    )


def _shown(rules: str, name: str, info: FieldInfo, value: Any) -> Text:
    if info.annotation is bool:
        return say("yes" if value else "no")
    return say(f"{rules}.option.{name}.{value}") if get_origin(info.annotation) is Literal else str(value)
