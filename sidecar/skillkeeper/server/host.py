"""What all the connections to one set of campaigns share, whether they are Foundry's tabs or home pages.

A campaign, its ledger and its tab group are used only inside `Host.run`, by one piece of work at a time.
"""

import asyncio
import sqlite3
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from skillkeeper.campaign.campaign import Campaign
from skillkeeper.campaign.commands.base import Sender
from skillkeeper.campaign.store import CampaignStore
from skillkeeper.campaign.world_data import World
from skillkeeper.campaign.world_status import OfferedExport, WorldBinding
from skillkeeper.core import limits
from skillkeeper.core.errors import Damaged
from skillkeeper.ledger.schema import explain
from skillkeeper.pages.router import draw_page
from skillkeeper.server.approvals import Approvals
from skillkeeper.server.browsers_page import browsers_page
from skillkeeper.server.pairing import Browser, Pairings
from skillkeeper.server.tab_group import TabGroup
from skillkeeper.ui.blocks import View
from skillkeeper.ui.form import Form

ResultT = TypeVar("ResultT")


class Host:
    """There is one for the real campaigns, and one for the practice ones."""

    def __init__(self, store: CampaignStore, pairings: Pairings, show_fresh_code: Callable[[], None]) -> None:
        self.store = store
        self.pairings = pairings
        self.show_fresh_code = show_fresh_code
        self.approvals = Approvals()
        self.groups: defaultdict[str, TabGroup] = defaultdict(TabGroup)  # By campaign id.
        self.exports: dict[str, OfferedExport] = {}  # Likewise.
        self._locks: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)  # Likewise.
        # Threads start only as they are needed, and no campaign should have to wait for one.
        self._workers = ThreadPoolExecutor(limits.CONNECTIONS)

    @property
    def practice(self) -> bool:
        return self.store.folder is None

    async def run(self, campaign_id: str, work: Callable[[], ResultT], *, quick: bool = False) -> ResultT:
        """After all that was asked of that campaign before. Only `quick` work may hold up the other campaigns."""
        async with self._locks[campaign_id]:
            try:
                try:
                    return work() if quick else await self.in_worker(work)
                except sqlite3.Error as error:
                    raise explain(error, self.store.ledger_name(campaign_id)) from error
            except Damaged:
                if self.store.if_open(campaign_id):
                    self.abandon(campaign_id)
                raise

    async def in_worker(self, work: Callable[[], ResultT]) -> ResultT:
        """By itself, for work that touches no campaign here."""
        return await asyncio.get_running_loop().run_in_executor(self._workers, work)

    def close(self) -> None:
        self._workers.shutdown()
        self.store.close()

    def binding(self, campaign_id: str, world: World, origin: str) -> WorldBinding:
        first = next((browser.origin for browser in self.pairings.browsers(campaign_id)), origin)
        return WorldBinding(self.store, campaign_id, world, origin, first, self.exports)

    def page(self, name: str, campaign: Campaign | None, sender: Sender, form: Form, own: Browser | None) -> View:
        if name == "browsers" and sender.user.gm and campaign:
            return browsers_page(campaign, self.pairings.browsers(campaign.record.id), own)
        return draw_page(name, campaign, sender, form)

    def revoke(self, campaign_id: str, browser_id: str) -> None:
        for browser in self.pairings.browsers(campaign_id):
            if browser.id == browser_id:
                self.pairings.revoke(browser.id)
                self.groups[campaign_id].revoke(browser)

    def abandon(self, campaign_id: str) -> None:
        """After damage has come to light, nothing more is written to its ledger."""
        self.store.drop(campaign_id)
        self.groups[campaign_id].restart()
