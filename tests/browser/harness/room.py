"""One browser, whose tabs share their worlds."""

import json
import re
from contextlib import contextmanager
from urllib.parse import urlencode

from playwright.sync_api import expect

from tests.browser.harness.quick_start import quick_start
from tests.browser.harness.tab import Tab

VIEWPORT = {"width": 1366, "height": 768}
# A limit for things that have gone wrong, on a busy machine. Nothing waits this long when all is well.
TIMEOUT_MS = 20_000
# The browser itself logs this whenever the sidecar is away, and no page can prevent it.
SIDECAR_AWAY = r"^WebSocket connection to .* failed|^Firefox can.t establish a connection|^The connection to ws"


class Room:
    def __init__(self, context, url, sidecar):
        self.context = context
        self.url = url
        self.sidecar = sidecar
        self.errors = []
        self._allowed = [SIDECAR_AWAY]
        context.on("weberror", lambda event: self.errors.append(event.error.stack or event.error.message))
        context.on("console", lambda message: message.type == "error" and self.errors.append(message.text))

    def open(self, game, user="gm", *, actors=None, **parameters):
        """Opens a tab. Users are gm, gm2, player1 and player2; other parameters are in the table's README.

        A new world holds the stored `actors`, if they are given, in place of the game's party.
        """
        query = {
            "game": game,
            "user": user,
            "start": "empty",
            "sidecar": self.sidecar and self.sidecar.address,
        } | parameters
        page = self.context.new_page()
        if actors is not None:
            page.add_init_script(f"window.practiceActors = {json.dumps(actors)}")
        page.goto(f"{self.url}/practice/?{urlencode({key: value for key, value in query.items() if value})}")
        return Tab(page, self.sidecar).wait_until_ready()

    def start(self, game, **parameters):
        """The tab of a GM who has paired and started a campaign with the rule set that the game is named after."""
        return quick_start(self.open(game, **parameters), game, self.url, TIMEOUT_MS)

    def allow_error(self, pattern):
        self._allowed.append(pattern)

    def unexpected_errors(self):
        return [error for error in self.errors if not any(re.search(pattern, error) for pattern in self._allowed)]


@contextmanager
def open_room(browser, url, sidecar, **context_options):
    """Fails on leaving if any tab threw or logged an error."""
    expect.set_options(timeout=TIMEOUT_MS)
    with browser.new_context(viewport=VIEWPORT, **context_options) as context:
        context.set_default_timeout(TIMEOUT_MS)
        room = Room(context, url, sidecar)
        try:
            yield room
        finally:
            for error in room.unexpected_errors():
                print("Error in the browser:", error)
    assert not room.unexpected_errors(), room.unexpected_errors()
