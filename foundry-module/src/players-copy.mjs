/** @import {Phrase, View} from "./protocol.js" */

import { MODULE_ID } from "./constants.mjs";

/**
 * The copy of a character's progress in its actor's flags. Its owners can edit it, so nothing is decided by it.
 * @typedef {object} PlayersCopy
 * @property {string} actor
 * @property {number} pending
 * @property {Record<string, unknown>[]} skills
 * @property {View} view
 * @property {Record<string, [counts: boolean, reason: string | Phrase]>} verdicts By message id.
 */

/**
 * Writes Skillkeeper's own flags, marked so that no sheet is redrawn and nobody takes it for a change to the sheet.
 * @param {Actor} actor
 * @param {{summary?: string, probe?: string}} flags
 */
export function writeQuietly(actor, flags) {
  const options = { render: false, skillkeeperCopy: true };
  return actor.update({ flags: { [MODULE_ID]: flags } }, options);
}

/** @type {WeakMap<Actor, {text: string, copy: PlayersCopy | null}>} */
const parsed = new WeakMap();

/** @param {Actor} actor */
export function playersCopyText(actor) {
  return actor.flags[MODULE_ID]?.summary ?? "";
}

/**
 * @param {Actor} actor
 * @returns {PlayersCopy | null}
 */
export function playersCopyOf(actor) {
  const text = playersCopyText(actor);
  if (parsed.get(actor)?.text !== text) parsed.set(actor, { text, copy: parse(actor, text) });
  return parsed.get(actor)?.copy ?? null;
}

/**
 * @param {Actor} actor
 * @param {string} text
 */
function parse(actor, text) {
  try {
    const copy = JSON.parse(text);
    // A duplicated actor brings its original's flags along.
    return copy.actor === `Actor.${actor.id}` ? copy : null;
  } catch {
    return null;
  }
}
