/** Keeps the sidecar told of this world's characters and rolls. Runs in every GM's tab: repeats change nothing. */

/** @import {Filter, Message, RollEffects, WorldState} from "../protocol.js" */

import { readServerClock } from "../clock.mjs";
import { hasCode, report, reportUnlessAway, SkillkeeperError } from "../errors.mjs";
import { oneAtATime } from "../turns.mjs";
import { lastRoll, worldState } from "../world.mjs";
import { connection } from "./connection.mjs";
import * as outbox from "./outbox.mjs";
import { offline } from "./socket.mjs";
import { logEntry, rollIdsOf, trimActor, trimMessage } from "./trim.mjs";

const BATCH = 500;
const ANSWER_MS = 100;
const CATCH_UP_MS = 1000;
const RETRY_MS = 10_000;
// The sidecar has to store which roll the world last heard of, so it is not told with every one.
const ROLLS_TO_A_RECEIPT = 10;

/** @type {WorldState | null} The sidecar's own, which the world's copy may not have caught up with. */
let current = null;
/** @type {Map<string, string>} Each actor as it was last sent. */
const sentActors = new Map();
/** @type {Set<string>} */
const changedActors = new Set();
/** @type {Map<string, number>} The revision of each message that the sidecar is known to have. */
const answered = new Map();
/** @type {Set<Message>} Sent or about to be, and not yet in the outbox. */
const unanswered = new Set();
/** @type {Set<Promise<unknown>>} */
const recording = new Set();
const todo = { roster: true, outbox: true, chatLog: true };
let requests = 0;

export function currentFilter() {
  return (current ?? worldState())?.filter ?? null;
}

/**
 * @param {Actor} actor
 * @param {Filter} filter
 */
function isWatched(actor, filter) {
  if ((current ?? worldState())?.tracked.includes(actor.uuid)) return true;
  return actor.hasPlayerOwner && (!filter.actor_types.length || filter.actor_types.includes(actor.type));
}

/**
 * @param {WorldState} state
 * @returns Whether the roster has to be sent again.
 */
export function takeWorldState(state) {
  if (`${state.tracked}` !== `${current?.tracked}`) {
    // Rolls of a character that was not tracked were answered, but not kept.
    answered.clear();
    todo.roster = todo.chatLog = true;
  }
  current = state;
  return todo.roster;
}

/** @param {WorldState} state */
export function startOver(state) {
  current = null;
  sentActors.clear();
  todo.outbox = true;
  takeWorldState(state);
}

/** Before a step, nothing is taken on trust: another GM's tab may have sent an older sheet since this one did. */
export function sendEverythingAgain() {
  sentActors.clear();
  todo.roster = todo.chatLog = true;
}

/** Resolves once the sidecar has all that this tab knows. */
export const sync = oneAtATime(async () => {
  const filter = currentFilter();
  if (connection.status !== "open" || !filter) return;
  const due = { ...todo };
  todo.roster = todo.outbox = todo.chatLog = false;
  try {
    await sendActors(filter, due.roster);
    if (due.outbox) {
      const waiting = await outbox.all();
      await recordKept(waiting);
      await outbox.remove(waiting);
      // An older release may have trimmed them, so the copies in the chat log are offered too.
      for (const { id } of waiting) answered.delete(id);
    }
    if (due.chatLog) await recordMissing(unansweredIn(game.messages.contents, filter));
  } catch (error) {
    todo.roster = todo.outbox = todo.chatLog = true;
    throw error;
  }
});

/** @param {Message[]} rolls From an outbox. */
export async function recordKept(rolls) {
  await record(rolls.filter((roll) => roll.attended));
  await recordMissing(
    rolls.filter((roll) => !roll.attended).map((roll) => ({ entry: entryOf(roll), trim: () => roll })),
  );
}

export function watchTheWorld() {
  const soon = foundry.utils.debounce(() => sync().catch(reportUnlessAway), 200);
  /** @type {(document: any, changes?: unknown, options?: any) => void} */
  const noteChange = (document, _changes, options) => {
    if (options?.skillkeeperCopy) return readServerClock(document);
    let actor = document;
    while (actor && actor.documentName !== "Actor") actor = actor.parent;
    if (!actor || actor.isToken) return;
    changedActors.add(actor.id);
    soon();
  };
  for (const verb of ["create", "update", "delete"]) {
    for (const name of ["Actor", "Item", "ActiveEffect"])
      Hooks.on(/** @type {"updateActor"} */ (verb + name), noteChange);
  }
  Hooks.on("deleteActor", () => void (todo.roster = true));
  // A hidden tab's timer may be a minute late, so the moments at which a roll could be lost do not wait for it.
  Hooks.on("deleteChatMessage", (message) => {
    storeUnanswered();
    storeFromLog([message]);
  });
  let logIsStored = false;
  const storeTheLog = () => {
    if (!logIsStored) storeFromLog(game.messages.contents);
    logIsStored = true;
  };
  setTimeout(storeTheLog, CATCH_UP_MS);
  addEventListener("pagehide", () => {
    storeUnanswered();
    storeTheLog();
    outbox.leaveUnwritten();
  });
  outbox.takeOverUnwritten().catch(report);
  Hooks.on("createChatMessage", (message) => forwardRolls(message));
  Hooks.on("updateChatMessage", (message) => forwardRolls(message));
}

/** @param {ChatMessage} message */
function forwardRolls(message) {
  readServerClock(message);
  const filter = currentFilter();
  if (!filter) return;
  for (const roll of rollIdsOf(message, filter)) {
    if (isWatched(roll.actor, filter)) void forwardRoll(trimMessage(message, roll, filter, true), roll.actor);
  }
}

/**
 * @param {Message} roll
 * @param {Actor} actor
 */
