"""A character's own pages."""

from functools import partial

from skillkeeper.campaign.campaign import Campaign
from skillkeeper.campaign.documents import User
from skillkeeper.campaign.member import Member
from skillkeeper.campaign.pages import tabs
from skillkeeper.campaign.pages.questions import questions, skill_choice
from skillkeeper.campaign.pages.visit import Visit
from skillkeeper.rules.play import Table
from skillkeeper.screens.blocks import Block, Grid, Line, Notice, View
from skillkeeper.screens.form import Done
from skillkeeper.text import say


def character_page(visit: Visit) -> View:
    member = visit.member()
    view = progress_view(visit.campaign, member, visit.user)
    if visit.user.gm:
        view.blocks = [*questions(visit, [member]), *view.blocks]
    return view


def progress_view(campaign: Campaign, member: Member, user: User) -> View:
    view = View(tabs.titled(member, campaign.game.title), [], tabs.character_tabs(campaign, member, user))
    if member.bare is None:
        view.blocks = [Notice(say("error.sheet", name=member.name, cause=member.problem), "bad")]
        return view
    notices: list[Block] = [
        Notice(say("opened.yours", title=each.title), "good", [tabs.to_step(each.title, each.kind, member, "strong")])
        for each in campaign.rules.procedures
        if each.kind in member.record.opened
    ]
    if not user.gm:
        notices += [
            Notice(say("request.declined" if request.declined else "request.waiting", summary=request.summary))
            for request in member.record.requests
        ]
    table = Table(campaign.settings, [member.character(member.uses(public=not user.gm), public=not user.gm)], user.gm)
    view.blocks = [*notices, *campaign.rules.progress(table)]
    if not user.gm:
        view.blocks = [*view.blocks, Line(say("character.provisional"), "muted")]
    view.footer = [
        tabs.to_step(each.title, each.kind, member)
        for each in campaign.rules.procedures
        if each.listed and each.scope == "character" and (user.gm or each.players != "never")
    ]
    return view


def answers_page(visit: Visit) -> View:
    """The skills that the GM has given for weapons and names, so that a wrong answer can be put right."""
    campaign, member, form = visit.campaign, visit.member(), visit.form
    answers = member.record.answers
    chosen = {
        key: skill_choice(form, f"answer/{key}", answer.label, member, answer.skill, none=say("doubt.noSkill"))
        for key, answer in answers.items()
    }

    def save() -> Done:
        changed = {key: answers[key].model_copy(update={"skill": skill}) for key, (_, skill) in chosen.items()}
        campaign.change_member(member, answers=changed)
        return Done(say("saved"))

    def forget(key: str) -> None:
        campaign.change_member(member, answers={each: answer for each, answer in answers.items() if each != key})

    rows: list[list[Block]] = [
        [answers[key].label, field, form.button(f"forget/{key}", say("answers.forget"), partial(forget, key))]
        for key, (field, _) in chosen.items()
    ]
    return View(
        tabs.titled(member, say("tab.answers")),
        [
            Line(say("answers.help"), "muted"),
            Grid([say("column.rolled"), say("column.skill"), ""], rows, say("answers.empty")),
        ],
        tabs.character_tabs(campaign, member, visit.user),
        [form.button("save", say("save"), save, tone="strong")],
    )
