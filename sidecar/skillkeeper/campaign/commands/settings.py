"""Changing a game's settings and its characters' profiles."""

from datetime import date

from pydantic import ValidationError

from skillkeeper.campaign.campaign import Campaign
from skillkeeper.campaign.commands.base import CampaignCommand, Reply, Sender, expect
from skillkeeper.campaign.days import start_of_past_day
from skillkeeper.campaign.step_planner import hold
from skillkeeper.core.commands import GameCommand
from skillkeeper.core.errors import Refusal
from skillkeeper.core.frozen import first_fault, replace
from skillkeeper.core.play import AnyContext
from skillkeeper.core.text import say


class ChangeRules(CampaignCommand):
    """Sets the named settings, and leaves the others as they are."""

    values: dict[str, bool | int | str]

    def run(self, campaign: Campaign, sender: Sender) -> Reply:
        model = campaign.game.rules.settings_model
        if unknown := self.values.keys() - model.model_fields.keys():
            raise Refusal(say("error.unknownName", names=sorted(unknown), known=list(model.model_fields)))
        try:
            settings = model.model_validate(campaign.settings.to_json_object() | self.values)
        except ValidationError as error:
            raise Refusal(say("error.command", cause=first_fault(error))) from None
        campaign.save(replace(campaign.record, settings=settings.to_json_object()))
        return Reply(say("saved"))


class SetCountFrom(CampaignCommand):
    """Lets in the chat log's rolls from an earlier day. A later one takes back no roll that is on record."""

    day: date  # In the GM's time zone.

    def run(self, campaign: Campaign, sender: Sender) -> Reply:
        campaign.save(replace(campaign.record, count_from=start_of_past_day(self.day, sender.clock)))
        return Reply(say("saved"), push="restart")  # So that every tab offers its chat log again.


def run_game_command(command: GameCommand[AnyContext], campaign: Campaign, sender: Sender) -> Reply:
    context = campaign.game_context(
        command.character if command.about_one_character else None, sender.user, sender.clock
    )
    expect(not command.expects or command.expects == context.fingerprint)
    if command.copies_the_sheet and hold(campaign.members[command.character], consumes=False):
        raise Refusal(say("error.sheetUnsettled"))
    saved = command.apply(context)
    if saved.settings is not None:
        campaign.save(replace(campaign.record, settings=saved.settings.to_json_object()))
    if saved.profile is not None:
        member = campaign.members[command.character]
        answers = {link: answer for link, answer in member.record.answers.items() if link not in saved.forgotten}
        member.save(replace(member.record, profile=saved.profile.to_json_object(), answers=answers))
    return Reply(saved.notice, saved.download)
