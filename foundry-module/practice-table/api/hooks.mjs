/** @typedef {(...args: any[]) => unknown} Handler */

/** @type {{id: number, name: string, handler: Handler, once: boolean}[]} */
let registered = [];
let lastId = 0;

/**
 * A handler that throws is reported, and the rest still run. None is awaited.
 * @param {string} name
 * @param {unknown[]} args
 * @param {boolean} cancellable
 */
function run(name, args, cancellable) {
  for (const { id, handler, once } of registered.filter((entry) => entry.name === name)) {
    if (once) Hooks.off(name, id);
    try {
      if (handler(...args) === false && cancellable) return false;
    } catch (error) {
      reportError(error);
    }
  }
  return true;
}

export const Hooks = {
  /** @type {(name: string, handler: Handler, options?: {once?: boolean}) => number} */
  on(name, handler, { once = false } = {}) {
    if (typeof handler !== "function") throw new TypeError(`The handler for the hook ${name} is not a function.`);
    registered.push({ id: ++lastId, name, handler, once });
    return lastId;
  },
  /** @type {(name: string, handler: Handler) => number} */
  once: (name, handler) => Hooks.on(name, handler, { once: true }),
  /** @type {(name: string, which: number | Handler) => void} */
  off(name, which) {
    registered = registered.filter((entry) => entry.name !== name || (entry.id !== which && entry.handler !== which));
  },
  /** @type {(name: string, ...args: unknown[]) => boolean} */
  call: (name, ...args) => run(name, args, true),
  /** @type {(name: string, ...args: unknown[]) => boolean} */
  callAll: (name, ...args) => run(name, args, false),
};
