/** What this browser can see of the campaign's health, without making anything in the world. */

import { dayLength } from "../clock.mjs";
import { MODULE_ID } from "../constants.mjs";
import { hasCode, messageOf } from "../errors.mjs";
import { currentFilter, sync } from "../connection/forward.mjs";
import { connection } from "../connection/connection.mjs";
import * as outbox from "../connection/outbox.mjs";
import { askTheGm } from "../connection/relay.mjs";
import { logEntry, rollIdsOf } from "../connection/trim.mjs";
import { writePending } from "../connection/pending-writes.mjs";
import { playersCopyOf, writeQuietly } from "../players-copy.mjs";
import { atMost } from "../turns.mjs";
import { tokenNotices } from "../ui/unlinked-tokens.mjs";
import { worldState } from "../world.mjs";
import { leftovers } from "./scratch.mjs";

const SECONDS_TO_WAIT = 3;
const RECENT_MESSAGES = 200;
const BATCH = 500;

/** @returns {Promise<object | null>} In the shape of `Browser` in the sidecar's check page. Null with no connection. */
export async function observe() {
  await atMost(connection.attempt, SECONDS_TO_WAIT); // The page may have only just loaded.
  const sendingError = await sync().then(() => "", messageOf);
  if (connection.status !== "open") return null;
  const tracked = game.actors.filter(isTracked);
  const { waiting, storeError } = await readOutbox();
  const wanted = await wantedRolls(waiting);
  // Last, since it waits for this tab's writes, and the players' copies are then read before another roll can come.
  const [wrote, writer] = await Promise.all([writeReadsBack(tracked[0]), findWriter()]);
  return {
    foundry: game.version,
    system: `${game.system.id} ${game.system.version}`,
    agent: `${location.protocol} ${navigator.userAgent}`,
    day_length: dayLength(),
    sending_error: sendingError,
    store_error: storeError,
    wrote,
    writer,
    wanted,
    unclaimed: unclaimedDice(),
    tokens_apart: tokenNotices().length,
    copies: Object.fromEntries(tracked.map((actor) => [actor.uuid, playersCopyOf(actor)])),
    leftovers: leftovers().length,
  };
}

/** @param {Actor | undefined} actor */
async function writeReadsBack(actor) {
  if (!actor) return false;
  const probe = foundry.utils.randomID();
  await atMost(writeQuietly(actor, { probe }), SECONDS_TO_WAIT).catch(() => {});
  return actor._source.flags[MODULE_ID]?.probe === probe;
}

/** @returns {Promise<"this" | "other" | "none">} Which tab writes to the world, unless it is asleep or stuck. */
async function findWriter() {
  /** @type {"this" | "other" | "none"} */
  let writer = "none";
  const ask = async () => {
    if (connection.lease) {
      await writePending();
      writer = "this";
    } else {
      // Only the tab with the lease answers, and its refusal shows that it is awake.
      const failure = await askTheGm({ address: { page: "check" } }).catch((error) => error);
      if (!hasCode(failure, "offline")) writer = "other";
    }
  };
  await atMost(ask(), SECONDS_TO_WAIT).catch(() => {});
  return writer;
}

async function readOutbox() {
  try {
    return { waiting: await outbox.all(), storeError: "" };
  } catch (error) {
    return { waiting: [], storeError: messageOf(error) };
  }
}

/**
 * @param {import("../protocol.js").Message[]} waiting
 * @returns The rolls in the outbox or the chat that the sidecar still asks for.
 */
async function wantedRolls(waiting) {
  const inChat = game.messages.contents.flatMap((message) =>
    trackedRollsIn(message).map((roll) => {
      const [id, revision, rolled_at] = logEntry(message, roll);
      return { id, revision, rolled_at, actor: roll.actor.uuid };
    }),
  );
  const inOutbox = waiting.map(({ id, revision, rolled_at, actor }) => ({ id, revision, rolled_at, actor }));
  const rolls = [...new Map([...inOutbox, ...inChat].map((roll) => [roll.id, roll])).values()];
  const wanted = new Set();
  for (let start = 0; start < rolls.length; start += BATCH) {
    /** @type {[string, number, number][]} */
    const messages = rolls.slice(start, start + BATCH).map(({ id, revision, rolled_at }) => [id, revision, rolled_at]);
    for (const id of await connection.call("missing_messages", { messages })) wanted.add(id);
  }
  return rolls.filter(({ id }) => wanted.has(id));
}

/** When players lately rolled dice that belong to no tracked character, and so were never sent. */
function unclaimedDice() {
  return game.messages.contents
    .slice(-RECENT_MESSAGES)
    .filter((message) => message.isRoll && !message.author?.isGM && !trackedRollsIn(message).length)
    .map((message) => message._stats.createdTime ?? 0);
}

/** @param {ChatMessage} message */
function trackedRollsIn(message) {
  const filter = currentFilter();
  return filter ? rollIdsOf(message, filter).filter(({ actor }) => isTracked(actor)) : [];
}

/** @param {Actor} actor */
function isTracked(actor) {
  return !!worldState()?.tracked.includes(actor.uuid);
}
