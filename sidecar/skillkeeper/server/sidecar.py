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

from skillkeeper import limits
from skillkeeper.campaign.library import Library
from skillkeeper.frozen import unbuilt
from skillkeeper.ledger.folder import DataFolder
from skillkeeper.server import files, frames
from skillkeeper.server.pairing import Pairings
from skillkeeper.server.session import Hall, Session

SECONDS_TO_SAY_HELLO = 15
SECONDS_BEFORE_WARMING_UP = 1  # By then the tab has said hello, and its rule set is loaded.
# Port scans, and the pages that it serves, are nothing that a GM needs to read about.
SILENT = logging.Logger("websockets", logging.CRITICAL)


class Sidecar:
    def __init__(self, folder: DataFolder, pairings: Pairings, show_fresh_code: Callable[[], None]) -> None:
        self.real = Hall(Library(folder), pairings, show_fresh_code)
        self.practice = Hall(Library(None), pairings, show_fresh_code)
        self.port = 0
        self._sessions: dict[ServerConnection, Session] = {}
        self._secure = False
        self._connected = asyncio.Event()

    @asynccontextmanager
    async def listening(self, host: str, port: int, tls: SSLContext | None = None) -> AsyncIterator[None]:
        self._secure = tls is not None
        with closing(self.real.library), closing(self.practice.library):
            async with serve(
                self._converse,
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
                self.real.library.start()
                chores = [asyncio.create_task(chore) for chore in (self._back_up_after_play(), self._warm_up())]
                try:
                    yield
                finally:
                    for chore in chores:
                        chore.cancel()

    async def _back_up_after_play(self) -> None:
        while True:
            await asyncio.sleep(60)
            self.real.library.back_up_quiet_campaigns()

    async def _warm_up(self) -> None:
        """Builds validators between requests. Left to a campaign's first commit, they would hold up every roll."""
        while await self._connected.wait():
            await asyncio.sleep(SECONDS_BEFORE_WARMING_UP)
            self._connected.clear()
            for model in unbuilt():
                model.model_rebuild(raise_errors=False)
                await asyncio.sleep(0.001)

    def _route(self, connection: ServerConnection, request: Request) -> Response | None:
        if "Upgrade" not in request.headers:
            return files.respond(request, secure=self._secure)
        if len(self._sessions) >= limits.CONNECTIONS:
            # Strangers make way, or any web page could keep the GM out by holding connections open.
            stranger = next((each for each, session in self._sessions.items() if session.browser is None), None)
            if stranger is None:
                return files.plain(HTTPStatus.SERVICE_UNAVAILABLE, f"More than {limits.CONNECTIONS} connections.")
            del self._sessions[stranger]
            stranger.transport.abort()
        return None

    async def _converse(self, connection: ServerConnection) -> None:
        assert connection.request is not None
        hall = self.practice if urlsplit(connection.request.path).path == "/practice" else self.real
        origin = " ".join(connection.request.headers.get_all("Origin"))
        session = Session(hall, origin, lambda event: broadcast([connection], frames.pack({"event": event})))
        self._sessions[connection] = session
        self._connected.set()

        def turn_away_stranger() -> None:
            if session.browser is None:
                connection.transport.abort()

        deadline = asyncio.get_running_loop().call_later(SECONDS_TO_SAY_HELLO, turn_away_stranger)
        try:
            with suppress(ConnectionClosed):
                async for raw in connection:
                    await connection.send(await frames.answer(session, raw))
        finally:
            deadline.cancel()
            session.leave()
            self._sessions.pop(connection, None)
