"""What the GM has entered for steps that have not been taken yet."""

import json
import sqlite3
from collections.abc import Container

from skillkeeper.ledger.records import Draft


class Drafts:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def get(self, key: str) -> Draft:
        row = self._db.execute("SELECT fields FROM drafts WHERE key = ?", (key,)).fetchone()
        draft: Draft = json.loads(row[0]) if row else {}
        return draft

    def put(self, key: str, draft: Draft) -> None:
        self._db.execute("REPLACE INTO drafts VALUES (?, ?)", (key, json.dumps(draft)))

    def remove_fields(self, key: str, names: Container[str]) -> None:
        if left := {name: typed for name, typed in self.get(key).items() if name not in names}:
            self.put(key, left)
        else:
            self.delete(key)

    def delete(self, key: str) -> None:
        self._db.execute("DELETE FROM drafts WHERE key = ?", (key,))
