/** Wires up a GM's tab: what follows from each thing that the connection reports. */

/** @import {Message} from "./protocol.js" */

import { diceToLand, watchDice } from "./dice-so-nice.mjs";
import { reportUnlessAway } from "./errors.mjs";
import { startOver, sync, watchTheWorld } from "./link/forward.mjs";
import { link } from "./link/link.mjs";
import { overdueEvents } from "./link/overdue.mjs";
import { doWork } from "./link/work.mjs";
import { refreshIndicator } from "./ui/entry-points.mjs";
import { refreshStrips } from "./ui/roll-cards.mjs";
import { openPage, refreshWindows } from "./ui/window.mjs";

const NEEDS_THE_GM = ["unpaired", "refused", "new", "missing", "unusable", "copied", "ledger_behind", "world_behind"];

export function startGmTab() {
  const work = () => (link.lease ? doWork() : sync()).catch(reportUnlessAway);
  /** @param {string[]} [messageIds] */
  const redraw = async (messageIds) => {
    work();
    await diceToLand();
    refreshWindows();
    refreshStrips(messageIds);
  };
  let asked = "";

  Hooks.on("createChatMessage", watchDice);
  watchTheWorld();
  link.addEventListener("opened", (event) => startOver(/** @type {CustomEvent} */ (event).detail));
  link.addEventListener("lease", work);
  link.addEventListener("changed", () => redraw());
  link.addEventListener("recorded", (event) => {
    const rolls = /** @type {CustomEvent<Message[]>} */ (event).detail;
    redraw(rolls.length === 1 ? [rolls[0].id] : undefined);
    for (const { id, actor } of rolls) Hooks.callAll("skillkeeper.useRecorded", { id, actor });
  });
  link.addEventListener("status", () => {
    refreshIndicator();
    redraw();
    // Once for each kind of trouble, and not for a second GM who has only never paired.
    if (
      NEEDS_THE_GM.includes(link.status) &&
      link.status !== asked &&
      (link.status !== "unpaired" || game.user.isActiveGM)
    ) {
      asked = link.status;
      openPage("party");
    }
  });
  for (const event of ["start", "answer"]) overdueEvents.addEventListener(event, refreshIndicator);
  document.addEventListener("visibilitychange", () => link.hurry());
  link.connect();
}
