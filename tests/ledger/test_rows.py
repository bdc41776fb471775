import sqlite3
from contextlib import closing

import pytest

from skillkeeper.ledger.rows import ROWS_AT_A_TIME, in_batches


@pytest.mark.parametrize("count", [0, 1, ROWS_AT_A_TIME, 2 * ROWS_AT_A_TIME + 1])
def test_batches_give_every_row_once_and_in_order(count):
    rows = [(number,) for number in range(count)]
    with closing(sqlite3.connect(":memory:")) as db:
        db.execute("CREATE TABLE numbers (number)")
        db.executemany("INSERT INTO numbers VALUES (?)", rows)
        assert list(in_batches(db.execute("SELECT number FROM numbers ORDER BY number"))) == rows
