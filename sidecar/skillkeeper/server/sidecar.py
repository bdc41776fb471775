"""The listening socket, and the life of each connection."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, closing, suppress
from http import HTTPStatus
from ssl import SSLContext
from urllib.parse import urlsplit

from websockets.asyncio.server import ServerConnection, broadcast, serve
from websockets.exceptions import ConnectionClosed
from websockets.http11 import Request, Response

from skillkeeper.campaign.store import CampaignStore
from skillkeeper.core import limits
from skillkeeper.ledger.folder import DataFolder
from skillkeeper.server import files, frames
from skillkeeper.server.connection import Connection, Host
from skillkeeper.server.pairing import Pairings

SECONDS_TO_SAY_HELLO = 15
SECONDS_BETWEEN_FILE_CHECKS = 5
# Port scans, and the pages that it serves, are nothing that a GM needs to read about.
SILENT = logging.Logger("websockets", logging.CRITICAL)


class Sidecar:
    def __init__(self, folder: DataFolder, pairings: Pairings, show_fresh_code: Callable[[], None]) -> None:
        self.real = Host(CampaignStore(folder), pairings, show_fresh_code)
        self.practice = Host(CampaignStore(None), pairings, show_fresh_code)
        self.port = 0
        self.storage_has_failed = False  # For some request, since it started.
        self._connections: dict[ServerConnection, Connection] = {}
        self._secure = False

    @asynccontextmanager
    async def listening(self, host: str, port: int, tls: SSLContext | None = None) -> AsyncIterator[None]:
        self._secure = tls is not None
        with closing(self.real.store), closing(self.practice.store):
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
                watch = asyncio.create_task(self._look_after_files())
                try:
                    yield
                finally:
                    watch.cancel()

    async def _look_after_files(self) -> None:
        store = self.real.store
        while True:
            await asyncio.sleep(SECONDS_BETWEEN_FILE_CHECKS)
            for campaign_id in store.unfit():
                store.drop(campaign_id)
                self.real.groups[campaign_id].restart()
                self._send_pushes()
            store.back_up_quiet_campaigns()

    def _redraw(self, campaign_id: str) -> None:
        self.real.groups[campaign_id].tell_changed()
        self._send_pushes()

    def _note_storage_failure(self) -> None:
        self.storage_has_failed = True

    def _route(self, socket: ServerConnection, request: Request) -> Response | None:
        if "Upgrade" not in request.headers:
            return files.respond(request, secure=self._secure)
        if len(self._connections) >= limits.CONNECTIONS:
            # Strangers make way, or any web page could keep the GM out by holding connections open.
            stranger = next((other for other, connection in self._connections.items() if connection.is_stranger), None)
            if stranger is None:
                return files.plain(HTTPStatus.SERVICE_UNAVAILABLE, f"More than {limits.CONNECTIONS} connections.")
            self._connections.pop(stranger).leave()
            stranger.transport.abort()
        return None

    async def _serve_socket(self, socket: ServerConnection) -> None:
        assert socket.request is not None
        host = self.practice if urlsplit(socket.request.path).path == "/practice" else self.real
        connection = self._connections[socket] = Connection(host, " ".join(socket.request.headers.get_all("Origin")))

        def turn_away_stranger() -> None:
            if connection.is_stranger and connection.tab.browser is None:
                socket.transport.abort()

        deadline = asyncio.get_running_loop().call_later(SECONDS_TO_SAY_HELLO, turn_away_stranger)
        try:
            with suppress(ConnectionClosed):
                async for raw in socket:
                    answer = await frames.answer(connection, raw, self._note_storage_failure)
                    self._send_pushes()
                    await socket.send(answer)
        finally:
            deadline.cancel()
            connection.leave()
            self._connections.pop(socket, None)
            self._send_pushes()

    def _send_pushes(self) -> None:
        for socket, connection in self._connections.items():
            for event in connection.tab.pushes:
                broadcast([socket], frames.pack({"event": event}))
            connection.tab.pushes.clear()
