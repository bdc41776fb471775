/** Writes the players' copies, whole or as patches, and knows which of them the world holds. */

/** @import {CopyPatch, WholeCopy} from "../protocol.js" */

import { MODULE_ID } from "../constants.mjs";
import { diceToLand } from "../dice-so-nice.mjs";
import { hasPatches, nextPatchKey, playersCopyText, storedPagesText, writeQuietly } from "../players-copy.mjs";
import { atMost, SECONDS_FOR_A_WRITE } from "../turns.mjs";
import { actorAt, lastRollNote } from "../world.mjs";
import { connection } from "./connection.mjs";

/** @type {Map<Actor, {version: number, text: string, nextKey: string}>} Each copy as it was last read back. */
const written = new Map();

/** A new connection numbers its copies afresh. */
export function forgetVersions() {
  written.clear();
}

/**
 * Nothing, if another tab or the actor's owner has changed the copy since.
 * @param {Actor} actor
 */
function heldVersion(actor) {
  const copy = written.get(actor);
  const ours = copy && actor.flags[MODULE_ID]?.writer === game.user.id;
  return ours && copy.text === playersCopyText(actor) && copy.nextKey === nextPatchKey(actor)
    ? copy.version
    : undefined;
}

/** @param {Actor} actor */
export function copyWasOverwritten(actor) {
  return written.has(actor) && !heldVersion(actor);
}

/** @returns {Record<string, number>} By actor. */
export function heldVersions() {
  const versions = [...written.keys()].map((actor) => [actor.uuid, heldVersion(actor)]);
  return Object.fromEntries(versions.filter(([, version]) => version));
}

/**
 * All the patches, and the note of the last roll, go in one write to this GM's user flags.
 * @param {Record<string, WholeCopy | CopyPatch>} copies By actor.
 * @param {string | null} [lastRoll]
 * @returns How many have been read back and how many have not, and when the Foundry server last wrote an actor.
 */
export async function writeCopies(copies, lastRoll = null) {
  await diceToLand();
  const wanted = Object.entries(connection.lease ? copies : {}).flatMap(([uuid, copy]) => {
    const actor = actorAt(uuid);
    return actor ? [{ actor, ...copy }] : [];
  });
  const wholes = wanted.filter((copy) => "text" in copy);
  const patches = wanted
    .filter((copy) => "patch" in copy)
    .filter(({ actor, follows }) => heldVersion(actor) === follows);

  const outdated = wholes.filter((copy) => !holdsWhole(copy));
  if (outdated.length) await atMost(Promise.all(outdated.map(writeWhole)), SECONDS_FOR_A_WRITE);
  const landed = wholes.filter(holdsWhole);

  const keys = patches.map(({ actor }) => `${written.get(actor)?.nextKey}`);
  const entries = [
    // Foundry 13 and 14 delete a key in different ways, and both store a null.
    ...(landed.length ? actorsWithSpentPatches().map((id) => [id, null]) : []),
    ...patches.map(({ actor, patch }, index) => [actor.id, { [keys[index]]: patch }]),
  ];
  const flags = { ...(entries.length && { patches: Object.fromEntries(entries) }), ...lastRollNote(lastRoll) };
  if (connection.lease && Object.keys(flags).length)
    await atMost(writeQuietly(game.user, flags).catch(console.warn), SECONDS_FOR_A_WRITE);

  const held = [...landed, ...patches.filter(({ actor }, index) => nextPatchKey(actor) !== keys[index])];
  for (const { actor, version } of held)
    written.set(actor, { version, text: playersCopyText(actor), nextKey: nextPatchKey(actor) });
  const serverTime = outdated.find(holdsWhole)?.actor._stats.modifiedTime;
  return { landed: held.length, failed: wanted.length - held.length, serverTime };
}

/** The ids under which this GM holds patches only for an earlier edition, or for an actor that has been deleted. */
function actorsWithSpentPatches() {
  const own = Object.entries(game.user.flags[MODULE_ID]?.patches ?? {});
  return own.flatMap(([id, patches]) => {
    const actor = game.actors.get(id);
    return patches && !(actor && hasPatches(actor)) ? [id] : [];
  });
}

/** @param {WholeCopy & {actor: Actor}} copy */
function holdsWhole({ actor, text, pages }) {
  const unpatched = actor.flags[MODULE_ID]?.writer === game.user.id && !hasPatches(actor);
  return unpatched && playersCopyText(actor) === text && storedPagesText(actor) === pages;
}

/**
 * Its new edition leaves every earlier patch behind, whichever GM's flags hold it.
 * @param {WholeCopy & {actor: Actor}} copy
 */
function writeWhole({ actor, text, pages }) {
  const flags = { summary: text, pages, edition: foundry.utils.randomID(8), writer: game.user.id };
  return writeQuietly(actor, flags).catch(console.warn);
}
