// Ways in which another Foundry, or another module, might behave. Each lasts in one tab until it reloads.

import { Document } from "./api/document.mjs";
import { Hooks } from "./api/hooks.mjs";

/**
 * @param {any} holder
 * @param {string} method
 * @param {(original: (...args: any[]) => any, ...args: any[]) => unknown} replacement
 */
function wrap(holder, method, replacement) {
  const original = holder[method];
  holder[method] = function (/** @type {any[]} */ ...args) {
    return replacement(original.bind(this), ...args);
  };
}

/** @param {(operation: import("./world/operations.mjs").Operation) => unknown} change Made on its way to the server. */
function alterRequests(change) {
  wrap(CONFIG.practiceStore, "submit", (submit, operation) => {
    change(operation);
    return submit(operation);
  });
}

/** @type {Record<string, (detail: string) => unknown>} */
export const breakages = {
  /** Another module cancels a kind of write, by a hook such as `preUpdateItem`. */
  cancel: (hook) => Hooks.on(hook, () => false),
  /** The server refuses a kind of write, such as "create Item". */
  refuse: (kind) =>
    alterRequests(({ action, type }) => {
      if (`${action} ${type}` === kind) throw new Error(`The server will not ${kind}.`);
    }),
  /** The server carries out a kind of write, such as "update Item", and never says so. */
  neverAnswer: (kind) =>
    wrap(CONFIG.practiceStore, "submit", async (submit, operation) => {
      await submit(operation);
      if (`${operation.action} ${operation.type}` === kind) await new Promise(() => {});
    }),
  /** A hook is never called. */
  silenceHook(hook) {
    for (const method of ["call", "callAll"]) {
      wrap(Hooks, method, (call, name, ...args) => name === hook || call(name, ...args));
    }
  },
  /** An option of every write is lost, such as `render`. */
  dropOption: (option) => alterRequests(({ options }) => delete options[option]),
  newIds: () =>
    wrap(Document, "createDocuments", (create, list, options) => create(list, { ...options, keepId: false })),
  escapedFlags: () =>
    alterRequests(({ type, entries }) => {
      if (type !== "Actor") return;
      for (const entry of entries) entry.flags &&= JSON.parse(JSON.stringify(entry.flags).replaceAll("<", "&lt;"));
    }),
  frozenTimestamps: () =>
    wrap(ChatMessage.prototype, "reset", (reset, source) =>
      reset({ ...source, _stats: { ...source._stats, modifiedTime: source._stats.createdTime } }),
    ),
  noBlindMessages: () => alterRequests(({ entries }) => entries.forEach((entry) => delete entry.blind)),
  /** Another module gives every new actor and message to the whole table. */
  shareEverything() {
    Hooks.on("preCreateActor", (actor) => actor.updateSource({ ownership: { default: 3 } }));
    Hooks.on("preCreateChatMessage", (message) => message.updateSource({ whisper: [] }));
  },
  otherGmsOwnNothing: () =>
    wrap(
      Actor.prototype,
      "testUserPermission",
      (test, user, level) => test(user, level) && (user === game.user || !user.isGM),
    ),
  noUuidLookup: () => Object.assign(window, { fromUuid: async () => null }),
  diceWithoutResults: () =>
    wrap(Roll.prototype, "toJSON", (toJSON) => ({ ...toJSON(), terms: [{ faces: 100, results: [{}] }] })),
  socketIgnoresRecipients: () => wrap(game.socket, "emit", (emit, name, payload) => emit(name, payload)),
  socketDeliversNothing: () => wrap(game.socket, "emit", () => {}),
  forgetfulClientSettings: () => wrap(Storage.prototype, "setItem", () => {}),
  noBrowserStore: () =>
    wrap(indexedDB, "open", () => {
      throw new DOMException("This browser keeps no site data.", "SecurityError");
    }),
  dayWithoutHours: () => Object.defineProperty(game.time, "calendar", { value: { days: { hoursPerDay: 0 } } }),
  clockStandsStill: () => wrap(game.time, "set", async () => {}),
  clockInWholeHours: () => wrap(game.time, "set", (set, seconds) => set(Math.ceil(seconds / 3600) * 3600)),
  clockNeverAnswers: () => wrap(game.time, "set", (set, seconds) => set(seconds).then(() => new Promise(() => {}))),
};
