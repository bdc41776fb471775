import { forcedDice } from "./api/dice.mjs";
import { installDiceSoNice, landDice } from "./api/dice-so-nice.mjs";
import { faults } from "./api/faults.mjs";
import { keybindingsRun } from "./ui/keybindings.mjs";
import { breakages } from "./breakages.mjs";
import { redraws } from "./ui/sheet.mjs";

/**
 * What tests reach as `window.practice`. Dice, faults and counts belong to this tab alone.
 * @param {import("./world/store.mjs").Store} store
 */
export function testControls(store) {
  return {
    /** @param {number[]} faces What the next dice show, in order. */
    forceDice: (...faces) => void forcedDice.push(...faces),
    dropUpdates: (count = 1, after = 0) => faults.plan("drop", count, after),
    hangUpdates: (count = 1, after = 0) => faults.plan("hang", count, after),
    hangAnswers: (count = 1, after = 0) => faults.plan("hangAnswer", count, after),
    faultsLeft: () => faults.left(),
    /** @type {(name: string, detail: string) => void} */
    misbehave: (name, detail) => void breakages[name](detail),
    sheetRedraws: () => redraws.count,
    keybindingsRun: () => keybindingsRun,
    installDiceSoNice,
    landDice,
    sync: () => store.sync(),
    snapshot: () => store.snapshot(),
    /** @param {Record<string, Source[]>} snapshot */
    restore: (snapshot) => store.restore(snapshot),
    /** @param {{actors?: Source[], messages?: Source[]}} documents */
    load: ({ actors = [], messages = [] }) =>
      store.put({
        Actor: actors.map((data) => Actor.toStored(data)),
        ChatMessage: messages.map((data) => ChatMessage.toStored(data)),
      }),
  };
}
