"""Ruling on several rolls at once."""

from skillkeeper.campaign.commands.uses import RuleOnUses
from skillkeeper.core.frozen import replace
from skillkeeper.core.text import Text, say
from skillkeeper.pages import tabs, uses
from skillkeeper.pages.context import PageContext
from skillkeeper.ui.blocks import Block, Button, Grid, Line, Link, Row, View, save_button

MOST_LISTED = 100


def several_page(context: PageContext) -> View:
    campaign, form = context.campaign, context.form
    options: list[tuple[str, Text]] = [("", say("history.everyone"))]
    options += [(member.id, member.name) for member in campaign.party()]
    who = form.choice("who", say("column.character"), options, form.params.get("who"))
    found = [use for member in campaign.party() if who.value in ("", member.id) for use in member.uses()]
    found.sort(key=lambda use: use.rolled_at, reverse=True)
    # By id, so that a roll which arrives meanwhile does not shift the list.
    start = next((index for index, use in enumerate(found) if use.id == form.params.get("from")), 0)
    listed = found[start : start + MOST_LISTED]
    # Up to the newest roll that was shown, so that one which arrives later is not ticked with them.
    all_until = form.number_param("all", 0)
    rows: list[list[Block]] = []
    chosen = []
    for use in listed:
        name = campaign.members[use.character].name
        label = say("several.tick", name=name, skill=use.name, when=use.rolled_at)
        tick = form.tick(f"use/{use.id}", label, use.rolled_at <= all_until, in_grid=True)
        rows.append([tick, *uses.use_row(context, name, use.rolls[0], use.as_spent())])
        chosen += [use.id] if tick.value else []
    note = form.text("note", say("ruling.note"), form.params.get("note", ""))
    rule = RuleOnUses(uses=tuple(chosen), note=note.value)

    def action(name: str, label: Text, command: RuleOnUses) -> Button:
        return save_button(command if chosen else None, name=name, label=label, tone="plain", then=tabs.to_party())

    tags = campaign.game.rules.tags
    carried = {tag for use in listed if use.id in chosen for tag in use.ruling.tags}
    footer: list[Block] = [
        Line(say("several.chosen", count=len(chosen)), "muted"),
        *(
            replace(action(f"tag/{tag.id}", tag.label, replace(rule, tags={tag.id: True})), hint=tag.hint)
            for tag in tags
        ),
        *(
            [action("untag", say("several.untag"), replace(rule, tags=dict.fromkeys(carried, False)))]
            if carried
            else []
        ),
        action("count", say("ruling.count"), replace(rule, void=False)),
        action("void", say("ruling.void"), replace(rule, void=True)),
    ]
    newest = listed[0].rolled_at if listed else 0
    filled_in = {"who": who.value, "note": note.value}
    tick_all = Link(say("several.all"), "several", {**form.params, **filled_in, "all": str(newest)})
    blocks: list[Block] = [Row([who, note, tick_all]), Grid(["", *uses.COLUMNS], rows, say("party.noUses"))]
    if len(listed) < len(found):
        end = start + len(listed)
        turns: list[Block] = [say("several.listed", first=start + 1, last=end, total=len(found))]
        turns += [Link(say("history.newest"), "several", filled_in)] if start else []
        turns += [Link(say("history.older"), "several", filled_in | {"from": found[end].id})] if found[end:] else []
        blocks.insert(1, Row(turns))
    return View(say("several.title"), blocks, tabs.party_tabs(campaign), footer, live=False, tab="party")
