/** Gets a page, or presses one of its buttons, by whichever way is open to this user. */

/** @import {PageRequest, Screen, User as Reader} from "./protocol.js" */

import { moment } from "./clock.mjs";
import { sendEverythingAgain, sync } from "./link/forward.mjs";
import { link } from "./link/link.mjs";
import { askTheGm } from "./link/relay.mjs";
import { summaryText } from "./summary.mjs";
import { savePairing, worldState } from "./world.mjs";

/** @typedef {Pick<PageRequest, "page" | "params" | "values" | "press">} Ask */

/** @returns {Reader} */
export function gmReader() {
  return { name: game.user.name, gm: true };
}

/**
 * @param {Ask} ask
 * @returns {Promise<Screen>}
 */
export function request(ask) {
  return game.user.isGM ? askTheSidecar(ask, game.user, gmReader()) : askTheGm(ask);
}

/**
 * @param {Ask} ask From a player it may hold anything, so only its known parts are passed on.
 * @param {User} asker
 * @param {Reader} user
 */
export async function askTheSidecar({ page, params, values, press }, asker, user) {
  if (page === "step" && (press || !Object.keys(values ?? {}).length)) sendEverythingAgain();
  // A step waits for every roll. The other pages also open when the ledger cannot be written.
  await sync().catch((error) => {
    if (page === "step") throw error;
  });
  const filled = await lookUpItems(values ?? {}, asker);
  if (press === "from-sheets" && user.gm) filled[press] = copiesInTheWorld();
  const screen = await link.call("page", { page, params, values: filled, press, user, moment: moment() });
  if (screen.paired) await savePairing(screen.paired);
  if (screen.restart) await link.connect();
  else if (press) link.dispatchEvent(new Event("changed"));
  return { ...screen, paired: null };
}

/**
 * Puts each item's real data in place of whatever came with its UUID.
 * @param {Record<string, any>} values
 * @param {User} asker
 */
async function lookUpItems(values, asker) {
  const filled = { ...values };
  for (const [name, value] of Object.entries(values)) {
    if (!value || typeof value !== "object" || !("uuid" in value || "data" in value)) continue;
    const found = /** @type {Item | null} */ (await fromUuid(value.uuid).catch(() => null));
    // The player gets the answer, so it must not open a compendium that is closed to the player.
    const allowed = found?.documentName === "Item" && (!found.pack || found.testUserPermission(asker, "LIMITED"));
    filled[name] = { uuid: `${value.uuid}`, data: allowed ? found.toObject() : null };
  }
  return filled;
}

function copiesInTheWorld() {
  const summaries = game.actors
    .filter((actor) => !!summaryText(actor))
    .map((actor) => [actor.uuid, summaryText(actor)]);
  return { settings: worldState()?.settings, summaries: Object.fromEntries(summaries) };
}
