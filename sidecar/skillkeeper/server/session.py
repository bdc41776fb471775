"""What one connected tab may ask for, and the answers. No sockets here."""

import asyncio
import base64
from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from skillkeeper.campaign import recording, sheets, work, world
from skillkeeper.campaign.campaign import Campaign
from skillkeeper.campaign.documents import Work, Writes
from skillkeeper.campaign.library import Library
from skillkeeper.campaign.pages import router, tabs, uses
from skillkeeper.campaign.pages.setup import Setup
from skillkeeper.campaign.pages.visit import Visit
from skillkeeper.campaign.world import Seat
from skillkeeper.errors import AccessDenied, NotReady, Refusal, SkillkeeperError
from skillkeeper.screens.blocks import Block, View
from skillkeeper.screens.form import Done, Form
from skillkeeper.server import protocol
from skillkeeper.server.browsers_page import browsers_page
from skillkeeper.server.pairing import Browser, Pairings
from skillkeeper.server.room import Room
from skillkeeper.systems.documents import new_id
from skillkeeper.text import say


@dataclass
class Hall:
    """What the sessions of one address share: the real campaigns, or the practice ones."""

    library: Library
    pairings: Pairings
    show_fresh_code: Callable[[], None]
    rooms: defaultdict[str, Room] = field(default_factory=lambda: defaultdict(Room))

    @property
    def practice(self) -> bool:
        return self.library.folder is None


