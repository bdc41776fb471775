"""What one connected tab may ask for, and the answers. There are no sockets here."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial

from skillkeeper.campaign import actors, pending_writes, recording, sheet_sync
from skillkeeper.campaign.campaign import Campaign
from skillkeeper.campaign.clock_repair import repair_times
from skillkeeper.campaign.commands.base import Sender
from skillkeeper.campaign.commands.dispatcher import dispatch
from skillkeeper.campaign.commands.recovery import StartCampaign
from skillkeeper.campaign.days import day_of
from skillkeeper.campaign.pending_writes import PendingWrites
from skillkeeper.campaign.sheet_sync import Writes
from skillkeeper.campaign.world_data import User
from skillkeeper.campaign.world_status import WorldBinding, WorldStatus
from skillkeeper.core.documents import new_id
from skillkeeper.core.errors import AccessDenied
from skillkeeper.core.frozen import Frozen, replace
from skillkeeper.core.text import say
from skillkeeper.pages.copy_feed import CopyFeed
from skillkeeper.pages.roll_effects import RollWatch
from skillkeeper.pages.verdicts import RollVerdict, roll_verdicts
from skillkeeper.pages.waiting import waiting_for_gm
from skillkeeper.server import protocol
from skillkeeper.server.approvals import Answer, PairingRequest
from skillkeeper.server.callers import Caller
from skillkeeper.server.connection_states import GREETINGS, ConnectionState, check_allowed
from skillkeeper.server.host import Host
from skillkeeper.server.tab_group import Tab, TabGroup
from skillkeeper.ui.blocks import View
from skillkeeper.ui.form import Form

QUICK_ROLLS = 10  # So many are recorded without a worker thread, since the hop would be a large part of their cost.


@dataclass(frozen=True)
class _Greeted:
    """What the last good hello established."""

    binding: WorldBinding
    group: TabGroup
    campaign: Campaign | None  # None unless the world is open.
    feed: CopyFeed = field(default_factory=CopyFeed)


class Connection:
    """Has one method for each of `protocol.OPERATIONS`. `connection_states` says when each may be called."""

    operations = protocol.OPERATIONS

    def __init__(self, host: Host, caller: Caller) -> None:
        self.tab = Tab()
        self._host = host
        self._origin = caller.origin
        self._is_local = caller.is_local
        self._asked: PairingRequest | None = None
        self._last_hello: _Greeted | None = None

    @property
    def is_stranger(self) -> bool:
        return self.tab.state is ConnectionState.UNKNOWN

    @property
    def has_asked(self) -> bool:
        return self._asked is not None

    @property
    def writer(self) -> Tab | None:
        return self._greeted.group.writer

    async def perform(self, op: str, request: Frozen) -> object:
        """Every method but a greeting has its campaign to itself. A greeting has yet to find out which that is."""
        check_allowed(self.tab.state, op)
        if op in GREETINGS:
            return await getattr(self, op)(request)

        def work() -> object:
            check_allowed(self.tab.state, op)  # What it has waited for may have taken the lease, or the ledger.
            return getattr(self, op)(request)

        quick = isinstance(request, protocol.Rolls) and len(request.messages) <= QUICK_ROLLS
        return await self._host.run(self._greeted.binding.campaign_id, work, quick=quick)

    async def take_lease_from(self, writer: Tab) -> None:
        if greeted := self._last_hello:
            take = partial(greeted.group.replace_writer, writer, self.tab)
            await self._host.run(greeted.binding.campaign_id, take, quick=True)

    async def leave(self) -> None:
        self._host.approvals.withdraw(self._asked)
        if greeted := self._last_hello:
            await self._host.run(greeted.binding.campaign_id, partial(greeted.group.leave, self.tab), quick=True)
        self._asked = self._last_hello = None

    async def ask_to_pair(self, request: protocol.AskToPair) -> protocol.Asked:
        if not self._is_local:
            raise AccessDenied(say("pairing.needsCode"))
        self._host.approvals.withdraw(self._asked)
        self._asked = self._host.approvals.add(self.tab, self._origin, request)
        return protocol.Asked(self._asked.id, self._asked.number)

    async def pair(self, request: protocol.Pair) -> protocol.Paired:
        if request.code is not None:
            self._host.pairings.spend_code(request.code, self._origin)
            self._host.show_fresh_code()  # Only now, or any web page could fill the terminal with valid codes.
        elif not (self._host.practice and self._is_local):
            return await self._pair_as_allowed()
        return self._new_token(request.campaign or new_id(), request.label)

    async def _pair_as_allowed(self) -> protocol.Paired:
        """With the campaign that the GM was shown, whatever is asked for now."""
        request = self._asked
        if request is None or request.answer is Answer.WAITING:
            raise AccessDenied(say("pairing.unknown"))
        try:
            if request.answer is not Answer.ALLOWED:
                raise AccessDenied(say("pairing.denied" if request.answer is Answer.DENIED else "pairing.replaced"))
            campaign_id = request.asked.campaign or new_id()
            if request.rule_set:
                await self._host.run(campaign_id, partial(self._start_if_new, campaign_id, request))
            return self._new_token(campaign_id, request.asked.label)
        finally:
            self._asked = None  # Not sooner, since a stranger who has not asked is soon hung up on.

    def _start_if_new(self, campaign_id: str, request: PairingRequest) -> None:
        asked = request.asked
        binding = self._host.binding(campaign_id, asked.world, self._origin)
        if binding.diagnose().status is WorldStatus.NEW:
            start = StartCampaign(rule_set=request.rule_set, count_from=day_of(asked.clock.now, asked.clock))
            dispatch(start.as_data(), None, Sender(binding, User(name=asked.label, gm=True), asked.clock))
            self._host.groups[campaign_id].restart()

    async def hello(self, request: protocol.Hello) -> protocol.Welcome:
        host = self._host
        await self.leave()
        self.tab.browser = host.pairings.browser(request.token, request.campaign, self._origin, practice=host.practice)
        return await host.run(request.campaign, partial(self._join, request))

    def _join(self, request: protocol.Hello) -> protocol.Welcome:
        host = self._host
        # Again, since the pairing may have been revoked during the wait.
        host.pairings.browser(request.token, request.campaign, self._origin, practice=host.practice)
        binding = host.binding(request.campaign, request.world, self._origin)
        diagnosis = binding.diagnose()
        campaign = diagnosis.campaign if diagnosis.status is WorldStatus.OPEN else None
        if campaign:
            host.exports.pop(request.campaign, None)
        self._last_hello = _Greeted(binding, host.groups[request.campaign], campaign)
        self._last_hello.group.join(self.tab, campaign)
        state = pending_writes.world_state(campaign) if campaign else None
        return protocol.Welcome(diagnosis.status, self.tab.state is ConnectionState.WRITER, state)

    def actors(self, request: protocol.Actors) -> protocol.Taken:
        campaign = self._campaign
        written_before = campaign.ledger.rows_written
        with campaign.transaction():
            present = None if request.present is None else set(request.present)
            actors.take_actors(campaign, filter(None, request.actors), present)
        if campaign.ledger.rows_written != written_before:
            # The sender too, since only the sidecar knows whether anything that it sent was news.
            self._greeted.group.tell_changed()
        return protocol.Taken(_rejected(request.actors))

    def missing_messages(self, request: protocol.ChatLog) -> list[str]:
        return recording.missing_messages(self._campaign, request.messages)

    def record(self, request: protocol.Rolls) -> protocol.Recorded:
        campaign, messages = self._campaign, [message for message in request.messages if message]
        feed = self._greeted.feed if self.tab.state is ConnectionState.WRITER else None
        with campaign.transaction():
            if feed:
                pending_writes.roll_announced(campaign, request.last_roll)
            written_before = campaign.ledger.rows_written
            watch = RollWatch(campaign, messages[0]) if request.live and len(messages) == 1 else None
            recording.record_messages(campaign, messages, live=request.live)
            last_roll = pending_writes.newest_public_roll(campaign)  # Here, where the ledger need not be locked again.
        if campaign.ledger.rows_written != written_before:
            self._greeted.group.tell_changed(but=self.tab)
        return protocol.Recorded(_rejected(request.messages), watch.effects(feed, last_roll) if watch else None)

    def roll_verdicts(self, request: protocol.VerdictsWanted) -> dict[str, RollVerdict]:
        return roll_verdicts(self._campaign, request.messages, request.with_controls)

    def waiting_for_gm(self, request: protocol.WaitingWanted) -> list[str]:
        return waiting_for_gm(self._campaign)

    def page(self, request: protocol.PageRequest) -> View:
        form = Form(request.params, request.values)
        return self._host.page(request.page, self._greeted.campaign, self._sender(request), form, self.tab.browser)

    def command(self, request: protocol.CommandRequest) -> protocol.CommandResult:
        greeted = self._greeted
        reply = dispatch(request.command, greeted.campaign, self._sender(request))
        if reply.push == "restart":
            greeted.group.leave(self.tab)  # Its own reply says to start again.
            greeted.group.restart()
        else:
            greeted.group.hand_lease_to(self.tab)
            greeted.group.tell_changed(but=self.tab)
        if reply.revoke:
            self._host.revoke(greeted.binding.campaign_id, reply.revoke)
        label = self.tab.browser.label if self.tab.browser else ""
        return protocol.CommandResult(
            reply.notice,
            reply.download,
            restart=reply.push == "restart",
            paired=self._new_token(reply.pair_with, label) if reply.pair_with else None,
        )

    def pending_writes(self, request: protocol.WritesWanted) -> PendingWrites:
        campaign, feed = self._campaign, self._greeted.feed
        with campaign.transaction():
            if request.server_time:
                repair_times(campaign, request.server_time)
            pending_writes.roll_announced(campaign, request.last_roll)
        return pending_writes.pending_writes(
            campaign, lambda member: feed.next_write(campaign, member, request.held.get(member.id))
        )

    def sync_sheet(self, request: protocol.SheetShown) -> Writes:
        campaign = self._campaign
        with campaign.transaction():
            writes = sheet_sync.sync_sheet(campaign, request.actor, request.ticket, read_back=request.read_back)
        self._greeted.group.tell_changed(but=self.tab)
        return writes

    def step_posted(self, request: protocol.StepPosted) -> None:
        with self._campaign.transaction():
            pending_writes.step_posted(self._campaign, request.seq)

    @property
    def _greeted(self) -> _Greeted:
        assert self._last_hello is not None
        return self._last_hello

    @property
    def _campaign(self) -> Campaign:
        assert self._greeted.campaign is not None
        return self._greeted.campaign

    def _sender(self, request: protocol.PageRequest | protocol.CommandRequest) -> Sender:
        binding = self._greeted.binding
        return Sender(replace(binding, copies=request.copies or binding.copies), request.user, request.clock)

    def _new_token(self, campaign: str, label: str) -> protocol.Paired:
        return protocol.Paired(
            campaign, self._host.pairings.new_token(campaign, self._origin, label, practice=self._host.practice)
        )


def _rejected(batch: Sequence[object]) -> list[int]:
    return [index for index, document in enumerate(batch) if document is None]
