/** The things that the trials make in the world, and how they are found and removed again, even after a reload. */

import { MODULE_ID } from "../constants.mjs";
import { el } from "../dom.mjs";
import { currentFilter } from "../connection/forward.mjs";
import { t } from "../text.mjs";
import { atMost } from "../turns.mjs";

const ID_PREFIX = "skScratch";
const SECONDS_TO_TIDY = 3;
export const SCRATCH_DATABASE = `${MODULE_ID}/scratch`;
export const settingChanges = { count: 0 };

/** @typedef {{user?: string, clock?: number}} Note Who is running the trials, and where the clock stood before. */

export function registerTrialSettings() {
  const hidden = { config: false, type: String, default: "" };
  const onChange = () => void settingChanges.count++;
  game.settings.register(MODULE_ID, "trial", { ...hidden, scope: "world", onChange });
  game.settings.register(MODULE_ID, "trialInBrowser", { ...hidden, scope: "client" });
}

/** @returns {Note} */
export function readNote() {
  return JSON.parse(game.settings.get(MODULE_ID, "trial") || "{}");
}

/** @param {Note} note */
export async function writeNote(note) {
  await game.settings.set(MODULE_ID, "trial", JSON.stringify(note));
}

/** Marked twice, by id and by flag, since a trial may find that Foundry keeps only one of them. */
export function marks() {
  const _id = ID_PREFIX + foundry.utils.randomID(16 - ID_PREFIX.length);
  return { _id, flags: { [MODULE_ID]: { scratch: true } } };
}

/** @param {any} document */
export function isMarked(document) {
  return `${document._source._id}`.startsWith(ID_PREFIX) || document._source.flags?.[MODULE_ID]?.scratch === true;
}

/** A player can put the flag on an actor or a message of their own, and that must not get it deleted. */
export function leftovers() {
  return [
    ...game.messages.filter((message) => isMarked(message) && !!message.author?.isGM),
    ...game.actors.filter((actor) => isMarked(actor) && !actor.hasPlayerOwner),
  ];
}

/**
 * @param {readonly string[]} preferred
 * @param {readonly string[]} known
 */
function typeAmong(preferred, known) {
  return [...preferred, "character", ...known].find((type) => type !== "base" && known.includes(type));
}

export function actorData() {
  const type = typeAmong(currentFilter()?.actor_types ?? [], CONFIG.Actor.documentClass.TYPES);
  return { ...marks(), name: t("check.scratchName"), type, ownership: { default: 0 } };
}

export function effectData() {
  return { ...marks(), name: t("check.scratchName"), transfer: false };
}

export function itemData() {
  const type = typeAmong(["skill", ...Object.keys(currentFilter()?.item_paths ?? {})], CONFIG.Item.documentClass.TYPES);
  return { ...marks(), name: t("check.scratchName"), type, effects: [effectData()] };
}

/** It has no dice, since Foundry shows everyone that a secret roll was made, and no actor, so it is nobody's roll. */
export function messageData() {
  const content = el("p", {}, t("check.scratchMessage")).outerHTML;
  return { ...marks(), speaker: { alias: t("name") }, content, whisper: [game.user.id], blind: true };
}

/**
 * Other modules give new actors owners, or change who hears a message. These hooks come after theirs and undo that.
 * @returns {() => void} Takes the hooks off again.
 */
export function keepFromPlayers() {
  const actors = Hooks.on("preCreateActor", (actor) => {
    if (!isMarked(actor)) return true;
    const others = Object.keys(actor._source.ownership ?? {}).filter((user) => user !== game.user.id);
    actor.updateSource({ ownership: /** @type {any} */ (Object.fromEntries(others.map((user) => [user, 0]))) });
    return !actor.hasPlayerOwner;
  });
  const messages = Hooks.on("preCreateChatMessage", (message) => {
    if (!isMarked(message)) return true;
    message.updateSource({ whisper: [game.user.id] });
    return `${message._source.whisper}` === game.user.id;
  });
  return () => {
    Hooks.off("preCreateActor", actors);
    Hooks.off("preCreateChatMessage", messages);
  };
}

/** @param {number} seconds */
export async function putClockBack(seconds) {
  await game.time.set(seconds).catch(() => {});
  // A calendar module may have given `set` a meaning of its own. This setting is where the time is kept.
  if (game.time.worldTime !== seconds) await game.settings.set("core", "time", seconds);
}

/** Each part is tried whatever becomes of the others. What stays is named by the check. */
export async function tidyUp() {
  const finishNote = async () => {
    const { clock } = readNote();
    // If the clock has moved on since, the spare second is the lesser harm.
    if (clock !== undefined && game.time.worldTime === clock + 1) await putClockBack(clock);
    await game.settings.set(MODULE_ID, "trial", "");
  };
  const dropDatabase = async () => indexedDB.deleteDatabase(SCRATCH_DATABASE);
  const deletions = leftovers().map((document) => document.delete());
  await atMost(Promise.allSettled([...deletions, finishNote(), dropDatabase()]), SECONDS_TO_TIDY);
}

export async function tidyUpAfterReload() {
  const { user } = readNote();
  const anotherGmIsTrying = user !== game.user.id && game.users.get(`${user}`)?.active;
  if ((user || leftovers().length) && !anotherGmIsTrying) await tidyUp();
}
