/** Wires up a GM's tab: what follows from each thing that the connection reports. */

/** @import {Message, RollEffects} from "./protocol.js" */

import { MODULE_ID } from "./constants.mjs";
import { diceToLand } from "./dice-so-nice.mjs";
import { reportUnlessAway } from "./errors.mjs";
import { startOver, sync, watchTheWorld } from "./connection/forward.mjs";
import { approval } from "./connection/approval.mjs";
import { isOnThisComputer, mayPrompt } from "./connection/diagnosis.mjs";
import { connection } from "./connection/connection.mjs";
import { copyWasOverwritten, forgetVersions } from "./connection/copies.mjs";
import { handOverWhileUnpaired } from "./connection/hand-over.mjs";
import { overdueEvents } from "./connection/overdue.mjs";
import { reportLastRoll, writePending, writeRoll } from "./connection/pending-writes.mjs";
import { loadUnsentDrafts, saveDrafts } from "./drafts.mjs";
import { sendWhatWasLeft } from "./left-requests.mjs";
import { countWaiting } from "./ui/notifications.mjs";
import { refreshIndicator } from "./ui/entry-points.mjs";
import { keepVerdicts, refreshVerdicts } from "./ui/verdicts.mjs";
import { openPage, refreshWindows } from "./ui/window.mjs";
import { address } from "./world.mjs";

const COUNT_AFTER_MS = 400;
const NEEDS_THE_GM = [
  "unpaired",
  "refused",
  "new",
  "missing",
  "damaged",
  "unusable",
  "copied",
  "other_address",
  "ledger_behind",
  "world_behind",
];

export function startGmTab() {
  // After a pause, so that an import's passing states are not announced.
  const countSoon = foundry.utils.debounce(
    () => countWaiting().then(refreshIndicator, reportUnlessAway),
    COUNT_AFTER_MS,
  );
  const catchUp = () => {
    (connection.lease ? writePending() : sync()).catch(reportUnlessAway).finally(countSoon);
    sendWhatWasLeft();
  };
  const redraw = async () => {
    catchUp();
    await diceToLand();
    refreshWindows();
    refreshVerdicts();
  };
  /** @param {RollEffects} effects */
  const showRoll = async (effects) => {
    writeRoll(effects).catch(reportUnlessAway);
    keepVerdicts(effects.verdicts);
    if (effects.questions_changed) countSoon();
    await diceToLand();
    refreshWindows();
    refreshVerdicts(Object.keys(effects.verdicts));
  };
  let asked = "";

  Hooks.on("updateUser", (_user, changes) => void (changes.flags?.[MODULE_ID]?.left && sendWhatWasLeft()));
  // An import brings an old copy along, and may change nothing else that the sidecar would hear of.
  Hooks.on("updateActor", (actor, _changes, options) => {
    if (!("skillkeeperCopy" in options) && copyWasOverwritten(actor)) catchUp();
  });
  loadUnsentDrafts();
  watchTheWorld();
  handOverWhileUnpaired();
  connection.addEventListener("opened", (event) => {
    forgetVersions();
    startOver(/** @type {CustomEvent} */ (event).detail);
  });
  connection.addEventListener("lease", catchUp);
  connection.addEventListener("changed", () => redraw());
  connection.addEventListener("recorded", (event) => {
    const { rolls, effects } = /** @type {CustomEvent<{rolls: Message[], effects: RollEffects | null}>} */ (event)
      .detail;
    if (effects) showRoll(effects);
    else redraw();
    for (const { id, actor } of rolls) Hooks.callAll("skillkeeper.useRecorded", { id, actor });
  });
  connection.addEventListener("status", () => {
    refreshIndicator();
    if (connection.status === "unpaired") askByItself();
    else approval.cancel();
    if (connection.status === "open") saveDrafts().catch(reportUnlessAway);
    redraw();
    // Once for each kind of trouble, and not for a second GM who has only never paired.
    if (
      NEEDS_THE_GM.includes(connection.status) &&
      connection.status !== asked &&
      (connection.status !== "unpaired" || game.user.isActiveGM)
    ) {
      asked = connection.status;
      openPage("party");
    }
  });
  approval.addEventListener("change", () => refreshWindows());
  approval.addEventListener("paired", () => openPage("party"));
  for (const event of ["start", "answer"]) overdueEvents.addEventListener(event, refreshIndicator);
  document.addEventListener("visibilitychange", () => connection.hurry());
  addEventListener("pagehide", reportLastRoll);
  addEventListener("online", () => connection.hurry());
  connection.connect();
}

/** Where the browser would put a question first, that waits for Connect, so that the window can warn of it. */
async function askByItself() {
  const quiet = isOnThisComputer(address()) && !(await mayPrompt(address()));
  if (quiet && game.user.isActiveGM && connection.status === "unpaired") approval.start();
}
