/** Tells the GM when something new waits for them, and a player when the GM has answered. */

import { connection } from "../connection/connection.mjs";
import { playersCopyOf } from "../players-copy.mjs";
import { t } from "../text.mjs";
import { oneAtATime } from "../turns.mjs";

/** @type {string[]} */
let waiting = [];
/** @type {Set<string>} */
const answersHeard = new Set();

export function waitingCount() {
  return waiting.length;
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
    if (answersHeard.has(id)) continue;
    answersHeard.add(id);
    // Notifications are drawn as markup.
    ui.notifications.info(foundry.utils.escapeHTML(t("step.remark", { name: actor.name, remark: answer })));
  }
}
