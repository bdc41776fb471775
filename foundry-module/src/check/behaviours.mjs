/**
 * What the module takes for granted of Foundry. Each is tried on scratch things, in this order, and resolves to whether
 * it holds. The phrase `trial.<name>` says what it means.
 */

import { dayLength } from "../clock.mjs";
import { MODULE_ID } from "../constants.mjs";
import { writeQuietly } from "../players-copy.mjs";
import { t } from "../text.mjs";
import { actorAt } from "../world.mjs";
import { callOut } from "./echo.mjs";
import * as scratch from "./scratch.mjs";

/**
 * What the trials hand on to each other.
 * @typedef {object} Bench
 * @property {any} [actor]
 * @property {any} [item]
 * @property {any} [message]
 * @property {boolean} [itemIdKept]
 * @property {boolean} [messageIdKept]
 * @property {Set<string>} hooksDue Those that should have been called, given the writes that worked.
 * @property {Set<string>} hooksHeard
 */

/** Thrown where a behaviour cannot be tried. Its message says why. */
export class Untried extends Error {}

export const WATCHED_HOOKS = [
  ...["create", "update", "delete"].flatMap((verb) =>
    ["Actor", "Item", "ActiveEffect", "ChatMessage"].map((name) => verb + name),
  ),
  "preCreateChatMessage",
  "renderChatMessageHTML",
];

// All that a store might expand, escape or read as a command.
const AWKWARD_TEXT = JSON.stringify({ "Lang. Elvish": "<b>Навигация</b> & [[1d6]]", "-=gone": null });
const WAIT_MS = 2000;

