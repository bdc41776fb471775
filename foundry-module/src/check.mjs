/** The part of "Check my setup" that only the browser can do. */

import { MODULE_ID } from "./constants.mjs";
import { writeQuietly } from "./summary.mjs";
import { atMost } from "./turns.mjs";
import { openPage } from "./ui/window.mjs";
import { worldState } from "./world.mjs";

export async function checkSetup() {
  const actor = game.actors.find((each) => !!worldState()?.tracked.includes(each.uuid));
  const probe = foundry.utils.randomID();
  const written = actor && writeQuietly(actor, { probe });
  await atMost(written, 5).catch(() => {});
  await openPage("check", {
    probe: actor?._source.flags[MODULE_ID]?.probe === probe ? "read" : "lost",
    foundry: game.version,
    system: `${game.system.id} ${game.system.version}`,
    browser: `${location.protocol} ${navigator.userAgent}`,
  });
}
