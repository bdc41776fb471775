/** Tries each of Foundry's behaviours in turn, and says which are not as the module expects. */

import { t } from "../text.mjs";
import { atMost } from "../turns.mjs";
import { BEHAVIOURS, Untried, WATCHED_HOOKS } from "./behaviours.mjs";
import { isMarked, keepFromPlayers, tidyUp } from "./scratch.mjs";

/** @typedef {{name: string, state: "same" | "differs" | "untried", detail: string}} TrialResult */

const SECONDS_FOR_A_TRIAL = 4;

/** @returns {Promise<TrialResult[]>} */
export async function runTrials() {
  await tidyUp();
  /** @type {import("./behaviours.mjs").Bench} */
  const bench = { hooksDue: new Set(), hooksHeard: new Set() };
  const stopGuarding = keepFromPlayers();
  const stopListening = listenToHooks(bench.hooksHeard);
  try {
    const results = [];
    for (const [name, behaviour] of Object.entries(BEHAVIOURS))
      results.push(await tryOne(name, () => behaviour(bench)));
    return results;
  } finally {
    stopListening();
    stopGuarding();
    await tidyUp();
  }
}

/**
 * @param {string} name
 * @param {() => Promise<boolean>} holds
 * @returns {Promise<TrialResult>}
 */
async function tryOne(name, holds) {
  /** @type {TrialResult} */
  let result = { name, state: "differs", detail: t("check.noAnswer") };
  const trial = holds().then(
    (same) => (result = { name, state: same ? "same" : "differs", detail: "" }),
    (error) =>
      (result = { name, state: error instanceof Untried ? "untried" : "differs", detail: `${error?.message}` }),
  );
  await atMost(trial, SECONDS_FOR_A_TRIAL);
  return result;
}

/**
 * @param {Set<string>} heard
 * @returns {() => void} Stops listening.
 */
function listenToHooks(heard) {
  const names = /** @type {"updateActor"[]} */ (WATCHED_HOOKS);
  const ids = names.map((name) => Hooks.on(name, (document) => void (isMarked(document) && heard.add(name))));
  return () => names.forEach((name, index) => Hooks.off(name, ids[index]));
}
