// Turns the protocol's JSON schema, given on standard input, into src/protocol.d.ts: one type for each of its `$defs`.

import { json } from "node:stream/consumers";
import { fileURLToPath } from "node:url";

import { compile } from "json-schema-to-typescript";

import { replaceFile } from "./write-file.mjs";

/** pydantic titles every field, and the compiler would make a named type of each title. */
function withoutTitles(key, value) {
  return key === "title" && typeof value === "string" ? undefined : value;
}

const { $defs } = JSON.parse(JSON.stringify(await json(process.stdin)), withoutTitles);
const properties = Object.fromEntries(Object.keys($defs).map((name) => [name, { $ref: `#/$defs/${name}` }]));
const types = await compile({ type: "object", properties, $defs }, "ProtocolTypes", {
  additionalProperties: false,
  bannerComment: "// Generated from the sidecar's pydantic models by `make lint`. Do not edit.",
});
await replaceFile(fileURLToPath(new URL("../src/protocol.d.ts", import.meta.url)), types);
