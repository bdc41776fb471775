/** Rolls that the sidecar has not answered yet, kept where neither a reload nor clearing the chat can take them. */

/** @import {Message} from "../protocol.js" */

const STORE = "rolls";
/** @type {Promise<IDBDatabase> | undefined} */
let database;

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function result(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

async function store() {
  if (!database) {
    const opening = indexedDB.open(`skillkeeper/${game.world.id}/${game.user.id}`);
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE, { keyPath: ["id", "revision"] });
    database = result(opening);
  }
  return (await database).transaction(STORE, "readwrite").objectStore(STORE);
}

/** @type {Message[]} */
const unwritten = [];

/** @param {Message[]} messages */
export async function keep(messages) {
  // Clearing the chat deletes its messages one by one, and they should reach the disk in one write.
  const first = !unwritten.length;
  for (const message of messages) unwritten.push(message);
  if (!first) return;
  const rolls = await store();
  for (const message of unwritten.splice(0)) {
    // The copy that a GM saw being rolled says more than one found in the log, and is never written over by it.
    const request = message.attended ? rolls.put(message) : rolls.add(message);
    request.onerror = (event) => request.error?.name === "ConstraintError" && event.preventDefault();
  }
  await new Promise((resolve, reject) => {
    rolls.transaction.oncomplete = resolve;
    rolls.transaction.onabort = () => reject(rolls.transaction.error);
  });
}

/** @param {Message[]} messages */
export async function discard(messages) {
  const rolls = await store();
  for (const { id, revision } of messages) rolls.delete([id, revision]);
}

/** @returns {Promise<Message[]>} */
export async function kept() {
  return result((await store()).getAll());
}
