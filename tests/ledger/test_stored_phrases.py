"""Cards, verdicts, history, requests and players' copies from earlier releases still read in full."""

import json
import re
from pathlib import Path

import pytest

from skillkeeper.core.english import catalogue
from tests.support.pages import as_sent

STORED = sorted(Path(__file__).parent.rglob("*.json"))


def phrases_in(value):
    if isinstance(value, str) and value.startswith(('{"', "[")):  # Columns and flags hold JSON as text.
        yield from phrases_in(json.loads(value))
    elif isinstance(value, list):
        for part in value:
            yield from phrases_in(part)
    elif isinstance(value, dict) and value.get("kind") == "packed":
        yield from phrases_in(as_sent([value]))
    elif isinstance(value, dict):
        if value.keys() == {"key", "args"}:
            yield value
        yield from phrases_in(list(value.values()))


@pytest.mark.parametrize("path", STORED, ids=lambda path: f"{path.parent.name}-{path.stem}")
def test_every_stored_phrase_has_its_entry_and_all_of_its_values(path):
    phrases = list(phrases_in(json.loads(path.read_bytes())))
    assert phrases or path.name.endswith(".world.json")
    for phrase in phrases:
        key, entries = phrase["key"], catalogue()
        assert key in entries
        needed = re.findall(r"\{(\w+)\}", entries[key] + entries.get(f"{key}_one", ""))
        assert set(needed) <= phrase["args"].keys(), key
