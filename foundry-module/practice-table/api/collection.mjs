/** @typedef {(entry: any) => any} Visitor */

/** Like Foundry's, a map that iterates over its values. */
export class Collection {
  /** @type {Map<string, any>} */
  #entries = new Map();

  [Symbol.iterator]() {
    return this.#entries.values();
  }

  get size() {
    return this.#entries.size;
  }

  get contents() {
    return [...this];
  }

  /** @type {(id: string) => any} */
  get = (id) => this.#entries.get(id);
  /** @type {(id: string) => boolean} */
  has = (id) => this.#entries.has(id);
  /** @type {(id: string, entry: unknown) => void} */
  set = (id, entry) => void this.#entries.set(id, entry);
  /** @type {(id: string) => boolean} */
  delete = (id) => this.#entries.delete(id);
  /** @type {(name: string) => any} */
  getName = (name) => this.find((entry) => entry.name === name);
  /** @type {(test: Visitor) => any} */
  find = (test) => this.contents.find(test);
  /** @type {(test: Visitor) => any[]} */
  filter = (test) => this.contents.filter(test);
  /** @type {(test: Visitor) => boolean} */
  some = (test) => this.contents.some(test);
  /** @type {(change: Visitor) => any[]} */
  map = (change) => this.contents.map(change);
  /** @type {(visit: Visitor) => void} */
  forEach = (visit) => this.contents.forEach(visit);
}

/**
 * @param {string} type
 * @param {import("./document.mjs").Document | null} parent
 * @returns {Collection}
 */
export const collectionOf = (type, parent) => (parent ? parent.embedded[type] : game.collections.get(type));
