import { collectionOf } from "./collection.mjs";
import { adopt } from "./document.mjs";
import { Hooks } from "./hooks.mjs";

/** Tells the table's own interface of each change, as a CustomEvent named after the top-level document. */
const worldEvents = new EventTarget();

/**
 * Applies a change to this tab's documents and calls the hooks for it.
 * @param {import("../world/store.mjs").Change} change
 */
export function receive({ documents, operation }) {
  const parent = operation?.parents.reduce(
    (/** @type {any} */ above, { type, id }) => collectionOf(type, above).get(id),
    null,
  );
  const targets = () => operation?.entries.map(({ _id }) => collectionOf(operation.type, parent).get(_id)) ?? [];
  const before = targets();
  for (const [type, sources] of Object.entries(documents)) for (const source of sources) adopt(type, source);
  if (operation?.action === "delete") for (const { id } of before) collectionOf(operation.type, parent).delete(id);

  if (operation) {
    const { action, type, entries, options, userId } = operation;
    (action === "delete" ? before : targets()).forEach((target, index) => {
      const changes = action === "update" ? [{ ...entries[index], _stats: target._source._stats }] : [];
      if (action === "update" && options.render !== false) for (const id in target.apps) target.apps[id].render();
      Hooks.callAll(`${action}${type}`, target, ...changes, options, userId);
    });
  }
  if (operation?.options.render === false) return;
  for (const [type, sources] of Object.entries(documents)) {
    const ids = operation?.roots.ids ?? sources.map(({ _id }) => _id);
    worldEvents.dispatchEvent(new CustomEvent(type, { detail: ids }));
  }
}

/**
 * @param {string} type
 * @param {(ids: string[]) => void} redraw
 */
export function onChange(type, redraw) {
  worldEvents.addEventListener(type, (event) => redraw(/** @type {CustomEvent} */ (event).detail));
}
