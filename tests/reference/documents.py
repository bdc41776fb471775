"""Bringing documents from the reference folder to a scripted table."""

import json

import pytest

from tests.support.documents import upload, uuid


def case(name):
    """Gives the test that case's `folder`."""
    return pytest.mark.parametrize("folder", [name], indirect=True)


def load(path):
    return json.loads(path.read_bytes())


def seat(table, rule_set, system, actor_file, gcs_file=None):
    """Starts a campaign for that one actor, and returns its live copy."""
    actor = load(actor_file)
    table.start(rule_set, system, [actor])
    if gcs_file:
        table.press("gcs", "read", file=upload(gcs_file.name, gcs_file.read_bytes()), character=uuid(actor))
    return actor


def spoken_by(actor, message_file):
    return load(message_file) | {"speaker": {"actor": actor["_id"]}}


def used_skills(table, actor):
    """The GURPS skills that are safe because they were used, as the player sees them."""
    return [skill["name"] for skill in table.players_copy(actor)["skills"] if skill["uses"]]
