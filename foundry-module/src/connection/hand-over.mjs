/** A GM who has never paired may still hold the only copy of a roll, once the chat has been cleared. */

/** @import {Message} from "../protocol.js" */

import { reportUnlessAway } from "../errors.mjs";
import { oneAtATime } from "../turns.mjs";
import { connection } from "./connection.mjs";
import * as outbox from "./outbox.mjs";
import { askTheGm } from "./relay.mjs";

const EVERY_MS = 5000;
const BATCH = 50;

/** @returns {Promise<Message[]>} Those in this browser's outbox that no other GM can find in the chat log. */
export async function rollsKeptHereAlone() {
  // A part of a shared card has the card's id, a slash, and its own key.
  return (await outbox.all()).filter(({ id }) => !game.messages.has(id.split("/")[0]));
}

const handOver = oneAtATime(async () => {
  const otherGmOnline = game.users.some((user) => user.isGM && user.active && user.id !== game.user.id);
  if (connection.status !== "unpaired" || !otherGmOnline) return;
  const waiting = await rollsKeptHereAlone();
  for (let start = 0; start < waiting.length; start += BATCH) {
    const rolls = waiting.slice(start, start + BATCH);
    await askTheGm({ rolls });
    await outbox.remove(rolls);
  }
});

export function handOverWhileUnpaired() {
  setInterval(() => handOver().catch(reportUnlessAway), EVERY_MS);
}
