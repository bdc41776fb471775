/**
 * Commands that a player leaves for the GM's tab to send, whenever one is next connected.
 *
 * They wait in the player's own user flags. Clearing the chat leaves those alone, and only that player or a GM can
 * write them, so the sender is as certain as over Foundry's socket. Each has a key of its own, so that the player's
 * adding one and the GM's clearing another never cross.
 */

/** @import {Command} from "./requests.mjs" */

import { connection } from "./connection/connection.mjs";
import { MODULE_ID } from "./constants.mjs";
import { hasCode, reportUnlessAway } from "./errors.mjs";
import { serveOtherUser } from "./requests.mjs";
import { oneAtATime } from "./turns.mjs";

/**
 * @typedef {object} Left
 * @property {Command} command
 * @property {string} summary For its player to see meanwhile. Empty for one that only tidies up.
 * @property {number} at
 */

/**
 * @param {User} user
 * @returns {(Left & {id: string})[]} Oldest first, but after any withdrawal, since one may ask for that again.
 */
export function leftBy(user) {
  return Object.entries(user.flags[MODULE_ID]?.left ?? {})
    .flatMap(([id, text]) => {
      try {
        const left = JSON.parse(`${text}`);
        return left?.command ? [{ ...left, id }] : [];
      } catch {
        return [];
      }
    })
    .toSorted((one, other) => Number(!!one.summary) - Number(!!other.summary) || one.at - other.at);
}

/**
 * @param {string} id
 * @param {Command} command
 * @param {string} summary
 */
export function leave(id, command, summary) {
  return write(game.user, id, JSON.stringify({ command, summary, at: Date.now() }));
}

/**
 * @param {User} user
 * @param {string} id
 */
export function clearLeft(user, id) {
  // Foundry 13 and 14 delete a key in different ways, and both store a null.
  return write(user, id, null);
}

/**
 * @param {User} user
 * @param {string} id
 * @param {string | null} text
 */
function write(user, id, text) {
  return user.update({ flags: { [MODULE_ID]: { left: { [id]: text } } } });
}

/** Each is cleared only once the sidecar has answered, and a repeat changes nothing. */
export const sendWhatWasLeft = oneAtATime(async () => {
  for (const user of game.users) {
    for (const { id, command } of leftBy(user)) {
      if (!connection.lease) return;
      if (!leftBy(user).some((left) => left.id === id)) continue;
      try {
        await serveOtherUser({ command }, user).catch((error) => {
          if (!hasCode(error, "refused", "stale", "unreadable", "too_large")) throw error;
        });
        await clearLeft(user, id);
      } catch (error) {
        reportUnlessAway(error); // It is tried again later, and holds back no other.
      }
    }
  }
});