/** @type {Record<string, (bench: Bench) => Promise<boolean>>} */
export const BEHAVIOURS = {
  async worldSettings() {
    const before = scratch.settingChanges.count;
    await scratch.writeNote({ user: game.user.id });
    return scratch.readNote().user === game.user.id && scratch.settingChanges.count > before;
  },

  async browserSettings() {
    await game.settings.set(MODULE_ID, "trialInBrowser", AWKWARD_TEXT);
    const read = game.settings.get(MODULE_ID, "trialInBrowser");
    await game.settings.set(MODULE_ID, "trialInBrowser", "");
    return read === AWKWARD_TEXT;
  },

  async browserStore() {
    const opening = indexedDB.open(scratch.SCRATCH_DATABASE);
    opening.onupgradeneeded = () => opening.result.createObjectStore("scratch");
    const database = await resultOf(opening);
    try {
      const store = () => database.transaction("scratch", "readwrite").objectStore("scratch");
      await resultOf(store().put(AWKWARD_TEXT, "key"));
      return (await resultOf(store().get("key"))) === AWKWARD_TEXT;
    } finally {
      database.close();
    }
  },

  async createActor(bench) {
    bench.actor = await Actor.create(/** @type {any} */ (scratch.actorData()), { keepId: true });
    return wrote(bench, !!bench.actor && actorAt(bench.actor.uuid) === bench.actor, "createActor");
  },

  async ownership(bench) {
    const actor = needed(bench.actor);
    return (
      !actor.hasPlayerOwner &&
      game.users.contents.every((user) => actor.testUserPermission(user, "OWNER") === user.isGM)
    );
  },

  async updateActor(bench) {
    return wrote(bench, await rename(needed(bench.actor)), "updateActor");
  },

  async flags(bench) {
    const actor = needed(bench.actor);
    await actor.update({ flags: { [MODULE_ID]: { trial: { text: AWKWARD_TEXT, number: 1 } } } });
    await actor.update({ [`flags.${MODULE_ID}.trial.number`]: 2 });
    const stored = actor._source.flags[MODULE_ID]?.trial;
    return stored?.text === AWKWARD_TEXT && stored.number === 2;
  },

  async quietUpdates(bench) {
    const actor = needed(bench.actor);
    let [redrawn, marked] = [false, false];
    // Foundry redraws whatever is listed here, so no real sheet need be opened.
    actor.apps[MODULE_ID] = { render: () => (redrawn = true), close: () => {} };
    const hook = Hooks.on("updateActor", (updated, _changes, options) => {
      if (updated === actor) marked ||= "skillkeeperCopy" in options;
    });
    try {
      await writeQuietly(actor, { probe: foundry.utils.randomID() });
    } finally {
      Hooks.off("updateActor", hook);
      delete actor.apps[MODULE_ID];
    }
    return marked && !redrawn;
  },

  async createItem(bench) {
    const [actor, data] = [needed(bench.actor), scratch.itemData()];
    const id = data._id;
    [bench.item] = await actor.createEmbeddedDocuments("Item", [data], { keepId: true });
    bench.itemIdKept = bench.item?.id === id;
    return wrote(bench, !!bench.item && holds(actor, "items", bench.item), "createItem");
  },

  async findItem(bench) {
    const item = needed(bench.item);
    return (await fromUuid(item.uuid)) === item;
  },

  async updateItem(bench) {
    return wrote(bench, await rename(needed(bench.item)), "updateItem");
  },

  async effects(bench) {
    const [actor, item] = [needed(bench.actor), needed(bench.item)];
    const [effect] = await actor.createEmbeddedDocuments("ActiveEffect", [scratch.effectData()], { keepId: true });
    const onItem = item.effects.contents[0];
    if (!effect || !onItem || !(await rename(effect)) || !(await rename(onItem))) return false;
    await effect.delete();
    const hooks = ["createActiveEffect", "updateActiveEffect", "deleteActiveEffect"];
    return wrote(bench, !holds(actor, "effects", effect), ...hooks);
  },

  async createMessage(bench) {
    const data = scratch.messageData();
    const id = data._id;
    bench.message = await ChatMessage.create(/** @type {any} */ (data), { keepId: true });
    bench.messageIdKept = bench.message?.id === id;
    const posted = game.messages.has(bench.message?.id) && bench.message.author === game.user;
    return wrote(bench, posted, "preCreateChatMessage", "createChatMessage", "renderChatMessageHTML");
  },

  async keptIds(bench) {
    needed(bench.item && bench.message);
    return !!bench.itemIdKept && !!bench.messageIdKept;
  },

  async secrecy(bench) {
    const { whisper, blind } = needed(bench.message)._source;
    // The type declarations are Foundry 13's, and 14 renamed the method and its modes.
    const [messages, data] = /** @type {any[]} */ ([ChatMessage, {}]);
    if (game.release.generation >= 14) messages.applyMode(data, "blind");
    else messages.applyRollMode(data, "blindroll");
    return blind === true && `${whisper}` === game.user.id && data.blind === true && data.whisper?.length > 0;
  },

  async updateMessage(bench) {
    const message = needed(bench.message);
    await message.update({ flags: { [MODULE_ID]: { trial: AWKWARD_TEXT } } });
    return wrote(bench, message._source.flags[MODULE_ID]?.trial === AWKWARD_TEXT, "updateChatMessage");
  },

  async timestamps(bench) {
    const message = needed(bench.message);
    const before = { ...message._source._stats };
    // So that the two writes cannot fall in one millisecond.
    await pause(20);
    needed(await message.update({ flags: { [MODULE_ID]: { edited: true } } }));
    const { createdTime, modifiedTime } = message._source._stats;
    const whole = Number.isInteger(createdTime) && Number.isInteger(modifiedTime);
    return whole && createdTime === before.createdTime && modifiedTime > before.modifiedTime;
  },

  async dice() {
    const roll = await new Roll("1d100").evaluate({ allowInteractive: false });
    const { total, terms } = JSON.parse(JSON.stringify(roll));
    return total >= 1 && total <= 100 && terms[0].faces === 100 && terms[0].results[0].result === total;
  },

  async socket() {
    const others = game.users.filter((user) => user.active && user !== game.user).map((user) => user.id);
    if (!others.length) throw new Untried(t("check.nobodyOnline"));
    const overheard = callOut([game.user.id]);
    const heard = callOut(others);
    // Messages keep their order, so whoever overheard the first has said so before answering the second.
    const answered = await soon(() => heard.some((id) => others.includes(id)));
    return answered && overheard.every((id) => id === game.user.id);
  },

  async dayLength() {
    const { hoursPerDay, minutesPerHour, secondsPerMinute } = game.time.calendar.days;
    return Number(hoursPerDay) * Number(minutesPerHour) * Number(secondsPerMinute) === dayLength();
  },

  async clock() {
    const before = game.time.worldTime;
    if (!Number.isFinite(before)) return false;
    await scratch.writeNote({ user: game.user.id, clock: before });
    // Without the note, a reload could leave the clock moved.
    needed(scratch.readNote().clock === before);
    try {
      // Forwards first: clocks often rest on the hour, and coming up to it again would repeat that hour's events.
      await game.time.set(before + 1);
      return game.time.worldTime === before + 1;
    } finally {
      if (game.time.worldTime !== before) await scratch.putClockBack(before);
    }
  },

  async deleteItem(bench) {
    const [actor, item] = [needed(bench.actor), needed(bench.item)];
    await actor.deleteEmbeddedDocuments("Item", [item.id]);
    return wrote(bench, !holds(actor, "items", item), "deleteItem");
  },

  async deleteMessage(bench) {
    const message = needed(bench.message);
    // Foundry draws a message a moment after it is posted, and not at all once it is gone.
    await soon(() => bench.hooksHeard.has("renderChatMessageHTML"));
    await message.delete();
    return wrote(bench, !game.messages.has(message.id), "deleteChatMessage");
  },

  async deleteActor(bench) {
    const actor = needed(bench.actor);
    await actor.delete();
    return wrote(bench, !game.actors.has(actor.id), "deleteActor");
  },

  async hooks({ hooksDue, hooksHeard }) {
    needed(hooksDue.size);
    const hooks = [...hooksDue].filter((name) => !hooksHeard.has(name));
    if (hooks.length) throw new Error(t("check.hooksMissed", { hooks }));
    return true;
  },
};

/**
 * @template T
 * @param {T} made What an earlier trial should have left.
 */
function needed(made) {
  if (!made) throw new Untried(t("check.needsEarlier"));
  return made;
}

/**
 * @param {Bench} bench
 * @param {boolean} worked
 * @param {string[]} hooks Those that such a write calls.
 */
function wrote(bench, worked, ...hooks) {
  if (worked) for (const name of hooks) bench.hooksDue.add(name);
  return worked;
}

/** @param {any} document */
async function rename(document) {
  const name = `${t("check.scratchName")} 2`;
  await document.update({ name });
  return document._source.name === name;
}

/**
 * Asks the stored data, since that is what the module reads.
 * @param {any} parent
 * @param {"items" | "effects"} list
 * @param {{id: string}} child
 * @returns {boolean}
 */
function holds(parent, list, child) {
  return parent._source[list].some((/** @type {{_id: string}} */ { _id }) => _id === child.id);
}

/** @param {number} milliseconds */
function pause(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/** @param {() => boolean} condition */
async function soon(condition) {
  const deadline = Date.now() + WAIT_MS;
  while (!condition() && Date.now() < deadline) await pause(20);
  return condition();
}

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}
