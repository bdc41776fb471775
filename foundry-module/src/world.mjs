/** @import {WorldState} from "./protocol.js" */

import { MODULE_ID } from "./constants.mjs";

const DEFAULT_ADDRESS = "ws://127.0.0.1:30417";

/** @type {{text: string, state: (WorldState & {edition?: string, writer?: string}) | null}} */
let parsed = { text: "", state: null };

/** @param {{onWorldState: () => void, onAddress: () => void}} handlers */
export function registerSettings({ onWorldState, onAddress }) {
  // Objects are kept as JSON text, where Foundry neither expands dotted keys nor merges old values in.
  const hidden = { config: false, type: String, default: "" };
  game.settings.register(MODULE_ID, "stamp", { ...hidden, scope: "world", onChange: onWorldState });
  // Players can read every other scope.
  game.settings.register(MODULE_ID, "tokens", { ...hidden, scope: "client" });
  game.settings.register(MODULE_ID, "unsentDrafts", { ...hidden, scope: "client" });
  game.settings.register(MODULE_ID, "address", {
    name: "SKILLKEEPER.settings.address",
    hint: "SKILLKEEPER.settings.addressHint",
    scope: "client",
    config: true,
    type: String,
    default: DEFAULT_ADDRESS,
    onChange: onAddress,
  });
}

/** What this world knows of its campaign. For its last roll, see `lastRoll`. */
export function worldState() {
  const text = game.settings.get(MODULE_ID, "stamp");
  if (text !== parsed.text) parsed = { text, state: text ? JSON.parse(text) : null };
  return parsed.state;
}

/**
 * The newest public roll that this world knows of. Rolls since its state was saved are noted in the user flags of its
 * `writer`, the GM whose tab last had the lease.
 */
export function lastRoll() {
  const { edition, writer, lastRoll: saved } = { ...worldState() };
  const note = game.users.get(`${writer}`)?.flags[MODULE_ID]?.lastRoll;
  return note?.startsWith(`${edition} `) ? note.slice(`${edition} `.length) : saved;
}

/**
 * The user flags that tell the world of a new last roll. The state is long, and saving it would be a second write.
 * @param {string | null} id
 */
export function lastRollNote(id) {
  return id === null || id === lastRoll() ? {} : { lastRoll: `${worldState()?.edition} ${id}` };
}

/** @returns {import("./protocol.js").World} */
export function describeWorld() {
  const { ruleSet, lastStep, writer } = { ...worldState() };
  const { id, title } = game.world;
  const last = { last_step: lastStep, last_roll: lastRoll(), roll_notes_lost: !!writer && !game.users.has(writer) };
  return { id, title, system: game.system.id, rule_set: ruleSet, ...last };
}

/**
 * A new `lastRoll` alone is left to `lastRollNote`. A new edition leaves the earlier notes behind.
 * @param {Partial<WorldState> & {writer?: string}} changes
 */
export async function saveWorldState(changes) {
  const blank = { campaign: "", ruleSet: null, lastStep: null, filter: null, tracked: [], settings: "{}" };
  const before = { ...blank, ...worldState(), lastRoll: lastRoll() };
  const after = { ...before, ...changes };
  if (JSON.stringify({ ...after, lastRoll: before.lastRoll }) === JSON.stringify(before)) return;
  await game.settings.set(MODULE_ID, "stamp", JSON.stringify({ ...after, edition: foundry.utils.randomID(8) }));
}

/** @returns {Record<string, string>} By campaign, since the worlds of one server share their client settings. */
function tokens() {
  return JSON.parse(game.settings.get(MODULE_ID, "tokens") || "{}");
}

/** @returns {string | undefined} */
export function token() {
  return tokens()[worldState()?.campaign ?? ""];
}

/** @param {import("./protocol.js").Paired} paired */
export async function savePairing({ campaign, token }) {
  await game.settings.set(MODULE_ID, "tokens", JSON.stringify({ ...tokens(), [campaign]: token }));
  await saveWorldState({ campaign });
}

/** @returns {string} The sidecar's address, also where it was typed without a scheme or as a web address. */
export function address() {
  const typed = game.settings.get(MODULE_ID, "address").trim() || DEFAULT_ADDRESS;
  return typed.includes("://") ? typed.replace(/^http/i, "ws") : `ws://${typed}`;
}

/**
 * One of this world's own actors, never a token's or a compendium's.
 * @param {string | undefined} uuid
 */
export function actorAt(uuid) {
  const actor = game.actors.get(`${uuid}`.replace("Actor.", ""));
  return actor?.uuid === uuid ? actor : undefined;
}
