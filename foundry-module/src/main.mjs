import { api, callStepHooks } from "./api.mjs";
import { registerCheck } from "./check/check.mjs";
import { MODULE_ID } from "./constants.mjs";
import { watchDice } from "./dice-so-nice.mjs";
import { setEnvironment } from "./environment.mjs";
import { foundryEnvironment } from "./foundry-environment.mjs";
import { startGmTab } from "./gm.mjs";
import { connection } from "./connection/connection.mjs";
import { overdueEvents } from "./connection/overdue.mjs";
import { listenToOtherUsers } from "./connection/relay.mjs";
import { actorsPatchedBy } from "./players-copy.mjs";
import { registerPreferences } from "./preferences.mjs";
import { serveOtherUser } from "./requests.mjs";
import * as forge from "./systems/forge.mjs";
import * as swade from "./systems/swade.mjs";
import { addEntryPoints, refreshSheetHeaders } from "./ui/entry-points.mjs";
import { addVerdicts, refreshVerdicts, rulingMenu } from "./ui/verdicts.mjs";
import { refreshMoments, startMoments } from "./ui/moments.mjs";
import { refreshMarks, watchSheets } from "./ui/sheet-marks.mjs";
import { tellAnswers } from "./ui/notifications.mjs";
import { drawStepCard, refreshCardLines } from "./ui/step-cards.mjs";
import { refreshWindows, refreshWindowsFromFlags } from "./ui/window.mjs";
import { registerSettings } from "./world.mjs";

setEnvironment(foundryEnvironment);

Hooks.once("init", () => {
  const reconnect = () => void (game.ready && game.user.isGM && connection.connect());
  const onWorldState = () => {
    // Another tab may have paired, or mended what this one is stuck on.
    if (connection.status !== "open") reconnect();
    refreshMarks();
    game.actors?.forEach(refreshSheetHeaders);
    refreshWindowsFromFlags();
  };
  registerSettings({ onWorldState, onAddress: reconnect });
  registerPreferences({ onLines: () => refreshVerdicts(), onMarks: () => refreshMarks(), onMoments: refreshMoments });
  Object.assign(game.modules.get(MODULE_ID), { api });
  registerCheck();
  addEntryPoints();
  watchSheets();
  Hooks.on("renderChatMessageHTML", (message, element) => {
    drawStepCard(message, element);
    addVerdicts(message, element);
  });
  Hooks.on("getChatMessageContextOptions", (_app, entries) => void entries.push(...rulingMenu()));
  forge.register();
  swade.register();
});

Hooks.once("ready", () => {
  listenToOtherUsers(serveOtherUser);
  Hooks.on("createChatMessage", callStepHooks);
  Hooks.on("createChatMessage", watchDice);
  Hooks.on("updateActor", (actor, changes) => {
    const changed = (/** @type {string} */ flag) => foundry.utils.getProperty(changes, `flags.${MODULE_ID}.${flag}`);
    if (!["summary", "pages", "edition"].some(changed)) return;
    refreshCardLines(actor);
    tellAnswers(actor);
    if (changed("pages")) refreshMoments();
    showProgress(actor);
  });
  Hooks.on("updateUser", (user, changes) => {
    actorsPatchedBy(changes).forEach(showProgress);
    if (!user.isSelf || user.isGM) return;
    refreshWindows();
    refreshMoments();
  });
  game.actors.forEach(tellAnswers);
  overdueEvents.addEventListener("start", () => refreshWindows({ previews: true }));
  overdueEvents.addEventListener("answer", () => refreshWindows());
  if (game.user.isGM) startGmTab();
  else startMoments();
});

/** @param {Actor} actor One whose player's copy has changed. */
function showProgress(actor) {
  Hooks.callAll("skillkeeper.progressChanged", actor);
  refreshSheetHeaders(actor);
  refreshMarks(actor);
  if (connection.status === "open") return refreshWindowsFromFlags();
  refreshWindows();
  refreshVerdicts();
}
