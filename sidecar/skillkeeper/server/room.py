"""The tabs that are connected to one campaign, and which of them holds the lease."""

from typing import Protocol


class Tab(Protocol):
    def tell(self, event: str) -> None: ...


class Room:
    """Any tab may record and rule, since repeats change nothing. Only the one with the lease writes to the world."""

    def __init__(self) -> None:
        self.tabs: list[Tab] = []
        self.ready: list[Tab] = []  # Those whose world is in step with the ledger. The first holds the lease.

    def holds_lease(self, tab: Tab) -> bool:
        return self.ready[:1] == [tab]

    def join(self, tab: Tab, *, ready: bool) -> None:
        self.tabs.append(tab)
        if ready:
            self.ready.append(tab)

    def leave(self, tab: Tab) -> None:
        held = self.holds_lease(tab)
        self.tabs = [each for each in self.tabs if each is not tab]
        self.ready = [each for each in self.ready if each is not tab]
        if held and self.ready:
            self.ready[0].tell("lease")

    def hand_lease_to(self, tab: Tab) -> None:
        """A GM who acts in a tab is looking at it, so it is awake, which the holder may not be."""
        if not self.holds_lease(tab):
            self.ready[0].tell("standby")
            self.ready.remove(tab)
            self.ready.insert(0, tab)
            tab.tell("lease")

    def tell_others(self, sender: Tab | None, event: str) -> None:
        for tab in self.tabs:
            if tab is not sender:
                tab.tell(event)

    def restart(self) -> None:
        """Sends every tab back to its hello, after the ledger has been replaced or its standing has changed."""
        tabs, self.tabs, self.ready = self.tabs, [], []
        for tab in tabs:
            tab.tell("restart")
