"""Makes a long campaign out of a short one, by repeating its past."""

import json
import sqlite3
from contextlib import closing

RANDOM_ID = "lower(hex(randomblob(8)))"


def repeat_past(path, times):
    """The copies go before the real steps, so that the newest step and all that is open stay as they were."""
    with closing(sqlite3.connect(path)) as db, db:
        (count,) = db.execute("SELECT max(seq) FROM steps").fetchone()
        shift = count * (times - 1)
        for table in ("steps", "rolls", "marks", "updates"):
            db.execute(f"CREATE TEMP TABLE old_{table} AS SELECT * FROM {table} ORDER BY seq")
            db.execute(f"DELETE FROM {table}")
        for offset in range(0, shift + 1, count):
            copy = offset < shift
            new_id = RANDOM_ID if copy else "id"
            db.execute(
                f"INSERT INTO steps SELECT seq + {offset}, {new_id}, NULL, undone, search, record, card FROM old_steps"
            )
            db.execute(
                f"INSERT INTO rolls SELECT NULL, {new_id}, revision, character, step + {offset}, search, spent, record"
                f" FROM old_rolls WHERE step IS NOT NULL OR NOT {copy}"
            )
            db.execute(f"INSERT INTO marks SELECT NULL, step + {offset}, at, character, skill, record FROM old_marks")
            state = "'landed'" if copy else "state"
            db.execute(f"INSERT INTO updates SELECT NULL, step + {offset}, character, {state}, record FROM old_updates")
        record = json.loads(db.execute("SELECT record FROM campaign").fetchone()[0])
        ends = [at for (at,) in db.execute("SELECT ended_at FROM sessions")]
        db.execute("DELETE FROM sessions")
        db.executemany("INSERT INTO sessions (ended_at) VALUES (?)", [(at,) for at in sorted(ends * times)])
        record |= {"announced": record["announced"] + shift, "sessions_closed": len(ends) * times}
        db.execute("UPDATE campaign SET record = ?", (json.dumps(record),))
        return db.execute("SELECT count(*) FROM rolls WHERE step IS NOT NULL").fetchone()[0]
