"""The one way to run a command: check its sender and what it expects, run it in one transaction, and reply."""

from collections.abc import Mapping

from pydantic import ValidationError

from skillkeeper.campaign.campaign import Campaign
from skillkeeper.campaign.commands import drafts, recovery, requests, roster, settings, sheets, steps, upkeep, uses
from skillkeeper.campaign.commands.base import CampaignCommand, RecoveryCommand, Reply, Sender, expect
from skillkeeper.campaign.world_status import REMEDIES
from skillkeeper.core.commands import Command, GameCommand
from skillkeeper.core.errors import NotReady, Refusal
from skillkeeper.core.frozen import first_fault, replace
from skillkeeper.core.text import say

SHARED_COMMANDS: tuple[type[Command], ...] = (
    uses.VoidUses,
    uses.AcceptUses,
    uses.TagUse,
    uses.RuleOnUses,
    uses.IgnoreReroll,
    uses.RuleOnUse,
    uses.TieReroll,
    uses.AnswerDoubts,
    uses.ChangeAnswers,
    uses.ForgetAnswer,
    uses.AddUse,
    uses.DismissDispute,
    uses.SetPaused,
    steps.CommitStep,
    steps.EndSession,
    steps.UndoStep,
    steps.UndoPart,
    steps.OpenStep,
    steps.CancelTerms,
    drafts.SaveDraft,
    drafts.DiscardDraft,
    requests.RequestStep,
    requests.RequestPlan,
    requests.RequestMark,
    requests.LeaveRequest,
    requests.WithdrawRequest,
    requests.DismissAnswer,
    requests.AcceptRequest,
    requests.DeclineRequest,
    roster.SetTracked,
    roster.MoveHistory,
    sheets.ResolveDifferences,
    settings.ChangeRules,
    settings.SetCountFrom,
    upkeep.BackUp,
    upkeep.ExportCampaign,
    upkeep.ExportHistory,
    upkeep.RevokeBrowser,
    recovery.StartCampaign,
    recovery.RestoreBackup,
    recovery.ImportCampaign,
    recovery.RebuildFromSheets,
    recovery.MoveCampaign,
    recovery.BranchCampaign,
    recovery.AddAddress,
    recovery.CarryOn,
    recovery.ReplaySteps,
    recovery.RewindSteps,
)


def dispatch(data: Mapping[str, object], campaign: Campaign | None, sender: Sender) -> Reply:
    """`campaign` is None unless the sender's world is open. Whatever is raised, nothing has changed."""
    command = _parse(data, campaign)
    if not sender.user.gm and not command.owner_may_send:
        raise Refusal(say("error.gmOnly"))
    if isinstance(command, RecoveryCommand):
        expect(campaign is None)
        return _recover(command, sender)
    if campaign is None:
        raise NotReady(say("error.notReady"))
    if not sender.user.gm:
        campaign.member_for(sender.user, command.character)
    with campaign.transaction():
        if isinstance(command, GameCommand):
            return settings.run_game_command(command, campaign, sender)
        assert isinstance(command, CampaignCommand)
        if repeated := command.repeat_of(campaign):
            return repeated
        command.check(campaign, sender)
        return command.run(campaign, sender) or Reply()


def _parse(data: Mapping[str, object], campaign: Campaign | None) -> Command:
    known = (*SHARED_COMMANDS, *(campaign.game.commands if campaign else ()))
    model = next((model for model in known if model.__name__ == data.get("type")), None)
    if model is None:
        raise Refusal(say("error.command", cause="type")) if campaign else NotReady(say("error.notReady"))
    try:
        return model.model_validate({name: value for name, value in data.items() if name != "type"})
    except ValidationError as error:
        raise Refusal(say("error.command", cause=first_fault(error))) from None


def _recover(command: RecoveryCommand, sender: Sender) -> Reply:
    diagnosis = sender.binding.diagnose()
    expect(command.remedy in REMEDIES[diagnosis.status])
    return replace(command.run(diagnosis.campaign, sender) or Reply(), push="restart")
