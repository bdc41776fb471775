import { api, callStepHooks } from "./api.mjs";
import { registerCheck } from "./check/check.mjs";
import { MODULE_ID } from "./constants.mjs";
import { startGmTab } from "./gm.mjs";
import { link } from "./link/link.mjs";
import { overdueEvents } from "./link/overdue.mjs";
import { listenToTheTable } from "./link/relay.mjs";
import { askTheSidecar } from "./pages.mjs";
import * as forge from "./systems/forge.mjs";
import * as swade from "./systems/swade.mjs";
import { addEntryPoints, refreshSheetHeaders } from "./ui/entry-points.mjs";
import { addStrip, refreshStrips, rulingMenu } from "./ui/roll-cards.mjs";
import { drawStepCard } from "./ui/step-cards.mjs";
import { refreshWindows } from "./ui/window.mjs";
import { registerSettings } from "./world.mjs";

Hooks.once("init", () => {
  const reconnect = () => void (game.ready && game.user.isGM && link.connect());
  // Another tab may have paired, or settled what this one is stuck on.
  registerSettings({ onStamp: () => link.status !== "open" && reconnect(), onAddress: reconnect });
  Object.assign(game.modules.get(MODULE_ID), { api });
  registerCheck();
  addEntryPoints();
  Hooks.on("renderChatMessageHTML", (message, element) => {
    drawStepCard(message, element);
    addStrip(message, element);
  });
  Hooks.on("getChatMessageContextOptions", (_app, entries) => void entries.push(...rulingMenu()));
  forge.register();
  swade.register();
});

Hooks.once("ready", () => {
  listenToTheTable(askTheSidecar);
  Hooks.on("createChatMessage", callStepHooks);
  Hooks.on("updateActor", (actor, changes) => {
    if (!foundry.utils.getProperty(changes, `flags.${MODULE_ID}.summary`)) return;
    Hooks.callAll("skillkeeper.progressChanged", actor);
    refreshSheetHeaders(actor);
    if (link.status === "open") return;
    refreshWindows();
    refreshStrips();
  });
  overdueEvents.addEventListener("start", () => refreshWindows({ previews: true }));
  overdueEvents.addEventListener("answer", () => refreshWindows());
  if (game.user.isGM) startGmTab();
});
