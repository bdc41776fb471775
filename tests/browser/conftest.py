"""The real module in Chromium, at the practice table, with the real sidecar and a ledger on disk.

    def test_a_roll_is_counted(room):
        gm = room.start("gurps")                # paired, campaign started
        player = room.open("gurps", "player1")  # owns the first three characters
        player.force_dice(3, 4, 2)
        player.open_sheet("...").get_by_role("button", name="Stealth").click()
        expect(gm.open_party()).to_contain_text("Stealth")
        room.sidecar.kill()                     # also stop(), and start() on the same port

harness/tab.py has what a tab can do. An error thrown or logged in any tab fails the test, unless the test calls
`room.allow_error(pattern)`.
"""

import pytest

from tests.browser.harness.chromium import launch_chromium
from tests.browser.harness.firefox import launch_firefox
from tests.browser.harness.room import open_room
from tests.browser.harness.site import serve_site
from tests.support.forked import ForkedSidecar

# A tab lives for seconds, which is too short to repay a GPU's start or JavaScript's optimising compilers.
THRIFTY = ("--disable-gpu", "--disable-software-rasterizer", "--js-flags=--max-opt=1")


# Playwright occupies this thread's event loop, so it has to be gone before another folder's tests use asyncio.
@pytest.fixture(scope="package")
def browser(request):
    with launch_firefox() if request.config.getoption("firefox") else launch_chromium(*THRIFTY) as launched:
        yield launched


@pytest.fixture
def site(bundles):
    with serve_site() as served:
        yield served


@pytest.fixture
def sidecar(tmp_path):
    process = ForkedSidecar(tmp_path / "data").start()
    yield process
    process.kill()


@pytest.fixture
def room(browser, site, sidecar):
    with open_room(browser, site.url, sidecar) as opened:
        yield opened