class Session:
    """Has one method for each of `protocol.OPERATIONS`."""

    def __init__(self, hall: Hall, origin: str, push: Callable[[str], None]) -> None:
        self.hall = hall
        self.origin = origin
        self.browser: Browser | None = None
        self._push = push
        self._seat: Seat | None = None
        self._campaign: Campaign | None = None
        self._room = Room()

    def tell(self, event: str) -> None:
        if event == "restart":
            self._campaign = self._seat = None
        elif event == "lease" and self._campaign:
            work.start_afresh(self._campaign)
        self._push(event)

    def leave(self) -> None:
        self._room.leave(self)
        self._campaign = self._seat = None

    def abandon_ledger(self) -> None:
        """After damage has come to light, nothing more is written to it."""
        if self._seat:
            self.hall.library.drop(self._seat.campaign_id)
            self._room.restart()

    def pair(self, request: protocol.Pair) -> protocol.Paired:
        self.hall.pairings.spend_code(request.code, self.origin)
        self.hall.show_fresh_code()  # Only now, or any web page could fill the terminal with valid codes.
        return self._new_token(request.campaign or new_id(), request.label)

    async def hello(self, request: protocol.Hello) -> protocol.Welcome:
        hall = self.hall
        self.leave()
        self.browser = None
        self.browser = hall.pairings.browser(request.token, request.campaign, self.origin, practice=hall.practice)
        if check := hall.library.check(request.campaign):
            with suppress(SkillkeeperError):
                await asyncio.wrap_future(check)
        status: world.Status = "unusable"
        with suppress(SkillkeeperError):  # The setup page says why.
            campaign = hall.library.get(request.campaign)
            status = world.status(request.world, campaign)
            self._campaign = campaign if status == "open" else None
        self._seat = Seat(hall.library, request.campaign, request.world)
        self._room = hall.rooms[request.campaign]
        self._room.join(self, ready=self._campaign is not None)
        lease = self._room.holds_lease(self)
        if lease:
            work.start_afresh(self.campaign)
        return protocol.Welcome(status=status, lease=lease, stamp=self._campaign and work.stamp(self._campaign))

    def actors(self, request: protocol.Actors) -> protocol.Taken:
        campaign = self.campaign
        before = campaign.ledger.db.total_changes
        with campaign:
            present = None if request.present is None else set(request.present)
            recording.take_actors(campaign, filter(None, request.actors), present)
        if campaign.ledger.db.total_changes != before:
            # The sender too, since only the sidecar knows whether anything that it sent was news.
            self._room.tell_others(None, "changed")
        return _taken(request.actors)

    def offer(self, request: protocol.Offer) -> list[str]:
        return recording.wanted(self.campaign, request.messages)

    def record(self, request: protocol.Rolls) -> protocol.Taken:
        campaign = self.campaign
        with campaign:
            recording.record(campaign, [message for message in request.messages if message])
        self._room.tell_others(self, "changed")
        return _taken(request.messages)

    def work(self, request: protocol.Nothing) -> Work:
        return work.outstanding(self._leased())

    def settle(self, request: protocol.Settle) -> Writes:
        campaign = self._leased()
        with campaign:
            writes = sheets.settle(campaign, request.actor, request.ticket, read_back=request.read_back)
        self._room.tell_others(self, "changed")
        return writes

    def announced(self, request: protocol.Announced) -> None:
        campaign = self._leased()
        with campaign:
            work.announced(campaign, request.seq)

    def strips(self, request: protocol.Strips) -> dict[str, list[Block]]:
        visit = Visit(self.seat, self.campaign, request.user, request.moment, Form({"message": ""}))
        return uses.strips(visit, request.messages)

    def page(self, request: protocol.PageRequest) -> protocol.Screen:
        form = Form(request.params, request.values)
        try:
            return self._page(request, form)
        finally:
            form.actions.clear()  # They hold all that the page read, and the form too.

    def _page(self, request: protocol.PageRequest, form: Form) -> protocol.Screen:
        if self._campaign is None:
            return self._setup(request, form)
        if request.page == "browsers" and request.user.gm:
            paired = self.hall.pairings.browsers(self.seat.campaign_id)
            view = browsers_page(form, self._campaign, paired, self.browser, self._revoke)
            return _pressed(router.run(form, request.press)) if request.press else _drawn(view)
        visit = Visit(self.seat, self._campaign, request.user, request.moment, form)
        if not request.press:
            return _drawn(router.draw(visit, request.page))
        done = router.press(visit, request.page, request.press)
        self._room.hand_lease_to(self)
        self._room.tell_others(self, "changed")
        return _pressed(done)

    @property
    def ledger_name(self) -> str:
        return self._campaign.ledger.name if self._campaign else ""

    @property
    def seat(self) -> Seat:
        if self._seat is None:
            raise self._too_early()
        return self._seat

    @property
    def campaign(self) -> Campaign:
        if self._campaign is None:
            raise self._too_early()
        return self._campaign

    def _too_early(self) -> SkillkeeperError:
        return NotReady(say("error.notReady")) if self.browser else AccessDenied(say("pairing.unknown"))

    def _leased(self) -> Campaign:
        campaign = self.campaign
        if not self._room.holds_lease(self):
            raise NotReady(say("error.noLease"))
        return campaign

    def _new_token(self, campaign: str, label: str) -> protocol.Paired:
        token = self.hall.pairings.new_token(campaign, self.origin, label, practice=self.hall.practice)
        return protocol.Paired(campaign=campaign, token=token)

    def _setup(self, request: protocol.PageRequest, form: Form) -> protocol.Screen:
        rebound: list[str] = []
        setup = Setup(self.seat, request.user, request.moment, form, rebound.append)
        if not request.user.gm:
            raise Refusal(say("error.notReady"))
        view = setup.draw()
        if not request.press:
            return _drawn(view)
        router.run(form, request.press)
        self._room.leave(self)
        self._room.restart()
        self._seat = None
        paired = self._new_token(rebound[0], self.browser.label) if rebound and self.browser else None
        return protocol.Screen(restart=True, paired=paired, then=tabs.to_party())

    def _revoke(self, browser: Browser) -> None:
        self.hall.pairings.revoke(browser.id)
        for tab in list(self._room.tabs):
            if isinstance(tab, Session) and tab.browser == browser:
                tab.leave()
                tab.browser = None
                tab.tell("restart")


def _taken(batch: Sequence[object]) -> protocol.Taken:
    return protocol.Taken(rejected=[index for index, document in enumerate(batch) if document is None])


def _drawn(view: View) -> protocol.Screen:
    # A view is this program's own work, and validating a large one would cost more than drawing it.
    return protocol.Screen.model_construct(view=view)


def _pressed(done: Done) -> protocol.Screen:
    file = done.download
    download = protocol.Download(name=file.name, base64=base64.b64encode(file.content).decode()) if file else None
    saved = done.settings is not None or done.profile is not None
    return protocol.Screen.model_construct(notice=done.notice, download=download, then=done.then, saved=saved)
