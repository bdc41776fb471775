/**
 * Reading the copy of a character's progress that players see.
 *
 * Its actor's flags hold it as it was last written whole, with a random `edition`. What rolls have changed since is in
 * numbered patches for that edition, in the user flags of its `writer`, the GM whose tab wrote it. So a roll changes no
 * actor, and no client has to prepare one again.
 */

/** @import {BeforeAfter, Button, Link, Phrase, RollLine, View} from "./protocol.js" */

import { MODULE_ID } from "./constants.mjs";
import { applyPatch } from "./patches.mjs";
import { worldState } from "./world.mjs";

/**
 * The actor's owners can edit it, so nothing is decided by it.
 * @typedef {object} PlayersCopy
 * @property {string} actor
 * @property {number} pending
 * @property {Record<string, unknown>[]} skills
 * @property {View} view
 * @property {Record<string, RollLine>} verdicts By message id.
 * @property {Link | null} [mark] These three are missing from a copy that an older release wrote.
 * @property {Record<string, View["blocks"]>} [cards]
 * @property {Record<string, string | Phrase>} [answers]
 *
 * @typedef {Pick<View, "title" | "blocks"> & Partial<Pick<View, "size">>} StoredView
 * @typedef {StoredView & {page: string, params: Link["params"], ask: Button | null}} StoredPage
 * @typedef {{step: string, title: string | Phrase, changes: BeforeAfter[]}} StoredMoment
 *
 * These two are explained in the sidecar's `core/sheet_marks.py`.
 * @typedef {{row: string, anchor: string, name_from: string, attribute: string, position: InsertPosition}} SkillRows
 * @typedef {{tooltip: string, equals: Record<string, string>, needs: string[], bar: string[] | null}} SheetMark
 *
 * @typedef {object} StoredPages
 * @property {StoredPage[]} pages
 * @property {Record<string, RollLine | string | Phrase>} verdicts An older release wrote only the text.
 * @property {StoredMoment[]} [moments] It wrote neither of these two.
 * @property {{rows: SkillRows[], marks: SheetMark[]}} [marks]
 */

/**
 * Writes Skillkeeper's own flags, marked so that no sheet is redrawn and nobody takes it for a change to the sheet.
 * @param {Actor | User} document
 * @param {object} flags
 * @returns {Promise<unknown>}
 */
export function writeQuietly(document, flags) {
  const options = { render: false, skillkeeperCopy: true };
  return document.update({ flags: { [MODULE_ID]: flags } }, options);
}

/**
 * Without its patches.
 * @param {Actor} actor
 */
export function playersCopyText(actor) {
  return actor.flags[MODULE_ID]?.summary ?? "";
}

/** @param {Actor} actor */
export function storedPagesText(actor) {
  return actor.flags[MODULE_ID]?.pages ?? "";
}

/** @type {WeakMap<Actor, {text: string, edition: string, copy: PlayersCopy | null, patches: number}>} */
const copies = new WeakMap();
/** @type {WeakMap<Actor, {text: string, pages: StoredPages | null}>} */
const pages = new WeakMap();

/** @param {Actor} actor */
export function playersCopyOf(actor) {
  return patchedCopy(actor).copy;
}

/**
 * A character that is no longer tracked keeps its last copy, for recovery, but has no progress to show.
 * @param {Actor} actor
 */
export function progressOf(actor) {
  return worldState()?.tracked.includes(actor.uuid) ? playersCopyOf(actor) : null;
}

/** @param {Actor} actor */
export function hasPatches(actor) {
  return patchedCopy(actor).patches > 0;
}

/** @param {Actor} actor */
export function nextPatchKey(actor) {
  const { edition, patches } = patchedCopy(actor);
  return patchKey(edition, patches);
}

/** @param {Actor} actor */
export function storedPagesOf(actor) {
  const text = storedPagesText(actor);
  if (pages.get(actor)?.text !== text) pages.set(actor, { text, pages: parse(actor, text) });
  return pages.get(actor)?.pages ?? null;
}

/**
 * The actors whose copies an update of a user has patched.
 * @param {any} changes
 */
export function actorsPatchedBy(changes) {
  const patches = Object.entries(changes.flags?.[MODULE_ID]?.patches ?? {});
  return patches.flatMap(([id, added]) => (added && game.actors.get(id)) || []);
}

/**
 * @param {string} edition
 * @param {number} index
 */
function patchKey(edition, index) {
  return `${edition}-${index}`;
}

/**
 * Parsed once, and from then on patched with what is new.
 * @param {Actor} actor
 */
function patchedCopy(actor) {
  const text = playersCopyText(actor);
  // A copy that an older release wrote has no edition. An owner can put anything there, and a dot would split a key.
  const edition = `${actor.flags[MODULE_ID]?.edition ?? ""}`.replace(/\W/g, "");
  const patches = game.users.get(`${actor.flags[MODULE_ID]?.writer}`)?.flags[MODULE_ID]?.patches?.[`${actor.id}`];
  const patchAt = (/** @type {number} */ index) => patches?.[patchKey(edition, index)];
  let known = copies.get(actor);
  if (known?.text !== text || known.edition !== edition || (known.patches && !patchAt(known.patches - 1))) {
    known = { text, edition, copy: parse(actor, text), patches: 0 };
    copies.set(actor, known);
  }
  for (let patch; (patch = patchAt(known.patches)); known.patches++) {
    try {
      applyPatch(known.copy, JSON.parse(patch));
    } catch {
      known.copy = null; // Its owner has changed what the patch was made for.
    }
  }
  return known;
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
