"""Noticing that an open file has been deleted, moved, replaced or cut short.

On macOS and Linux, writing to such a file goes on succeeding, and all of it is lost when the file is closed.
"""

import os
from pathlib import Path


class OpenFile:
    """For a file that only ever grows."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._seen = path.stat()

    def has_its_name(self) -> bool:
        try:
            return os.path.samestat(self.path.stat(), self._seen)
        except OSError:
            return False

    def is_in_place(self) -> bool:
        """It has its name, and has not shrunk."""
        try:
            now = self.path.stat()
        except OSError:
            return False
        if not os.path.samestat(now, self._seen) or now.st_size < self._seen.st_size:
            return False
        self._seen = now
        return True
