"""The tabs that are connected to one campaign, and which of them holds the lease."""

from collections import deque
from dataclasses import dataclass, field

from skillkeeper.campaign.campaign import Campaign
from skillkeeper.campaign.pending_writes import start_new_lease
from skillkeeper.server.connection_states import ConnectionEvent, ConnectionState, PushEvent, next_connection_state
from skillkeeper.server.pairing import Browser


@dataclass(eq=False)
class Tab:
    """One connection's state. Events go in, and what its tab has to be told comes out in `pushes`."""

    state: ConnectionState = ConnectionState.UNKNOWN
    browser: Browser | None = None  # The pairing that it said hello with.
    pushes: deque[PushEvent] = field(default_factory=deque)  # Filled by any thread, and emptied by the server's.

    def handle(self, event: ConnectionEvent) -> None:
        self.state, push = next_connection_state(self.state, event)
        if push:
            self.pushes.append(push)


class TabGroup:
    """Keeps exactly one of its open tabs the writer."""

    def __init__(self) -> None:
        self._tabs: list[Tab] = []
        self._campaign: Campaign | None = None  # Set while any tab is open.

    @property
    def writer(self) -> Tab | None:
        return next(iter(self._in_state(ConnectionState.WRITER)), None)

    def join(self, tab: Tab, campaign: Campaign | None) -> None:
        """`campaign` is None for a tab whose world is not open."""
        if campaign is None:
            tab.handle(ConnectionEvent.GREET_UNREADY)
        elif self._in_state(ConnectionState.WRITER):
            tab.handle(ConnectionEvent.GREET_ON_STANDBY)
        else:
            self._campaign = campaign
            self._give_lease(tab, ConnectionEvent.GREET_AS_WRITER)
        self._tabs.append(tab)

    def leave(self, tab: Tab, event: ConnectionEvent = ConnectionEvent.LEAVE) -> None:
        was_writer = tab.state is ConnectionState.WRITER
        tab.handle(event)
        self._tabs = [other for other in self._tabs if other is not tab]
        if was_writer and (waiting := self._in_state(ConnectionState.STANDBY)):
            self._give_lease(waiting[0], ConnectionEvent.GAIN_LEASE)

    def hand_lease_to(self, tab: Tab) -> None:
        """For a tab that is known to be awake, which the writer may not be."""
        if tab.state is ConnectionState.STANDBY:
            self._in_state(ConnectionState.WRITER)[0].handle(ConnectionEvent.LOSE_LEASE)
            self._give_lease(tab, ConnectionEvent.GAIN_LEASE)

    def replace_writer(self, silent: Tab, newcomer: Tab) -> None:
        """Unless the lease has moved, or the newcomer has left, while the writer was being waited for."""
        if self.writer is silent and newcomer in self._tabs:
            self.hand_lease_to(newcomer)

    def tell_changed(self, *, but: Tab | None = None) -> None:
        for tab in self._tabs:
            if tab is not but:
                tab.pushes.append("changed")

    def restart(self) -> None:
        tabs, self._tabs = self._tabs, []
        for tab in tabs:
            tab.handle(ConnectionEvent.RESTART)

    def revoke(self, browser: Browser) -> None:
        for tab in [tab for tab in self._tabs if tab.browser == browser]:
            self.leave(tab, ConnectionEvent.REVOKE)

    def _in_state(self, state: ConnectionState) -> list[Tab]:
        return [tab for tab in self._tabs if tab.state is state]

    def _give_lease(self, tab: Tab, event: ConnectionEvent) -> None:
        assert self._campaign is not None
        start_new_lease(self._campaign)
        tab.handle(event)
