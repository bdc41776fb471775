/** @import {Phrase, View} from "./protocol.js" */

import { MODULE_ID } from "./constants.mjs";

/**
 * The copy of a character's progress in its actor's flags. Its owners can edit it, so nothing is decided by it.
 * @typedef {object} Summary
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

/** @type {WeakMap<Actor, {text: string, summary: Summary | null}>} */
const parsed = new WeakMap();

/** @param {Actor} actor */
export function summaryText(actor) {
  return actor.flags[MODULE_ID]?.summary ?? "";
}

/**
 * @param {Actor} actor
 * @returns {Summary | null}
 */
export function summaryOf(actor) {
  const text = summaryText(actor);
  if (parsed.get(actor)?.text !== text) parsed.set(actor, { text, summary: parse(actor, text) });
  return parsed.get(actor)?.summary ?? null;
}

/**
 * @param {Actor} actor
 * @param {string} text
 */
function parse(actor, text) {
  try {
    const summary = JSON.parse(text);
    // A duplicated actor brings its original's flags along.
    return summary.actor === `Actor.${actor.id}` ? summary : null;
  } catch {
    return null;
  }
}
