/** Tells the GM when something new waits for them, and a player when the GM has answered. */

import { connection } from "../connection/connection.mjs";
import { playersCopyOf } from "../players-copy.mjs";
import { show, t } from "../text.mjs";
import { oneAtATime } from "../turns.mjs";

/** @type {string[]} */
let waiting = [];
/** @type {Set<string>} */
const answersHeard = new Set();

export function waitingCount() {
  return connection.status === "open" ? waiting.length : 0;
}

export const countWaiting = oneAtATime(async () => {
  if (connection.status !== "open") return;
  const now = await connection.call("waiting_for_gm", {});
  const count = now.filter((key) => !waiting.includes(key)).length;
  waiting = now;
  if (count) ui.notifications.info(t("waiting.new", { count }));
});

/**
 * Once in each tab, so a player who was away hears at the next login.
 * @param {Actor} actor
 */
export function tellAnswers(actor) {
  if (game.user.isGM || !actor.isOwner) return;
  for (const [id, answer] of Object.entries(playersCopyOf(actor)?.answers ?? {})) {
    // Notifications are drawn as markup.
    if (!answersHeard.has(id)) ui.notifications.info(foundry.utils.escapeHTML(show(answer)));
    answersHeard.add(id);
  }
}