async function forwardRoll(roll, actor) {
  unanswered.add(roll);
  // Most rolls are answered within a millisecond or two, and need never touch the browser's disk.
  const timer = setTimeout(storeUnanswered, ANSWER_MS);
  try {
    if (connection.status !== "open") throw offline();
    // An actor can come to matter with no change of its own, as when a player joins.
    if (!sentActors.has(`${actor.id}`)) changedActors.add(`${actor.id}`);
    if (changedActors.size || todo.roster) await sync();
    const recorded = record([roll], true);
    recording.add(recorded);
    await recorded.finally(() => recording.delete(recorded));
  } catch (error) {
    storeUnanswered();
    reportUnlessAway(error);
    connection.hurry();
    if (connection.status === "open") setTimeout(() => sync().catch(reportUnlessAway), RETRY_MS);
  } finally {
    clearTimeout(timer);
  }
}

function storeUnanswered() {
  store([...unanswered]);
  unanswered.clear();
}

/**
 * Rolls made with no GM online are in the chat log alone, until the sidecar has them.
 * @param {ChatMessage[]} messages
 */
function storeFromLog(messages) {
  const filter = currentFilter();
  if (filter) store(unansweredIn(messages, filter).map(({ trim }) => trim()));
}

/** @param {Message[]} rolls */
function store(rolls) {
  if (!rolls.length) return;
  todo.outbox = true;
  outbox.add(rolls).catch(report);
}

/** Null, or a promise for the answers to the live rolls that have been sent. */
export function answersToRolls() {
  return recording.size ? Promise.allSettled(recording) : null;
}

/** @param {string} messageId */
export function isOnItsWay(messageId) {
  return [...unanswered].some((roll) => roll.id === messageId);
}

/**
 * @param {Filter} filter
 * @param {boolean} all
 */
async function sendActors(filter, all) {
  const ids = all ? game.actors.map((actor) => `${actor.id}`) : [...changedActors];
  changedActors.clear();
  const changed = ids.flatMap((id) => {
    const actor = game.actors.get(id);
    if (!actor || !isWatched(actor, filter)) return [];
    const envelope = trimActor(actor, filter);
    const text = JSON.stringify(envelope);
    return text === sentActors.get(id) ? [] : [{ id, envelope, text }];
  });
  await inBatches(
    changed,
    (batch) => connection.call("actors", { actors: batch.map(({ envelope }) => envelope) }),
    ({ envelope }) => envelope.name,
  );
  for (const { id, text } of changed) sentActors.set(id, text);
  if (all) await connection.call("actors", { actors: [], present: game.actors.map((actor) => actor.uuid) });
}

/**
 * A roll that the sidecar may have already. It is trimmed and sent only if it has not.
 * @typedef {{entry: ReturnType<typeof logEntry>, trim: () => Message}} LoggedRoll
 */

/**
 * @param {Message} roll
 * @returns {LoggedRoll["entry"]}
 */
function entryOf(roll) {
  return [roll.id, roll.revision, roll.rolled_at];
}

/**
 * @param {ChatMessage[]} messages
 * @param {Filter} filter
 * @returns {LoggedRoll[]}
 */
function unansweredIn(messages, filter) {
  return messages.flatMap((message) =>
    rollIdsOf(message, filter).flatMap((roll) => {
      const entry = logEntry(message, roll);
      const due = answered.get(roll.id) !== entry[1] && isWatched(roll.actor, filter);
      return due ? [{ entry, trim: () => trimMessage(message, roll, filter, false) }] : [];
    }),
  );
}

/** @param {LoggedRoll[]} rolls */
async function recordMissing(rolls) {
  for (let start = 0; start < rolls.length; start += BATCH) {
    const batch = rolls.slice(start, start + BATCH);
    const wanted = new Set(await connection.call("missing_messages", { messages: batch.map(({ entry }) => entry) }));
    await record(batch.filter(({ entry }) => wanted.has(entry[0])).map(({ trim }) => trim()));
    for (const { entry } of batch) answered.set(entry[0], entry[1]);
  }
}

/**
 * @param {Message[]} rolls
 * @param {boolean} [live] Whether the server has only just written them.
 */
async function record(rolls, live = false) {
  if (!rolls.length) return;
  /** @type {RollEffects | null} */
  let effects = null;
  const send = async (/** @type {Message[]} */ messages) => {
    const answer = await connection.call("record", {
      messages,
      live,
      last_roll: ++requests % ROLLS_TO_A_RECEIPT ? null : lastRoll(),
    });
    effects = answer.effects;
    return answer;
  };
  await inBatches(rolls, send, (roll) => roll.id);
  for (const roll of rolls) {
    answered.set(roll.id, roll.revision);
    unanswered.delete(roll);
  }
  connection.dispatchEvent(new CustomEvent("recorded", { detail: { rolls, effects } }));
}

/**
 * Sends a list in parts, halving any that is too large, so that one bad document holds back no other.
 * @template T
 * @param {T[]} list
 * @param {(batch: T[]) => Promise<{rejected: number[]}>} send
 * @param {(item: T) => string} nameOf
 * @param {number} [size]
 */
async function inBatches(list, send, nameOf, size = BATCH) {
  for (let start = 0; start < list.length; start += size) {
    const batch = list.slice(start, start + size);
    let rejected = [0];
    try {
      ({ rejected } = await send(batch));
    } catch (error) {
      if (!hasCode(error, "too_large")) throw error;
      if (batch.length > 1) {
        await inBatches(batch, send, nameOf, Math.ceil(batch.length / 2));
        continue;
      }
    }
    for (const index of rejected) {
      report(SkillkeeperError.saying("rejected", "error.rejected", { name: nameOf(batch[index]) }));
    }
  }
}
