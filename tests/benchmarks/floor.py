"""The floor: a bare server that validates a frame, commits it durably to SQLite and answers."""

import asyncio
import sqlite3
import sys
from typing import Any

import msgpack
from pydantic import BaseModel
from websockets.asyncio.server import serve


class Frame(BaseModel):
    id: int
    op: str
    messages: list[dict[str, Any]]


async def main(port, path):
    db = sqlite3.connect(path)
    db.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;")
    db.execute("CREATE TABLE IF NOT EXISTS frames (body BLOB)")

    async def converse(connection):
        async for raw in connection:
            frame = Frame.model_validate(msgpack.unpackb(raw))
            with db:
                db.execute("INSERT INTO frames VALUES (?)", (raw,))
            await connection.send(msgpack.packb({"id": frame.id, "result": None}))

    async with serve(converse, "127.0.0.1", port, compression=None) as server:
        await server.serve_forever()


if __name__ == "__main__":
    asyncio.run(main(int(sys.argv[1]), sys.argv[2]))
