"""What a home page may ask for, and the answers. The server has already checked its host name and its origin."""

import inspect
import secrets
from functools import partial
from pathlib import Path

from skillkeeper import __version__
from skillkeeper.campaign.campaign import Campaign
from skillkeeper.campaign.commands.base import Sender
from skillkeeper.campaign.commands.dispatcher import dispatch
from skillkeeper.campaign.commands.recovery import games_for
from skillkeeper.campaign.world_data import User, World
from skillkeeper.core.english import english
from skillkeeper.core.errors import AccessDenied, Refusal
from skillkeeper.core.frozen import Frozen
from skillkeeper.core.text import say
from skillkeeper.home import at_login, campaigns, foundry_module
from skillkeeper.home.computer import Computer
from skillkeeper.home.without_foundry import leave_to_foundry, needs_foundry
from skillkeeper.server import home_protocol as protocol
from skillkeeper.server.approvals import Answer, PairingRequest
from skillkeeper.server.host import Host
from skillkeeper.server.protocol import CommandResult
from skillkeeper.ui.blocks import View
from skillkeeper.ui.form import Form

SHOWN_CHARACTERS = 80  # Of a name that comes with a request to pair.


class HomeConnection:
    """Has one method for each of `HOME_OPERATIONS`. It is in no tab group, so it never holds the lease."""

    operations = protocol.HOME_OPERATIONS

    def __init__(self, host: Host, computer: Computer) -> None:
        assert host.store.folder is not None
        self.is_stranger = True
        self._host = host
        self._folder = host.store.folder
        self._computer = computer

    async def perform(self, op: str, request: Frozen) -> object:
        if self.is_stranger and op != "unlock":
            raise AccessDenied(say("home.locked.title"))
        method = getattr(self, op)
        if isinstance(request, protocol.CampaignPage | protocol.CampaignCommandRequest):
            return await self._host.run(request.campaign, partial(method, request))
        return await method(request) if inspect.iscoroutinefunction(method) else method(request)

    def unlock(self, request: protocol.Unlock) -> None:
        given, key = request.key.encode(errors="replace"), self._computer.settings.key.encode(errors="replace")
        self.is_stranger = not secrets.compare_digest(given, key)
        if self.is_stranger:
            raise AccessDenied(say("home.locked.title"))

    async def overview(self, request: protocol.OverviewWanted) -> protocol.Overview:
        listed = await campaigns.list_campaigns(self._host, self._folder)
        waiting = self._host.approvals.to_show(request.request)
        held_back = None if waiting else self._host.approvals.newest()
        return protocol.Overview(
            __version__,
            str(self._folder.root.absolute()),
            _shown(waiting, listed) if waiting else None,
            held_back.id if held_back else "",
            listed,
            self._module(),
            at_login.is_on(),
        )

    def answer_request(self, request: protocol.RequestAnswer) -> None:
        answer = Answer.ALLOWED if request.allow else Answer.DENIED
        self._host.approvals.answer(request.request, answer, request.rule_set)

    def new_code(self, request: protocol.Nothing) -> str:
        return self._host.pairings.new_code()

    def install_module(self, request: protocol.InstallModule) -> None:
        computer = self._computer
        # Windows puts quotes around a path that it copies.
        typed = request.folder.strip().strip("\"'")
        if typed and not (typed.startswith("~") or Path(typed).is_absolute()):
            raise Refusal(say("install.notAFolder", folder=typed))
        folder = foundry_module.named_folder(Path(typed)) if typed else self._foundry_folder()
        if folder is None:
            raise Refusal(say("install.noFolder"))
        foundry_module.install(foundry_module.with_data(folder))
        computer.settings.foundry_data, computer.update_problem = str(folder), ""
        computer.remember()

    def start_at_login(self, request: protocol.StartAtLogin) -> None:
        command = at_login.background_command(self._folder.root, self._computer.port)
        try:
            at_login.set_command(command if request.on else None)
        except OSError as error:
            raise Refusal(say("home.app.loginFailed", cause=str(error))) from error
        self._computer.settings.at_login = request.on
        self._computer.remember()

    def stop(self, request: protocol.Nothing) -> None:
        self._computer.stop()

    def campaign_page(self, request: protocol.CampaignPage) -> View:
        campaign, sender = self._open(request)
        form = Form(request.params, request.values)
        return leave_to_foundry(self._host.page(request.page, campaign, sender, form, None))

    def campaign_command(self, request: protocol.CampaignCommandRequest) -> CommandResult:
        if needs_foundry(request.command):
            raise Refusal(say("home.needsFoundry"))
        reply = dispatch(request.command, *self._open(request))
        group = self._host.groups[request.campaign]
        if reply.push == "restart":
            group.restart()
        else:
            group.tell_changed()
        if reply.revoke:
            self._host.revoke(request.campaign, reply.revoke)
        return CommandResult(reply.notice, reply.download, restart=False, paired=None)

    async def import_campaign(self, request: protocol.ImportFile) -> protocol.ImportResult:
        return await campaigns.import_file(self._host, self._folder, request)

    def _open(self, request: protocol.CampaignPage | protocol.CampaignCommandRequest) -> tuple[Campaign, Sender]:
        campaign = self._host.store.get(request.campaign)
        if campaign is None:
            raise Refusal(say("home.noCampaign"))
        record = campaign.record
        world = World(id=record.world, title=record.title, system=campaign.registered.system or "")
        user = User(name=english(say("home.user")), gm=True)
        return campaign, Sender(self._host.binding(record.id, world, ""), user, request.clock)

    def _foundry_folder(self) -> Path | None:
        return foundry_module.known_folder(self._computer.settings.foundry_data)

    def _module(self) -> protocol.ModuleShown:
        folder = self._foundry_folder()
        if folder is None:
            return protocol.ModuleShown("no_foundry")
        return protocol.ModuleShown(foundry_module.state_in(folder), str(folder), self._computer.update_problem)


def _shown(request: PairingRequest, listed: list[protocol.CampaignShown]) -> protocol.RequestShown:
    asked = request.asked
    here = next((campaign.title for campaign in listed if campaign.id == asked.campaign), None)
    games = games_for(asked.world) if here is None and not asked.world.rule_set else {}
    return protocol.RequestShown(
        request.id,
        request.number,
        asked.world.title[:SHOWN_CHARACTERS],
        request.origin,
        asked.label[:SHOWN_CHARACTERS],
        here or "",
        [(name, game.title) for name, game in games.items()],
    )
