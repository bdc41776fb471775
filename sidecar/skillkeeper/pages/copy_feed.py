"""Keeping the players' copies in the world up to date, through one tab.

A copy is written whole when anything but a roll has changed. After that each roll sends a patch of a few hundred bytes.
"""

import logging
from dataclasses import dataclass
from itertools import count

from skillkeeper.campaign.campaign import Campaign
from skillkeeper.campaign.member import Member
from skillkeeper.campaign.pending_writes import CopyPatch, CopyToWrite, WholeCopy
from skillkeeper.core.patches import patch_between
from skillkeeper.pages.players_copy import CopyMaker, PlayersCopy, as_flag
from skillkeeper.pages.stored_pages import stored_pages

log = logging.getLogger(__name__)
# A copy is written whole again once its patches are this many times as long, so that they do not pile up in the world.
PATCHES_TO_A_COPY = 4


@dataclass
class _Sent:
    maker: CopyMaker
    copy: PlayersCopy
    version: int  # The tab's name for it. A secret roll leaves it as it was.
    member_version: int
    room: int  # For patches, in characters.


class CopyFeed:
    def __init__(self) -> None:
        self._sent: dict[str, _Sent] = {}
        self._versions = count(1)

    def next_write(self, campaign: Campaign, member: Member, held: int | None) -> CopyToWrite | None:
        """What the world needs, given the version of the copy that it holds."""
        try:
            if self._can_patch(member) and self._sent[member.id].version == held:
                return self._patch(member)
            return self._whole(campaign, member)
        except Exception:
            # One odd character must not hold back the others' copies, or a step.
            log.exception("The progress of %s could not be drawn", member.name)
            return None

    def last_version(self, member: Member) -> int | None:
        sent = self._sent.get(member.id)
        return sent.version if sent else None

    def _can_patch(self, member: Member) -> bool:
        sent = self._sent.get(member.id)
        return sent is not None and sent.member_version >= member.record_version and sent.room > 0

    def _patch(self, member: Member) -> CopyPatch | None:
        """From the last that was sent. None if players would see no difference."""
        sent = self._sent[member.id]
        if sent.member_version == member.version:
            return None
        copy = sent.maker.make()
        patch = patch_between(sent.copy, copy)
        sent.copy, sent.member_version = copy, member.version
        if patch is None:
            return None
        text, follows = as_flag(patch), sent.version
        sent.version, sent.room = next(self._versions), sent.room - len(text)
        return CopyPatch(sent.version, follows, text)

    def _whole(self, campaign: Campaign, member: Member) -> WholeCopy:
        maker = CopyMaker(campaign, member)
        copy = maker.make()
        whole = WholeCopy(next(self._versions), as_flag(copy), stored_pages(campaign, member))
        self._sent[member.id] = _Sent(maker, copy, whole.version, member.version, PATCHES_TO_A_COPY * len(whole.text))
        return whole
