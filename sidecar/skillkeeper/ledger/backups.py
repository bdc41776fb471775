"""One campaign's backups: their names, their order, which are good, and which may go.

A name is `CAMPAIGN.KIND-DATE-TIME.NUMBER.sqlite`. The number gives the order, since a computer's clock can be wrong.
Version 0.1.0 wrote no number, and no kind for a daily backup.
"""

import re
import time
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from pathlib import Path

from skillkeeper.core.errors import Damaged, StorageError
from skillkeeper.ledger.ledger import Ledger

DAILY_BACKUPS = 14
_TIME_FORMAT = "%Y-%m-%d-%H%M%S"
_NUMBERED = re.compile(r"\w+\.[\w-]+-(?P<time>\d{4}-\d\d-\d\d-\d{6})\.(?P<number>\d+)\.sqlite")
_DAILY = re.compile(r"\w+\.(daily-)?(?P<day>\d{4}-\d\d-\d\d)(-\d{6}\.\d+)?\.sqlite")


@dataclass(frozen=True)
class Backup:
    name: str
    path: Path
    made_at: int  # Milliseconds, on this computer's clock.
    steps: int
    sessions: int
    rolls: int
    last_step: str | None  # Its id.


class Backups:
    def __init__(self, folder: Path, campaign: str) -> None:
        self._folder = folder
        self._campaign = campaign

    def good(self) -> list[Backup]:
        """Newest first. A damaged file is passed over, and left where it is."""
        found = []
        for path in self._files():
            with suppress(OSError, StorageError):  # It has just been rotated out, or cannot be read for now.
                status = path.stat()
                found.append(_examine(path, self._campaign, (status.st_size, status.st_mtime_ns, status.st_ctime_ns)))
        return sorted(filter(None, found), key=_order, reverse=True)

    def next_path(self, kind: str) -> Path:
        number = max(map(_number, self._files()), default=0) + 1
        return self._folder / f"{self._campaign}.{kind}-{datetime.now():{_TIME_FORMAT}}.{number}.sqlite"

    def rotate(self, newest: Path, previous: Path | None) -> None:
        """Removes the daily backups of all but the last days of play, and `previous` if it is of the same day.

        One that holds a roll or a step which `newest` lacks, as after a recovery, stays whatever its age.
        """
        daily = [backup.path for backup in self.good() if _day(backup.path)]
        days = list(dict.fromkeys(map(_day, daily)))[:DAILY_BACKUPS]
        spare = [path for path in daily if _day(path) not in days or (path == previous and _day(path) == _day(newest))]
        with Ledger.reading(newest) as kept:
            for path in set(spare) - {newest}:
                with Ledger.reading(path) as old:
                    covered = kept.continues(old)
                if covered:
                    path.unlink()

    def _files(self) -> list[Path]:
        return list(self._folder.glob(f"{self._campaign}.*.sqlite"))


@lru_cache(maxsize=1024)
def _examine(path: Path, campaign: str, file_state: tuple[int, int, int]) -> Backup | None:
    """Reads the whole file, so the answer is kept for as long as `file_state` stays the same."""
    with suppress(Damaged), Ledger.reading(path) as ledger:
        ledger.verify(campaign)
        steps, last_step = ledger.head()
        sessions = ledger.campaign().sessions_closed
        return Backup(path.name, path, _made_at(path), steps, sessions, ledger.roll_count(), last_step)
    return None


def _made_at(path: Path) -> int:
    with suppress(ValueError):
        if name := _NUMBERED.fullmatch(path.name):  # Copying a folder can change its files' times.
            return int(datetime.strptime(name["time"], _TIME_FORMAT).timestamp() * 1000)
    return path.stat().st_mtime_ns // 10**6


def _order(backup: Backup) -> tuple[int, bool, int, int, int]:
    in_the_past = backup.made_at <= time.time() * 1000
    return _number(backup.path), in_the_past, backup.made_at, backup.steps, backup.rolls


def _number(path: Path) -> int:
    name = _NUMBERED.fullmatch(path.name)
    return int(name["number"]) if name else 0


def _day(path: Path) -> str | None:
    """None for a backup that is kept for good."""
    name = _DAILY.fullmatch(path.name)
    return name["day"] if name else None
