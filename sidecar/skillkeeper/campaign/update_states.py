"""The life of a sheet update, as a state machine.

A step stores its updates as PENDING. The tab with the lease shows the sidecar the sheet, and each update whose
"before" is on it is SENT to that tab to write. The tab then shows the sheet again: an update whose "after" is now there
is confirmed, and one that Foundry took without writing is UNWRITTEN until the GM decides or a tab takes the lease anew.
A confirmed update is LANDED, or WATCHED if an import could take it back. DROPPED means that it never will land.

SENT and UNWRITTEN are kept in memory only. The ledger has both as "pending", so a restart simply tries them again.
"""

from collections.abc import Iterable, Sequence
from enum import Enum, auto

from skillkeeper.ledger.ledger import Ledger
from skillkeeper.ledger.records import UpdateRecord
from skillkeeper.ledger.rows import StoredState, StoredUpdate


class UpdateState(Enum):
    PENDING = auto()
    SENT = auto()
    UNWRITTEN = auto()
    WATCHED = auto()
    LANDED = auto()
    DROPPED = auto()

    @property
    def stored(self) -> StoredState:
        return _STORED[self]

    @property
    def waiting(self) -> bool:
        """Whether it has yet to reach the sheet."""
        return self.stored == "pending"


class UpdateEvent(Enum):
    SEND = auto()  # The sheet holds its "before", so the tab is asked to write it.
    WRITE_MADE = auto()  # The tab says that it made the write. Only the sheet can say that it landed.
    WRITE_SKIPPED = auto()  # The sheet moved before the tab could write.
    CONFIRM = auto()  # The sheet holds its "after".
    CONFIRM_AND_WATCH = auto()  # Likewise, on a sheet that imports overwrite.
    SUPERSEDE = auto()  # A newer update to the same entry has been confirmed.
    NEW_LEASE = auto()  # Another tab writes now, and the last one may have stopped half-way.
    WRITE_AGAIN = auto()  # The GM chose the ledger's value.
    KEEP_SHEET = auto()  # The GM chose the sheet's value.
    UNDO = auto()  # Its step was undone. The undo has updates of its own.
    REPLAY = auto()  # The world was restored to a time before its step.
    TAKE_AS_WRITTEN = auto()  # The campaign has gone back with a restored world, whose sheets need no writing.
    WATCH_AGAIN = auto()  # The newer update that superseded it is one that the restored world has lost.


PENDING, SENT, UNWRITTEN, WATCHED, LANDED, DROPPED = UpdateState
_STORED: dict[UpdateState, StoredState] = {
    PENDING: "pending",
    SENT: "pending",
    UNWRITTEN: "pending",
    WATCHED: "watched",
    LANDED: "landed",
    DROPPED: "dropped",
}

TRANSITIONS: dict[UpdateEvent, dict[UpdateState, UpdateState]] = {
    UpdateEvent.SEND: {PENDING: SENT},
    UpdateEvent.WRITE_MADE: {SENT: UNWRITTEN},
    UpdateEvent.WRITE_SKIPPED: {SENT: PENDING},
    UpdateEvent.CONFIRM: {PENDING: LANDED, UNWRITTEN: LANDED},
    UpdateEvent.CONFIRM_AND_WATCH: {PENDING: WATCHED, UNWRITTEN: WATCHED},
    UpdateEvent.SUPERSEDE: {WATCHED: LANDED},
    UpdateEvent.NEW_LEASE: {SENT: PENDING, UNWRITTEN: PENDING},
    UpdateEvent.WRITE_AGAIN: {PENDING: PENDING, SENT: PENDING, UNWRITTEN: PENDING, WATCHED: PENDING},
    UpdateEvent.KEEP_SHEET: {PENDING: DROPPED, SENT: DROPPED, UNWRITTEN: DROPPED, WATCHED: LANDED},
    UpdateEvent.UNDO: {PENDING: DROPPED, SENT: DROPPED, UNWRITTEN: DROPPED, WATCHED: LANDED, LANDED: LANDED},
    UpdateEvent.REPLAY: {PENDING: PENDING, SENT: PENDING, UNWRITTEN: PENDING, WATCHED: PENDING, LANDED: PENDING},
    UpdateEvent.TAKE_AS_WRITTEN: {PENDING: LANDED, SENT: LANDED, UNWRITTEN: LANDED, WATCHED: LANDED, LANDED: LANDED},
    UpdateEvent.WATCH_AGAIN: {LANDED: WATCHED},
}


def next_update_state(state: UpdateState, event: UpdateEvent) -> UpdateState:
    """Raises `ValueError` where the table has no entry, which is a fault in the caller."""
    if state not in TRANSITIONS[event]:
        raise ValueError(f"A sheet update that is {state.name} cannot take {event.name}")
    return TRANSITIONS[event][state]


class SheetUpdates:
    """One character's updates. `move` is the only way to change the state of one."""

    def __init__(self, ledger: Ledger, character: str) -> None:
        self._ledger = ledger
        self._character = character
        self._live: list[StoredUpdate] | None = None
        self._in_memory: dict[int, UpdateState] = {}  # By `StoredUpdate.seq`.

    @property
    def live(self) -> Sequence[StoredUpdate]:
        """Those that are waiting or watched, oldest first."""
        if self._live is None:
            self._live = self._ledger.live_updates(self._character)
        return self._live

    @property
    def any_waiting(self) -> bool:
        return any(update.state == "pending" for update in self.live)

    def state_of(self, update: StoredUpdate) -> UpdateState:
        return self._in_memory.get(update.seq) or UpdateState[update.state.upper()]

    def hand_over(self, seqs: Iterable[int], heir: "SheetUpdates") -> None:
        self._ledger.move_updates(seqs, heir._character)
        self._live = heir._live = None

    def add(self, step: int, records: Iterable[UpdateRecord]) -> None:
        self._ledger.add_updates(step, self._character, records)
        self._live = None

    def move(self, update: StoredUpdate, event: UpdateEvent, record: UpdateRecord | None = None) -> None:
        """`record`, if given, replaces the update's own."""
        state = next_update_state(self.state_of(update), event)
        self._in_memory.pop(update.seq, None)
        if state in (SENT, UNWRITTEN):
            self._in_memory[update.seq] = state
        if record or state.stored != update.state:
            self._ledger.put_update(update.seq, state.stored, record or update.record)
            self._live = None

    def move_all(self, event: UpdateEvent) -> None:
        """Moves every live update that can take the event."""
        for update in [update for update in self.live if self.state_of(update) in TRANSITIONS[event]]:
            self.move(update, event)
