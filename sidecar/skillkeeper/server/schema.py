"""Prints the protocol as JSON Schema, from which the module's types are generated."""

import json
from typing import Any

from pydantic import TypeAdapter, create_model

from skillkeeper.server.protocol import OPERATIONS, Failure, Push


def schema() -> dict[str, Any]:
    requests: dict[str, Any] = {op: (request, ...) for op, (request, _) in OPERATIONS.items()}
    results: dict[str, Any] = {op: (result, ...) for op, (_, result) in OPERATIONS.items()}
    roots = (create_model("Requests", **requests), create_model("Results", **results), Push, Failure)
    document = TypeAdapter(tuple[roots]).json_schema()  # type: ignore[valid-type]
    # The type generator knows tuples only by the name that older drafts of JSON Schema gave them.
    text = json.dumps(document["$defs"]).replace("Field_Any_", "Field").replace('"prefixItems"', '"items"')
    definitions = json.loads(text)
    for name, definition in definitions.items():
        # The sidecar sends every field of a block, also those that have a default.
        if "kind" in definition.get("properties", {}) or name in (
            "View",
            "Point",
            "Phrase",
            "Filter",
            "Stamp",
            "Write",
        ):
            definition["required"] = list(definition["properties"])
    return {"$defs": definitions}


if __name__ == "__main__":
    print(json.dumps(schema(), indent=1))
