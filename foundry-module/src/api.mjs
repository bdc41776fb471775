/**
 * The public API, at `game.modules.get("skillkeeper").api`, and the hooks that follow it. `docs/api.md` is its manual.
 * A call that is refused rejects with an error whose message is for the user.
 */

/** @import {Button} from "./protocol.js" */

import { runCommand } from "./commands.mjs";
import { SkillkeeperError } from "./errors.mjs";
import { request } from "./pages.mjs";
import { summaryOf } from "./summary.mjs";
import { stepCardOf } from "./ui/step-cards.mjs";
import { openPage } from "./ui/window.mjs";

export const api = {
  /**
   * Records a use that has no chat message. GM only.
   * @param {Actor} actor
   * @param {string} skill Its name on the sheet, in any letter case.
   * @param {{outcome?: string, tags?: string[], secret?: boolean, id?: string}} [options] A repeated `id` counts once.
   */
  async recordUse(
    actor,
    skill,
    { outcome = "success", tags = [], secret = false, id = foundry.utils.randomID() } = {},
  ) {
    const ticks = Object.fromEntries(tags.map((tag) => [`tag/${tag}`, true]));
    const values = { character: actor.uuid, outcome, secret, ...ticks };
    await request({ page: "add-use", params: { skill, id }, values, press: "add" });
    Hooks.callAll("skillkeeper.useRecorded", { id, actor: actor.uuid });
  },

  /** Ends the session as its window would, with nothing changed. GM only. */
  async endSession() {
    const ask = { page: "step", params: { kind: "session" } };
    const footer = (await request(ask)).view?.footer ?? [];
    const commit = /** @type {Button} */ (footer.at(-1));
    if (commit.disabled) throw new SkillkeeperError({ code: "refused", text: /** @type {any} */ (footer[0]).text });
    await request({ ...ask, press: commit.name });
  },

  /**
   * Opens the preview of a step for the party. GM only.
   * @param {string} kind "session", "downtime" in GURPS, or "advance" in Forge.
   */
  openStep: (kind) => openPage("step", { kind }),

  /** Opens a GURPS downtime. GM only. */
  openDowntime: () => openPage("step", { kind: "downtime" }),

  /** Opens the GM's window. */
  openParty: () => openPage("party"),

  /**
   * Opens a character's window.
   * @param {Actor} actor
   */
  openCharacter: (actor) => openPage("character", { character: actor.uuid }),

  /**
   * A character's progress as its player sees it, or null if it is not tracked. Needs no GM and no sidecar.
   * @param {Actor} actor
   */
  progress(actor) {
    const summary = summaryOf(actor);
    return summary && structuredClone({ pending: summary.pending, skills: summary.skills });
  },

  /** Runs the command behind a hotbar macro. */
  run: runCommand,

  /** Opens any page in its window. */
  open: openPage,

  /** Draws any page as data, or presses one of its buttons. Their names are not promised to last. */
  page: request,
};

/**
 * A step's card reaches every client once, after the sheets have been written, which makes it the moment for hooks.
 * @param {ChatMessage} message
 */
export function callStepHooks(message) {
  const kind = stepCardOf(message)?.kind;
  if (!kind) return;
  const step = { id: `${message.id}`, kind };
  Hooks.callAll(kind === "undo" ? "skillkeeper.stepUndone" : "skillkeeper.stepCommitted", step);
  if (kind === "session") Hooks.callAll("skillkeeper.sessionEnded", step);
}
