/**
 * Cuts Foundry's documents down to what the adapter's filter asks for. Only stored values are read, never ones that
 * effects have changed.
 */

/** @import {Actor as ActorEnvelope, Filter, Message} from "../protocol.js" */

import { summaryText } from "../summary.mjs";

const ALWAYS = ["_id", "name", "type"];
const OUTLINE_DEPTH = 9;

/**
 * @param {object} source
 * @param {string[]} paths
 * @param {Record<string, unknown>} picked What to add them to.
 * @returns {Record<string, unknown>}
 */
function pick(source, paths, picked = {}) {
  if (paths.includes("")) return { ...source };
  for (const path of paths) {
    const value = foundry.utils.getProperty(source, path);
    if (value !== undefined && value !== null) foundry.utils.setProperty(picked, path, value);
  }
  return picked;
}

/**
 * A value's layout, with none of its text.
 * @param {unknown} value
 * @param {number} depth
 * @returns {unknown}
 */
function outline(value, depth) {
  if (typeof value === "string") return "";
  if (typeof value !== "object" || value === null) return value ?? null;
  if (Array.isArray(value)) return value.slice(0, depth ? 1 : 0).map((entry) => outline(entry, depth - 1));
  const entries = depth ? Object.entries(value) : [];
  return Object.fromEntries(entries.map(([key, entry]) => [key, outline(entry, depth - 1)]));
}

/**
 * @param {object} source
 * @param {Filter} filter
 */
function messageData(source, filter) {
  // Until its first connection after an upgrade, a world holds a filter that lacks the newer fields.
  const outlines = outline(pick(source, filter.outline_paths ?? []), OUTLINE_DEPTH);
  return pick(source, filter.message_paths, /** @type {Record<string, unknown>} */ (outlines));
}

/**
 * @param {Actor} actor
 * @param {Filter} filter
 * @returns {ActorEnvelope}
 */
export function trimActor(actor, filter) {
  const source = actor._source;
  const items = source.items.flatMap((item) => {
    const paths = filter.item_paths[item.type] ?? filter.item_paths["*"];
    return paths ? [pick(item, [...ALWAYS, ...paths])] : [];
  });
  return {
    uuid: actor.uuid,
    name: actor.name,
    player_owned: actor.hasPlayerOwner,
    linked: source.prototypeToken?.actorLink !== false,
    copy_of: source._stats.duplicateSource ?? /^\{"actor":"([^"]+)"/.exec(summaryText(actor))?.[1],
    data: { ...pick(source, [...ALWAYS, ...filter.actor_paths]), items },
  };
}

/**
 * The actor that a message may be a roll of. An unlinked token's rolls go to the actor that it was made from.
 * @param {ChatMessage} message
 * @param {Filter} filter
 * @returns {Actor | undefined}
 */
export function rollerOf(message, filter) {
  const at = (/** @type {string} */ path) => foundry.utils.getProperty(message._source, path);
  const marked = filter.roll_markers.map(at).some((value) => (Array.isArray(value) ? value.length : value));
  return marked ? game.actors.get(`${filter.speaker_paths.map(at).find(Boolean)}`) : undefined;
}

/**
 * @param {ChatMessage} message
 * @returns {[id: string, revision: number, rolledAt: number]}
 */
export function listing(message) {
  const { _id, _stats, timestamp } = message._source;
  const rolledAt = _stats.createdTime ?? timestamp ?? 0;
  return [`${_id}`, _stats.modifiedTime ?? rolledAt, rolledAt];
}

/**
 * @param {ChatMessage} message
 * @param {Actor} actor
 * @param {Filter} filter
 * @param {boolean} attended
 * @returns {Message}
 */
export function trimMessage(message, actor, filter, attended) {
  const [id, revision, rolled_at] = listing(message);
  const { author, _source: source } = message;
  return {
    id,
    revision,
    rolled_at,
    actor: actor.uuid,
    by: author?.name ?? "?",
    // Anyone can name any speaker; only the author is checked by Foundry.
    owned: !!author && actor.testUserPermission(author, "OWNER"),
    secret: source.blind || source.whisper.length > 0,
    attended: attended || !!author?.isGM,
    data: messageData(source, filter),
  };
}
