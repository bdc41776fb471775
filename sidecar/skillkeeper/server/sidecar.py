"""The listening socket, and the life of each connection."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, closing, contextmanager, suppress
from functools import partial
from http import HTTPStatus
from ssl import SSLContext
from urllib.parse import urlsplit

from websockets.asyncio.server import ServerConnection, broadcast, serve
from websockets.exceptions import ConnectionClosed
from websockets.http11 import Request, Response

from skillkeeper.campaign.store import CampaignStore
from skillkeeper.core import limits
from skillkeeper.ledger.folder import DataFolder
from skillkeeper.server import files, frames, interpreter
from skillkeeper.server.callers import Caller
from skillkeeper.server.connection import Connection
from skillkeeper.server.connection_states import ConnectionState
from skillkeeper.server.encoding import encode
from skillkeeper.server.host import Host
from skillkeeper.server.pairing import Pairings
from skillkeeper.server.tab_group import Tab

HOME_PATH = "/home/socket"
PRACTICE_PATH = "/practice"
SECONDS_TO_SAY_HELLO = 15
SECONDS_FOR_THE_WRITER_TO_ANSWER = 2
SECONDS_BETWEEN_FILE_CHECKS = 5
QUIET_SECONDS_BEFORE_COLLECTING = 600
# Port scans, and the pages that it serves, are nothing that a GM needs to read about.
SILENT = logging.Logger("websockets", logging.CRITICAL)


class Sidecar:
    def __init__(
        self,
        folder: DataFolder,
        pairings: Pairings,
        show_fresh_code: Callable[[], None],
        new_home_page: Callable[[], frames.Endpoint],
    ) -> None:
        self.real = Host(CampaignStore(folder), pairings, show_fresh_code)
        self.practice = Host(CampaignStore(None), pairings, show_fresh_code)
        self.port = 0
        self.storage_has_failed = False  # For some request, since it started.
        self._connections: dict[ServerConnection, Connection] = {}
        self._being_answered: set[ServerConnection] = set()
        self._last_played_at = time.monotonic()
        self._new_home_page = new_home_page
        self._probes: set[asyncio.Task[None]] = set()
        self._secure = False

    @asynccontextmanager
    async def listening(self, host: str, port: int, tls: SSLContext | None = None) -> AsyncIterator[None]:
        self._secure = tls is not None
        with closing(self.real), closing(self.practice):
            async with serve(
                self._serve_socket,
                host,
                port,
                ssl=tls,
                process_request=self._route,
                compression=None,
                max_size=limits.FRAME_BYTES,
                max_queue=4,
                close_timeout=1,
                logger=SILENT,
            ) as server:
                self.port = next(iter(server.sockets)).getsockname()[1]
                loop = asyncio.get_running_loop()
                self.real.store.after_backup = lambda campaign_id: loop.call_soon_threadsafe(self._redraw, campaign_id)
                self.real.store.start()
                watch = asyncio.create_task(self._keep_house())
                try:
                    yield
                finally:
                    watch.cancel()

    async def _keep_house(self) -> None:
        while True:
            await asyncio.sleep(SECONDS_BETWEEN_FILE_CHECKS)
            for campaign_id in self.real.store.open_ids():
                await self.real.run(campaign_id, partial(self._look_after_files, campaign_id), quick=True)
            if time.monotonic() - self._last_played_at >= QUIET_SECONDS_BEFORE_COLLECTING:
                interpreter.collect_garbage()

    def _look_after_files(self, campaign_id: str) -> None:
        if self.real.store.is_unfit(campaign_id):
            self.real.abandon(campaign_id)
            self._send_pushes()
        self.real.store.back_up_if_quiet(campaign_id)

    def _redraw(self, campaign_id: str) -> None:
        self.real.groups[campaign_id].tell_changed()  # It changes no state, so it need not wait for the campaign.
        self._send_pushes()

    def _note_storage_failure(self) -> None:
        self.storage_has_failed = True

    def _route(self, socket: ServerConnection, request: Request) -> Response | None:
        caller, path = Caller.of(request.headers, socket.remote_address[0]), urlsplit(request.path).path
        if "Upgrade" not in request.headers:
            return files.respond(request, caller, secure=self._secure)
        if (path in (HOME_PATH, PRACTICE_PATH) and not caller.is_own_page) or (
            path == HOME_PATH and not caller.is_local
        ):
            return files.plain(HTTPStatus.FORBIDDEN, "Only Skillkeeper's own page may connect here.")
        if path != HOME_PATH and len(self._connections) >= limits.CONNECTIONS:
            # Strangers make way, or any web page could keep the GM out by holding connections open.
            strangers = [other for other, connection in self._connections.items() if connection.is_stranger]
            if not strangers:
                return files.plain(HTTPStatus.SERVICE_UNAVAILABLE, f"More than {limits.CONNECTIONS} connections.")
            stranger = min(strangers, key=lambda other: self._connections[other].has_asked)
            del self._connections[stranger]
            stranger.transport.abort()
        return None

    async def _serve_socket(self, socket: ServerConnection) -> None:
        assert socket.request is not None
        path = urlsplit(socket.request.path).path
        with suppress(ConnectionClosed):
            if path == HOME_PATH:
                await self._serve_home_page(socket)
            else:
                caller = Caller.of(socket.request.headers, socket.remote_address[0])
                await self._serve_tab(socket, Connection(self.practice if path == PRACTICE_PATH else self.real, caller))

    async def _serve_home_page(self, socket: ServerConnection) -> None:
        page = self._new_home_page()
        with _aborted_after(SECONDS_TO_SAY_HELLO, socket, only_if=lambda: page.is_stranger):
            async for raw in socket:
                await self._answer(socket, page, raw)

    async def _serve_tab(self, socket: ServerConnection, connection: Connection) -> None:
        def is_unknown() -> bool:
            return connection.is_stranger and connection.tab.browser is None

        self._connections[socket] = connection
        try:
            with (
                _aborted_after(SECONDS_TO_SAY_HELLO, socket, only_if=lambda: is_unknown() and not connection.has_asked),
                _aborted_after(limits.CODE_SECONDS, socket, only_if=is_unknown),
            ):
                async for raw in socket:
                    self._last_played_at = time.monotonic()
                    was_stranger = connection.is_stranger
                    await self._answer(socket, connection, raw)
                    if was_stranger and connection.tab.state is ConnectionState.STANDBY:
                        probe = asyncio.create_task(self._replace_silent_writer(connection.writer, connection))
                        self._probes.add(probe)
                        probe.add_done_callback(self._probes.discard)
        finally:
            self._connections.pop(socket, None)
            await connection.leave()
            self._send_pushes()

    async def _answer(self, socket: ServerConnection, endpoint: frames.Endpoint, raw: bytes | str) -> None:
        with self._pushes_held(socket):
            answer = await frames.answer(endpoint, raw, self._note_storage_failure)
        self._send_pushes()
        if isinstance(answer, bytes):
            await socket.send(answer)
        else:
            with self._pushes_held(socket):  # `broadcast` would drop one that came between two fragments.
                await socket.send(answer)
            self._send_pushes()

    @contextmanager
    def _pushes_held(self, socket: ServerConnection) -> Iterator[None]:
        self._being_answered.add(socket)
        try:
            yield
        finally:
            self._being_answered.remove(socket)

    async def _replace_silent_writer(self, writer: Tab | None, newcomer: Connection) -> None:
        """A computer that sleeps leaves its old connection open, and the keepalive takes 40 seconds to notice."""
        for socket, connection in [pair for pair in self._connections.items() if pair[1].tab is writer]:
            try:
                with suppress(ConnectionClosed):  # Its leaving passes the lease on.
                    async with asyncio.timeout(SECONDS_FOR_THE_WRITER_TO_ANSWER):
                        await (await socket.ping())
            except TimeoutError:
                await newcomer.take_lease_from(connection.tab)
                self._send_pushes()

    def _send_pushes(self) -> None:
        """A tab that waits for an answer gets its pushes with that, and so never hears of half-finished work."""
        for socket, connection in self._connections.items():
            while connection.tab.pushes and socket not in self._being_answered:
                broadcast([socket], encode({"event": connection.tab.pushes.popleft()}))


@contextmanager
def _aborted_after(seconds: float, socket: ServerConnection, *, only_if: Callable[[], bool]) -> Iterator[None]:
    def abort() -> None:
        if only_if():
            socket.transport.abort()

    deadline = asyncio.get_running_loop().call_later(seconds, abort)
    try:
        yield
    finally:
        deadline.cancel()
