import { applyChanges } from "../api/utils.mjs";

/**
 * @typedef {object} Operation
 * @property {"create" | "update" | "delete"} action
 * @property {string} type The name of the documents that it acts on.
 * @property {Source[]} entries New data, changes, or just an `_id`.
 * @property {{type: string, ids: string[]}} roots The top-level documents that it touches.
 * @property {{type: string, id: string}[]} parents For embedded documents, from the top down.
 * @property {Source} options
 * @property {string} userId
 */

/** @type {Record<string, string>} The field in which a parent keeps each kind of embedded document. */
export const EMBEDDED_FIELDS = { Item: "items", ActiveEffect: "effects" };

/**
 * @param {Source[]} sources
 * @param {string} type
 * @param {string} id
 */
function existing(sources, type, id) {
  const source = sources.find(({ _id }) => _id === id);
  if (!source) throw new Error(`There is no ${type} with the id ${id}.`);
  return source;
}

/**
 * Carries out an operation on the stored documents that it touches.
 * @param {Operation} operation
 * @param {Source[]} roots
 * @returns {Source[]} Those that now exist.
 */
export function perform({ action, type, entries, parents, options, userId }, roots) {
  let siblings = roots;
  parents.forEach((parent, depth) => {
    siblings = existing(siblings, parent.type, parent.id)[EMBEDDED_FIELDS[parents[depth + 1]?.type ?? type]];
  });
  // The server has a clock of its own, which a test that sets a tab's `Date` wrong must not reach.
  const now = Math.round(performance.timeOrigin + performance.now());
  for (const entry of entries) {
    if (action === "create") {
      if (siblings.some(({ _id }) => _id === entry._id)) throw new Error(`The ${type} id ${entry._id} is taken.`);
      siblings.push({
        ...entry,
        _stats: { ...entry._stats, createdTime: now, modifiedTime: now, lastModifiedBy: userId },
      });
    } else if (action === "update") {
      const source = applyChanges(existing(siblings, type, entry._id), entry, options.recursive);
      const modifiedTime = Math.max(now, (source._stats?.modifiedTime ?? 0) + 1);
      source._stats = { ...source._stats, modifiedTime, lastModifiedBy: userId };
    } else {
      siblings.splice(siblings.indexOf(existing(siblings, type, entry._id)), 1);
    }
  }
  return roots;
}
