"""Foundry's documents as plain dicts: writing to them as Foundry does, and trimming them as the module does.

`tests/browser/test_connection.py` holds the trimming to the real module's.
"""

import base64
import copy

from skillkeeper.core.documents import descendant, dig

ALWAYS = ("_id", "name", "type")
OUTLINE_DEPTH = 9


def uuid(actor):
    return f"Actor.{actor['_id']}"


def upload(name, content):
    """The `file` for a button that takes one."""
    return {"name": name, "base64": base64.b64encode(content).decode()}


def put(document, path, value):
    *parents, last = path.split(".")
    for key in parents:
        if not isinstance(document.get(key), dict):
            document[key] = {}
        document = document[key]
    if isinstance(value, dict) and isinstance(document.get(last), dict):
        for key, inner in value.items():
            put(document[last], key, inner)
    else:
        document[last] = copy.deepcopy(value)


def apply_write(actor, write):
    if write["action"] == "create":
        actor.setdefault("items", []).append(copy.deepcopy(write["data"]))
    elif write["action"] == "delete":
        actor["items"] = [item for item in actor["items"] if item["_id"] != write["data"]["_id"]]
    else:
        document = descendant(actor, write["embedded"])
        for path, value in write["data"].items():
            put(document, path, value)


def without_nulls(value):
    """Foundry stores a cleared field as null, which reads as absent."""
    if isinstance(value, dict):
        return {key: without_nulls(inner) for key, inner in value.items() if inner is not None}
    return [without_nulls(inner) for inner in value] if isinstance(value, list) else value


def pick(source, paths, picked=None):
    if "" in paths:
        return copy.deepcopy(source)
    picked = picked or {}
    for path in paths:
        if (value := dig(source, path)) is not None:
            *parents, last = path.split(".")
            holder = picked
            for key in parents:
                holder = holder.setdefault(key, {})
            holder[last] = copy.deepcopy(value)
    return picked


def trim_actor(actor, filter):
    kinds = filter["item_paths"]
    items = [
        pick(item, [*ALWAYS, *paths])
        for item in actor.get("items", [])
        if (paths := kinds.get(item.get("type"), kinds.get("*"))) is not None
    ]
    return pick(actor, [*ALWAYS, *filter["actor_paths"]]) | {"items": items}


def rolls_in(message, filter):
    """For each roll that the module would forward: the end of its id, its actor id, its secrecy and its data."""
    secret = bool(message.get("blind") or message.get("whisper"))
    parts = [
        (
            f"/{key}",
            dig(part, layout["actor_path"]),
            secret or any(dig(message, path) != value for path, value in layout["public_when"].items()),
            pick(message, [*layout["card_paths"], f"{layout['path']}.{key}"]),
        )
        for layout in filter["parts"]
        for key, part in (dig(message, layout["path"]) or {}).items()
        if key.startswith(layout["key_prefix"]) and dig(part, layout["actor_path"])
    ]
    speaker = next((found for path in filter["speaker_paths"] if (found := dig(message, path))), None)
    if parts or not speaker or all(dig(message, path) in (None, [], "") for path in filter["roll_markers"]):
        return parts
    outlines = _outline(pick(message, filter["outline_paths"]), OUTLINE_DEPTH)
    return [("", speaker, secret, pick(message, filter["message_paths"], outlines))]


def _outline(value, depth):
    if isinstance(value, list):
        return [_outline(entry, depth - 1) for entry in value[: 1 if depth else 0]]
    if isinstance(value, dict):
        return {key: _outline(entry, depth - 1) for key, entry in value.items() if depth}
    return "" if isinstance(value, str) else value


def apply_patch(target, patch):
    """As the module's `patches.mjs`."""
    changes = dict(patch)
    if isinstance(target, list):
        for index, removed, *entries in changes.pop("splice", []):
            target[index : index + removed] = entries
    for path, change in changes.items():
        parent, last = {"": target}, ""
        for key in path.split("/"):
            parent = parent[last]
            last = int(key) if isinstance(parent, list) else key.replace("~1", "/").replace("~0", "~")
        if isinstance(change, dict):
            apply_patch(parent[last], change)
        elif change:
            parent[last] = change[0]
        else:
            del parent[last]
    return target
