/** Rolls that the sidecar has not answered yet, kept where neither a reload nor clearing the chat can take them. */

/** @import {Message} from "../protocol.js" */

import { openDB } from "idb";

const STORE = "rolls";
/** @type {ReturnType<typeof openDB> | undefined} */
let opening;
/** @type {Message[]} */
const unwritten = [];

function database() {
  return (opening ??= openDB(`skillkeeper/${game.world.id}/${game.user.id}`, 1, {
    upgrade: (created) => created.createObjectStore(STORE, { keyPath: ["id", "revision"] }),
  }));
}

/** @param {Message[]} rolls */
export async function add(rolls) {
  // Clearing the chat deletes its messages one by one, and they should reach the disk in one write.
  const first = !unwritten.length;
  for (const roll of rolls) unwritten.push(roll);
  if (!first) return;
  const { store, done } = (await database()).transaction(STORE, "readwrite");
  const batch = unwritten.splice(0);
  // The copy that a GM saw being rolled says more than one found in the log, and is never written over by it.
  const seen = batch.filter((roll) => roll.attended).map((roll) => store.put(roll));
  const found = batch
    .filter((roll) => !roll.attended)
    .map(async (roll) => (await store.count([roll.id, roll.revision])) || store.put(roll));
  await Promise.all([...seen, ...found, done]);
}

/** @param {Message[]} rolls */
export async function remove(rolls) {
  const { store, done } = (await database()).transaction(STORE, "readwrite");
  await Promise.all([...rolls.map(({ id, revision }) => store.delete([id, revision])), done]);
}

/** @returns {Promise<Message[]>} */
export async function all() {
  return (await database()).getAll(STORE);
}
