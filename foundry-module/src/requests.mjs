/** Gets a page, or sends a command, by whichever way is open to this user. */

/** @import {CommandResult, PageRequest, User as Sender, View} from "./protocol.js" */

import { clientClock } from "./clock.mjs";
import { connection } from "./connection/connection.mjs";
import { recordKept, sendEverythingAgain, sync } from "./connection/forward.mjs";
import { askTheGm } from "./connection/relay.mjs";
import { SkillkeeperError } from "./errors.mjs";
import { savePairing } from "./world.mjs";

/**
 * @typedef {Pick<PageRequest, "page" | "params" | "values">} PageAddress A page, with what has been typed into it.
 * @typedef {Record<string, unknown>} Command
 * @typedef {Omit<CommandResult, "paired" | "restart">} Reply
 */

/**
 * @param {PageAddress} address
 * @returns {Promise<View>}
 */
export function getPage(address) {
  return game.user.isGM ? pageFromSidecar(address, game.user, asGm()) : askTheGm({ address });
}

/**
 * @param {Command} command
 * @returns {Promise<Reply>}
 */
export function sendCommand(command) {
  return game.user.isGM ? commandToSidecar(command, asGm()) : askTheGm({ command });
}

/**
 * For a GM's command that no other window of this tab shows anything of.
 * @param {Command} command
 */
export function sendUnannounced(command) {
  return connection.call("command", { command, user: asGm(), clock: clientClock() });
}

/**
 * Passes on what came over Foundry's socket. Pages and commands never go as a GM's, whoever sent them.
 * @param {import("./connection/relay.mjs").Request} request It may hold anything.
 * @param {User} user
 */
export async function serveOtherUser(request, user) {
  if ("rolls" in request) {
    if (!user.isGM) throw SkillkeeperError.saying("refused", "error.gmOnly");
    await sync();
    await recordKept(request.rolls);
    return {};
  }
  const owns = game.actors.filter((actor) => actor.testUserPermission(user, "OWNER")).map((actor) => actor.uuid);
  const sender = { name: user.name, gm: false, owns };
  if ("address" in request) return pageFromSidecar(request.address, user, sender);
  return commandToSidecar(await withRealItems(request.command, user), sender);
}

/** @returns {Sender} */
function asGm() {
  return { name: game.user.name, gm: true };
}

/**
 * @param {PageAddress} address
 * @param {User} reader
 * @param {Sender} user
 */
async function pageFromSidecar({ page, params, values = {} }, reader, user) {
  const isPreview = page === "step";
  if (isPreview && !Object.keys(values).length) sendEverythingAgain();
  // A preview waits for every roll. The other pages also open when the ledger cannot be written.
  await sync().catch((error) => {
    if (isPreview) throw error;
  });
  const filled = await withRealItems(values, reader);
  return connection.call("page", { page, params, values: filled, user, clock: clientClock() });
}

/**
 * @param {Command} command
 * @param {Sender} user
 * @returns {Promise<Reply>}
 */
async function commandToSidecar(command, user) {
  // Whether what its sender was shown still holds can only be told from the world as it is now.
  const needsEverything = "expects" in command || command.type === "EndSession";
  if (needsEverything) sendEverythingAgain();
  await sync().catch((error) => {
    if (needsEverything) throw error;
  });
  const { paired, restart, ...reply } = await connection.call("command", { command, user, clock: clientClock() });
  if (paired) await savePairing(paired);
  if (restart) await connection.connect();
  else connection.dispatchEvent(new Event("changed"));
  return reply;
}

/**
 * Puts each dropped item's real data in place of whatever came with its UUID, at any depth.
 * @param {any} value
 * @param {User} sender
 * @returns {Promise<any>}
 */
async function withRealItems(value, sender) {
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return Promise.all(value.map((entry) => withRealItems(entry, sender)));
  if (typeof value.uuid === "string" || typeof value.data === "object") return realItem(`${value.uuid}`, sender);
  const entries = Object.entries(value).map(async ([key, entry]) => [key, await withRealItems(entry, sender)]);
  return Object.fromEntries(await Promise.all(entries));
}

/**
 * @param {string} uuid
 * @param {User} sender
 */
async function realItem(uuid, sender) {
  const found = /** @type {Item | null} */ (await fromUuid(uuid).catch(() => null));
  // The player gets the answer, so it must not open a compendium that is closed to the player.
  const allowed = found?.documentName === "Item" && (!found.pack || found.testUserPermission(sender, "LIMITED"));
  return { uuid, data: allowed ? found.toObject() : null };
}
