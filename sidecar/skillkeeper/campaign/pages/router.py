"""Which pages there are, who may open them, and what pressing a button does."""

from collections.abc import Callable
from typing import Any

from skillkeeper.campaign.pages import character, check, history, party, roster, settings, step, tabs, upkeep, uses
from skillkeeper.campaign.pages.visit import Visit
from skillkeeper.errors import Refusal, Stale
from skillkeeper.rules.rule_set import Page
from skillkeeper.screens.blocks import View
from skillkeeper.screens.form import Done, Form
from skillkeeper.text import say

Draw = Callable[[Visit], View]
FOR_OWNERS: dict[str, Draw] = {
    "character": character.character_page,
    "character-history": history.character_history_page,
    "step": step.step_page,
}
FOR_THE_GM: dict[str, Draw] = {
    "add-use": uses.add_use_page,
    "answers": character.answers_page,
    "card": uses.card_page,
    "characters": roster.characters_page,
    "check": check.check_page,
    "history": history.history_page,
    "party": party.party_page,
    "record": history.record_page,
    "rules": settings.rules_page,
    "undo": history.undo_page,
    "upkeep": upkeep.upkeep_page,
    "use": uses.use_page,
}


def draw(visit: Visit, name: str) -> View:
    if page := FOR_OWNERS.get(name) or (visit.user.gm and FOR_THE_GM.get(name)):
        return page(visit)
    for own in tabs.own_pages(visit.campaign):
        if own.name == name and (visit.user.gm or (own.players and own.scope == "character")):
            return _own_page(visit, own)
    raise Refusal(say("error.noPage" if visit.user.gm else "error.gmOnly"))


def press(visit: Visit, name: str, button: str) -> Done:
    campaign = visit.campaign
    if button.startswith(step.COMMIT) and campaign.ledger.step_by_preview(step.preview_key(button, visit.form.values)):
        home = tabs.to_party() if visit.user.gm else tabs.to_character(visit.member())
        return Done(say("step.done"), then=home)
    draw(visit, name)
    with campaign:
        done = run(visit.form, button)
        if done.settings is not None:
            campaign.change(settings=done.settings.model_dump(mode="json"))
        if done.profile is not None:
            campaign.change_member(visit.member(), profile=done.profile.model_dump(mode="json"))
    return done


def run(form: Form, button: str) -> Done:
    """Presses a button of the page that has just been drawn with `form`."""
    if button not in form.actions:
        raise Stale(say("error.stalePreview" if button.startswith(step.COMMIT) else "error.staleButton"))
    return form.actions[button]() or Done()


def _own_page(visit: Visit, page: Page[Any]) -> View:
    campaign, user = visit.campaign, visit.user
    if page.scope == "campaign":
        table = visit.table([member for member in campaign.party() if member.bare], public=False)
        return View(page.title, page.draw(table, visit.form), tabs.party_tabs(campaign))
    member = visit.member()
    blocks = page.draw(visit.table([member], public=not user.gm), visit.form)
    return View(tabs.titled(member, page.title), blocks, tabs.character_tabs(campaign, member, user))
