"""What the migration to format 2 works out from a format 1 ledger."""

import json

from skillkeeper.ledger.ledger import Ledger
from tests.games.future_perfect import documents as future_perfect
from tests.ledger.make_formats import FORMATS
from tests.support.documents import uuid
from tests.support.games import start


def test_a_downtime_can_be_run_again_with_its_length():
    ledger = Ledger.from_export((FORMATS / "1" / "gurps.export.json").read_bytes(), "export")
    downtimes = [step.record for step in ledger.steps_after(0) if step.record.kind == "downtime"]
    assert [record.inputs for record in downtimes] == [{"days": 400}] * 2


def test_spent_xp_is_added_up_from_the_purchases_that_stand(table):
    party, _ = start(table, future_perfect)
    for actor in party:
        table.step("adjust", {"xp": 300, "note": "Opening balance"}, character=uuid(actor))
    for name in ("Trade", "Cant", "High Speech"):
        table.step("buy-language", {"name": name, "native": False}, character=uuid(party[0]))
    table.undo()
    table.step("session")
    exported = table.press("upkeep", "export")["content"]
    as_format_1 = json.loads(
        exported, object_hook=lambda part: part | {"spent": 0} if "xp" in part and "spent" in part else part
    )
    migrated = Ledger.from_export(json.dumps(as_format_1 | {"version": 1}).encode(), "export")

    assert sorted(record.balance["spent"] for record, _ in migrated.characters()) == [0, 80]
    standing = [step.record for step in reversed(migrated.steps_after(2)) if not (step.undone or step.record.undoes)]
    deltas = [record.shares[0] for record in standing]
    assert [(delta.balance_before["spent"], delta.balance_after["spent"]) for delta in deltas] == [
        (0, 40),
        (40, 80),
        (80, 80),
    ]
