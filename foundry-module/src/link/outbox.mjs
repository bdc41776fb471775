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

/** @param {Message} message */
export async function keep(message) {
  await result((await store()).put(message));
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
