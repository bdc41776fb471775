// Plays the part of Foundry's server. IndexedDB puts the writes of all tabs in one order, and each tab follows the log.

import { perform } from "./operations.mjs";

/** @typedef {Record<string, Source[]>} Documents Stored data, by document name. */
/** @typedef {{documents: Documents, operation?: import("./operations.mjs").Operation, restored?: boolean}} Change */

const LOG_LENGTH = 2000;

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function answer(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/**
 * @param {IDBObjectStore} table
 * @param {string} type
 * @param {string} id
 */
const findRow = (table, type, id) => answer(table.index("key").get([type, id]));

/** @param {IDBObjectStore} table */
async function readAll(table) {
  /** @type {Documents} */
  const documents = {};
  for (const { type, source } of await answer(table.getAll())) (documents[type] ??= []).push(source);
  return documents;
}

/**
 * @param {IDBObjectStore} table
 * @param {Documents} documents
 */
function writeAll(table, documents) {
  const writes = Object.entries(documents).flatMap(([type, sources]) =>
    sources.map(async (source) => table.put({ ...(await findRow(table, type, source._id)), type, source })),
  );
  return Promise.all(writes);
}

export class Store {
  #database;
  #channel;
  #seen = 0;
  #syncing = Promise.resolve();
  /** @type {((change: Change) => void) | undefined} */
  #receive;

  /** @param {IDBDatabase} database */
  constructor(database) {
    this.#database = database;
    this.#channel = new BroadcastChannel(`${database.name}/log`);
    this.#channel.onmessage = () => this.sync();
    // A tab of a newer run is deleting this world.
    database.onversionchange = () => location.reload();
  }

  /** @param {string} name */
  static async open(name) {
    const request = indexedDB.open(name);
    request.onupgradeneeded = () => {
      const table = request.result.createObjectStore("documents", { keyPath: "order", autoIncrement: true });
      table.createIndex("key", ["type", "source._id"], { unique: true });
      request.result.createObjectStore("log", { keyPath: "number", autoIncrement: true });
    };
    return new Store(await answer(request));
  }

  /**
   * @param {() => Documents} newWorld Called if no tab has opened this world before.
   * @returns {Promise<Change>}
   */
  load(newWorld) {
    return this.#transact(async (table, log) => {
      if (!(await answer(table.count()))) await writeAll(table, newWorld());
      this.#seen = Number((await answer(log.openKeyCursor(null, "prev")))?.key ?? 0);
      return { documents: await readAll(table) };
    });
  }

  /** @param {(change: Change) => void} receive Gets every change since `load`, this tab's own included, in order. */
  follow(receive) {
    this.#receive = receive;
    this.sync();
  }

  /** Resolves once this tab has received all that any tab has written. */
  sync() {
    const catchUp = async () => {
      if (!this.#receive) return;
      const log = this.#database.transaction("log").objectStore("log");
      for (const change of await answer(log.getAll(IDBKeyRange.lowerBound(this.#seen, true)))) {
        if (change.restored || change.number !== this.#seen + 1) return location.reload();
        this.#seen = change.number;
        this.#receive(change);
      }
    };
    this.#syncing = this.#syncing.then(catchUp).catch(reportError);
    return this.#syncing;
  }

  /** @param {import("./operations.mjs").Operation} operation */
  submit(operation) {
    const { type, ids } = operation.roots;
    return this.#change(async (table) => {
      const rows = (await Promise.all(ids.map((id) => findRow(table, type, id)))).filter(Boolean);
      const sources = perform(
        operation,
        rows.map((row) => row.source),
      );
      for (const row of rows) if (!sources.includes(row.source)) table.delete(row.order);
      await writeAll(table, { [type]: sources });
      return { documents: { [type]: sources }, operation };
    });
  }

  /** @param {Documents} documents Stored as they are, with no hooks, as if they had arrived while nobody was there. */
  put(documents) {
    return this.#change(async (table) => {
      await writeAll(table, documents);
      return { documents };
    });
  }

  snapshot() {
    return this.#transact(readAll);
  }

  /** @param {Documents} snapshot Replaces the world. Every tab then reloads. */
  async restore(snapshot) {
    await this.#transact(async (table, log) => {
      table.clear();
      await writeAll(table, snapshot);
      log.add({ restored: true });
    });
    this.#channel.postMessage(null);
    setTimeout(() => this.sync());
  }

  /** @param {(table: IDBObjectStore) => Promise<Change>} write */
  async #change(write) {
    await this.#transact(async (table, log) => {
      const number = Number(await answer(log.add(await write(table))));
      log.delete(number - LOG_LENGTH);
    });
    this.#channel.postMessage(null);
    await this.sync();
  }

  /**
   * @template T
   * @param {(table: IDBObjectStore, log: IDBObjectStore) => Promise<T>} work
   * @returns {Promise<T>}
   */
  async #transact(work) {
    const transaction = this.#database.transaction(["documents", "log"], "readwrite", { durability: "relaxed" });
    const committed = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    const working = work(transaction.objectStore("documents"), transaction.objectStore("log"));
    return (await Promise.all([working, committed]))[0];
  }
}
