/** Sends what the GM types into a page that keeps a draft. It outlives the page, so leaving it loses nothing. */

/** @import {Command} from "./requests.mjs" */

import { hasCode } from "./errors.mjs";
import { sendUnannounced } from "./requests.mjs";
import { oneAtATime } from "./turns.mjs";

/** @type {Map<string, {save: Command, fields: Record<string, unknown>}>} By their command, as JSON. */
const unsent = new Map();

/**
 * @param {Command} save
 * @param {string} name
 * @param {unknown} value
 */
export function addToDraft(save, name, value) {
  const key = JSON.stringify(save);
  unsent.set(key, { save, fields: { ...unsent.get(key)?.fields, [name]: value } });
}

/** Resolves once the sidecar has all that was typed before the call. While it is away, that waits here. */
export const saveDrafts = oneAtATime(async () => {
  for (const [key, entry] of [...unsent]) {
    // What is refused stays in its field, and the page says why.
    await sendUnannounced({ ...entry.save, fields: entry.fields }).catch((error) => {
      if (!hasCode(error, "refused")) throw error;
    });
    if (unsent.get(key) === entry) unsent.delete(key);
  }
});
