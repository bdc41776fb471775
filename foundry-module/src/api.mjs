/**
 * The public API, at `game.modules.get("skillkeeper").api`, and the hooks that follow it. `docs/api.md` is its manual.
 * A call that is refused rejects with an error whose message is for the user.
 */

/** @import {PageAddress} from "./requests.mjs" */

import { runAction } from "./actions.mjs";
import { SkillkeeperError } from "./errors.mjs";
import { progressOf } from "./players-copy.mjs";
import { getPage, sendCommand } from "./requests.mjs";
import { commandOf, pressableButton } from "./ui/buttons.mjs";
import { stepCardOf } from "./ui/step-cards.mjs";
import { openPage } from "./ui/window.mjs";

const USE_OPTIONS = "outcome, tags, secret, id";

export const api = {
  /**
   * Records a use that has no chat message. GM only.
   * @param {Actor} actor
   * @param {string} skill Its name on the sheet, in any letter case.
   * @param {{outcome?: string, tags?: string[], secret?: boolean, id?: string}} [options] A repeated `id` counts once.
   */
  async recordUse(actor, skill, options = {}) {
    const { outcome, tags, secret, id = foundry.utils.randomID(), ...unknown } = options;
    const names = Object.keys(unknown).join(", ");
    if (names) throw SkillkeeperError.saying("refused", "error.unknownOption", { names, known: USE_OPTIONS });
    await sendCommand({ type: "AddUse", character: actor.uuid, skill, id: `${id}`, outcome, tags, secret });
    Hooks.callAll("skillkeeper.useRecorded", { id, actor: actor.uuid });
  },

  /** Ends the session as its window would, with nothing changed. GM only. */
  async endSession() {
    await sendCommand({ type: "EndSession" });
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
    const copy = progressOf(actor);
    return copy && structuredClone({ pending: copy.pending, skills: copy.skills });
  },

  /** Runs the action behind a hotbar macro. */
  run: runAction,

  /** Opens any page in its window. */
  open: openPage,

  /**
   * Draws any page as data, or presses one of its buttons. Their names are not promised to last.
   * @param {PageAddress & {press?: string, file?: import("./protocol.js").EncodedFile}} request
   */
  async page({ press, file, ...address }) {
    const view = await getPage(address);
    return press ? sendCommand(commandOf(pressableButton(view, press), file)) : { view };
  },

  /** Sends any command. Their names are not promised to last. */
  send: sendCommand,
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
