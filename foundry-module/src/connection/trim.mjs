/**
 * Cuts Foundry's documents down to what the adapter's filter asks for. Only stored values are read, never ones that
 * effects have changed.
 */

/** @import {Actor as ActorEnvelope, Filter, Message, Parts} from "../protocol.js" */

import { worldTime } from "../clock.mjs";
import { playersCopyText } from "../players-copy.mjs";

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
    copy_of: source._stats.duplicateSource ?? /^\{"actor":"([^"]+)"/.exec(playersCopyText(actor))?.[1],
    data: { ...pick(source, [...ALWAYS, ...filter.actor_paths]), items },
  };
}

/**
 * One actor's roll in a message: the whole of it, or one part of a card that several actors share.
 * @typedef {{id: string, actor: Actor, part?: {key: string, layout: Parts}}} RollId
 */

/**
 * The rolls that a message may hold, each with the id that the sidecar knows it by. An unlinked token's rolls go
 * to the actor that it was made from.
 * @param {ChatMessage} message
 * @param {Filter} filter
 * @returns {RollId[]}
 */
export function rollIdsOf(message, filter) {
  const at = (/** @type {string} */ path) => foundry.utils.getProperty(message._source, path);
  // Until its first connection after an upgrade, a world holds a filter that lacks the newer fields.
  const parts = (filter.parts ?? []).flatMap((layout) =>
    Object.keys(at(layout.path) ?? {}).flatMap((key) => {
      const actor = key.startsWith(layout.key_prefix) && actorWithId(at(`${layout.path}.${key}.${layout.actor_path}`));
      return actor ? [{ id: `${message.id}/${key}`, actor, part: { key, layout } }] : [];
    }),
  );
  if (parts.length) return parts;
  const marked = filter.roll_markers.map(at).some((value) => (Array.isArray(value) ? value.length : value));
  const actor = marked && actorWithId(filter.speaker_paths.map(at).find(Boolean));
  return actor ? [{ id: `${message.id}`, actor }] : [];
}

/** @param {unknown} id */
function actorWithId(id) {
  return typeof id === "string" ? game.actors.get(id) : undefined;
}

/**
 * @param {ChatMessage} message
 * @param {RollId} roll
 * @returns {[id: string, revision: number, rolledAt: number]}
 */
export function logEntry(message, { id }) {
  const { _stats, timestamp } = message._source;
  const rolledAt = _stats.createdTime ?? timestamp ?? 0;
  return [id, _stats.modifiedTime ?? rolledAt, rolledAt];
}

/**
 * @param {ChatMessage} message
 * @param {RollId} roll
 * @param {Filter} filter
 * @param {boolean} attended
 * @returns {Message}
 */
export function trimMessage(message, roll, filter, attended) {
  const [id, revision, rolled_at] = logEntry(message, roll);
  const { author, _source: source } = message;
  const { actor, part } = roll;
  const hiddenByCard = Object.entries(part ? part.layout.public_when : {}).some(
    ([path, value]) => foundry.utils.getProperty(source, path) !== value,
  );
  return {
    id,
    revision,
    rolled_at,
    actor: actor.uuid,
    by: author?.name ?? "?",
    // Anyone can name any speaker; only the author is checked by Foundry.
    owned: !!author && actor.testUserPermission(author, "OWNER"),
    secret: source.blind || source.whisper.length > 0 || hiddenByCard,
    world_time: worldTime(),
    attended: attended || !!author?.isGM,
    stand_in: !!author?.isGM && actor.hasPlayerOwner && !(attended && hasPlayerOnline(actor)),
    data: part
      ? pick(source, [...part.layout.card_paths, `${part.layout.path}.${part.key}`])
      : messageData(source, filter),
  };
}

/** @param {Actor} actor */
function hasPlayerOnline(actor) {
  return game.users.some((user) => user.active && !user.isGM && actor.testUserPermission(user, "OWNER"));
}

/**
 * @param {object} source
 * @param {Filter} filter
 */
function messageData(source, filter) {
  const outlines = outline(pick(source, filter.outline_paths ?? []), OUTLINE_DEPTH);
  return pick(source, filter.message_paths, /** @type {Record<string, unknown>} */ (outlines));
}
