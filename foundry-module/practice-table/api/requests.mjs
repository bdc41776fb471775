// What a client checks before it asks the server to create, update or delete documents.

import { EMBEDDED_FIELDS } from "../world/operations.mjs";
import { collectionOf } from "./collection.mjs";
import { faults } from "./faults.mjs";
import { Hooks } from "./hooks.mjs";
import { asJson, diffObject, expandObject } from "./utils.mjs";

/** @import {Document} from "./document.mjs" */

const NEVER = new Promise(() => {});

/**
 * @param {Document} target
 * @param {Source} changes
 */
export function withinSchema(target, changes) {
  const entries = Object.entries(expandObject(asJson(changes)));
  const embedded = entries.find(([key]) => Object.values(EMBEDDED_FIELDS).includes(key));
  if (embedded) throw new Error(`Change ${embedded[0]} through the embedded documents, not through their parent.`);
  return Object.fromEntries(entries.filter(([key]) => key.replace(/^==/, "") in target._source));
}

/** @type {(kind: typeof Document, list: Source[], parent: Document | null, options: Source) => Promise<any[]>} */
export async function requestCreate(kind, list, parent, options) {
  const writes = list.flatMap((data) => {
    const target = new kind(parent).reset(kind.toStored(options.keepId ? data : { ...data, _id: undefined }));
    if (!/^[a-zA-Z0-9]{16}$/.test(target.id)) throw new Error(`“${target.id}” is not an id of 16 letters and digits.`);
    const allowed = Hooks.call(`preCreate${kind.documentName}`, target, data, options, game.userId);
    return allowed ? { target, entry: target._source } : [];
  });
  await submit("create", writes, options);
  return writes.map(({ target }) => collectionOf(kind.documentName, parent).get(target.id));
}

/** @type {(type: string, list: Source[], parent: Document | null, options: Source) => Promise<any[]>} */
export async function requestUpdate(type, list, parent, options) {
  const writes = list.flatMap(({ _id, ...changes }) => {
    const target = find(type, parent, _id);
    const wanted = withinSchema(target, changes);
    if (!Hooks.call(`preUpdate${type}`, target, wanted, options, game.userId)) return [];
    const diff = options.recursive === false ? wanted : diffObject(target._source, wanted);
    return Object.keys(diff).length ? { target, entry: { ...diff, _id } } : [];
  });
  const fault = writes.length && ["Actor", "Item", "User"].includes(type) && faults.next();
  if (fault === "drop") return [];
  if (fault === "hang") await NEVER;
  await submit("update", writes, options);
  if (fault === "hangAnswer") await NEVER;
  return writes.map(({ target }) => target);
}

/** @type {(type: string, ids: string[], parent: Document | null, options: Source) => Promise<any[]>} */
export async function requestDelete(type, ids, parent, options) {
  const writes = ids.flatMap((_id) => {
    const target = find(type, parent, _id);
    return Hooks.call(`preDelete${type}`, target, options, game.userId) ? { target, entry: { _id } } : [];
  });
  await submit("delete", writes, options);
  return writes.map(({ target }) => target);
}

/** @type {(type: string, parent: Document | null, id: string) => Document} */
function find(type, parent, id) {
  const found = collectionOf(type, parent).get(id);
  if (!found) throw new Error(`There is no ${type} with the id ${id}.`);
  return found;
}

/**
 * @param {import("../world/operations.mjs").Operation["action"]} action
 * @param {{target: Document, entry: Source}[]} writes All of one type, under one parent.
 * @param {Source} options
 */
async function submit(action, writes, options) {
  if (!writes.length) return;
  const { documentName: type, parent } = writes[0].target;
  if (!game.ready) throw new Error(`Wait for the ready hook before you ${action} a ${type}.`);
  const needsGm = type === "Actor" && action !== "update";
  if (needsGm ? !game.user.isGM : !writes.every(({ target }) => target.isOwner))
    throw new Error(`${game.user.name} may not ${action} this ${type}.`);
  const parents = [];
  for (let above = parent; above; above = above.parent) parents.unshift({ type: above.documentName, id: above.id });
  const entries = writes.map(({ entry }) => entry);
  const roots = parent ? { type: parents[0].type, ids: [parents[0].id] } : { type, ids: entries.map(({ _id }) => _id) };
  await CONFIG.practiceStore.submit(asJson({ action, type, entries, roots, parents, options, userId: game.userId }));
}
