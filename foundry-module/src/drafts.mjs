/** Sends what the GM types into a page that keeps a draft. It outlives the page, so leaving it loses nothing. */

/** @import {Command} from "./requests.mjs" */

import { MODULE_ID } from "./constants.mjs";
import { hasCode } from "./errors.mjs";
import { sendUnannounced } from "./requests.mjs";
import { oneAtATime } from "./turns.mjs";
import { worldState } from "./world.mjs";

/** @typedef {Record<string, {save: Command, fields: Record<string, unknown>}>} Unsent By their command, as JSON. */

/** @type {Unsent} */
let unsent = {};

/** @returns {Record<string, Unsent>} By campaign: what the sidecar was not there to take. */
function keptInThisBrowser() {
  return JSON.parse(game.settings.get(MODULE_ID, "unsentDrafts") || "{}");
}

export function loadUnsentDrafts() {
  unsent = keptInThisBrowser()[worldState()?.campaign ?? ""] ?? {};
}

/**
 * @param {Command} save
 * @param {string} name
 * @param {unknown} value
 */
export function addToDraft(save, name, value) {
  const key = JSON.stringify(save);
  unsent[key] = { save, fields: { ...unsent[key]?.fields, [name]: value } };
}

/** Resolves once the sidecar has all that was typed before the call. */
export const saveDrafts = oneAtATime(async () => {
  if (!Object.keys(unsent).length) return;
  try {
    for (const [key, entry] of Object.entries(unsent)) {
      // What is refused stays in its field, and the page says why.
      await sendUnannounced({ ...entry.save, fields: entry.fields }).catch((error) => {
        if (!hasCode(error, "refused")) throw error;
      });
      if (unsent[key] === entry) delete unsent[key];
    }
  } finally {
    const kept = { ...keptInThisBrowser(), [worldState()?.campaign ?? ""]: unsent };
    await game.settings.set(MODULE_ID, "unsentDrafts", JSON.stringify(kept));
  }
});
