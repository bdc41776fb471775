"""A character's own pages."""

from copy import copy

from skillkeeper.campaign.campaign import Campaign
from skillkeeper.campaign.commands.uses import ChangeAnswers, ForgetAnswer
from skillkeeper.campaign.member import Member
from skillkeeper.campaign.world_data import User
from skillkeeper.core.frozen import replace
from skillkeeper.core.text import say
from skillkeeper.pages import tabs
from skillkeeper.pages.asking import plan_links
from skillkeeper.pages.context import PageContext
from skillkeeper.pages.questions import questions
from skillkeeper.pages.record import undo_part_links
from skillkeeper.pages.requests import own_request_notices
from skillkeeper.pages.skill_choice import skill_choice
from skillkeeper.pages.terms import opened_notices
from skillkeeper.ui.blocks import Block, CharacterCard, Grid, Line, Notice, View, button, save_button, with_footer
from skillkeeper.ui.cards import character_card


def character_page(context: PageContext) -> View:
    member = context.member()
    view = ProgressPage(context.campaign, member, context.user).view()
    return replace(view, blocks=[*questions(context, [member]), *view.blocks]) if context.user.gm else view


class ProgressPage:
    """It can be drawn again after each roll, for as long as nothing else changes."""

    def __init__(self, campaign: Campaign, member: Member, user: User) -> None:
        self._member, self._public = member, not user.gm
        self._frame = tabs.character_view(campaign, member, user, campaign.registered.title, [])
        self._notices = [*opened_notices(campaign, member), *([] if user.gm else own_request_notices(campaign, member))]
        self._closing = [] if user.gm else [Line(say("character.provisional"), "muted")]
        steps = [
            tabs.to_step(kind.title, kind.kind, member)
            for kind in campaign.game.steps
            if kind.listed and kind.scope == "character" and (user.gm or kind.players != "never")
        ]
        self._links = [*steps, *(undo_part_links(campaign, member) if user.gm else plan_links(campaign, member))]

    def view(self) -> View:
        member, view = self._member, copy(self._frame)
        if member.problem:
            view.blocks = [Notice(say("error.sheet", name=member.name, cause=member.problem), "warning")]
            return view
        totals = member.open_uses(public=self._public).totals
        blocks, own_actions = with_footer(member.progress(public=self._public).page(totals))
        card = character_card(member.id, member.name, blocks)
        view.blocks = [
            CharacterCard(member.id, member.name, (), card.aside),
            *self._notices,
            *card.blocks,
            *self._closing,
        ]
        view.footer = [*self._links, *own_actions]
        return view


def answers_page(context: PageContext) -> View:
    """The skills that the GM has given for weapons and names, so that a wrong answer can be put right."""
    campaign, member, form = context.campaign, context.member(), context.form
    answers = member.record.answers
    chosen = {
        key: skill_choice(form, f"answer/{key}", answer.label, member, answer.skill, none=say("doubt.noSkill"))
        for key, answer in answers.items()
    }
    save = ChangeAnswers(character=member.id, skills={key: skill for key, (_, skill) in chosen.items()})
    rows: list[list[Block]] = [
        [
            answers[key].label,
            field,
            button(f"forget/{key}", say("answers.forget"), ForgetAnswer(character=member.id, key=key)),
        ]
        for key, (field, _) in chosen.items()
    ]
    blocks: list[Block] = [
        Line(say("answers.help"), "muted"),
        Grid([say("column.rolled"), say("column.skill"), ""], rows, say("answers.empty")),
    ]
    return tabs.character_settings_view(campaign, member, context.user, say("tab.answers"), blocks, [save_button(save)])
