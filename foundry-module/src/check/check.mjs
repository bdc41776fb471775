/** The part of "Check my setup" that only the browser can do. The sidecar's page judges what it finds. */

import { registerAction } from "../actions.mjs";
import { report, reportUnlessAway } from "../errors.mjs";
import { t } from "../text.mjs";
import { oneAtATime } from "../turns.mjs";
import { confirmDialog } from "../ui/dialogs.mjs";
import { openPage } from "../ui/window.mjs";
import { answerEchoes } from "./echo.mjs";
import { observe } from "./observations.mjs";
import { registerTrialSettings, tidyUpAfterReload } from "./scratch.mjs";
import { runTrials } from "./trials.mjs";

/** @type {import("./trials.mjs").TrialResult[]} Kept until a reload, so that checking again hides no difference. */
let trials = [];
let trialsWanted = false;

const check = oneAtATime(async () => {
  await openPage("check", { running: "yes" });
  if (trialsWanted) {
    trialsWanted = false;
    trials = await runTrials();
  }
  const seen = await observe().catch(reportUnlessAway);
  await openPage("check", seen ? { browser: JSON.stringify({ ...seen, trials }) } : {});
});

async function checkWithTrials() {
  if (!(await confirmDialog(t("check.consent")))) return;
  trialsWanted = true;
  await check();
}

export function registerCheck() {
  registerTrialSettings();
  registerAction("check", () => game.user.isGM && check());
  registerAction("try-foundry", () => game.user.isGM && checkWithTrials());
  Hooks.once("ready", () => {
    answerEchoes();
    if (game.user.isGM) tidyUpAfterReload().catch(report);
  });
}
