/** Nothing shows a result before its dice have landed. Without Dice So Nice, all of this returns at once. */

import { atMost } from "./turns.mjs";

const MOST_DICE = 24;
const SECONDS_TO_LAND = 8;

/** @type {Promise<unknown>} */
let inTheAir = Promise.resolve();

/** @returns {any} */
function dice3d() {
  return /** @type {any} */ (game).dice3d;
}

/** @param {ChatMessage} message */
export function watchDice(message) {
  if (!dice3d()) return;
  const landed = landing(async () => {
    // Dice So Nice marks the message in a hook of its own, which may run after this one.
    await Promise.resolve();
    // Asked about a message that they do not animate, its older versions never answer.
    if (Reflect.get(message, "_dice3danimating")) await dice3d().waitFor3DAnimationByMessageID(message.id);
  });
  inTheAir = Promise.all([inTheAir, landed]).then(() => {});
}

export function diceToLand() {
  return inTheAir;
}

/**
 * Shows everyone a step's dice, or the first of them where there are hundreds.
 * @param {[sides: number, face: number][]} dice
 */
export async function throwDice(dice) {
  if (!dice3d() || !dice.length) return;
  const thrown = dice.flatMap(([sides, face]) => {
    if (sides !== 100) return [die(sides, face, face)];
    // A d100 is thrown as a die of tens and a die of units.
    const tens = Math.floor(face / 10) % 10;
    return [die(100, tens, tens * 10), die(10, face % 10, face % 10)];
  });
  await landing(() => dice3d().show({ throws: [{ dice: thrown.slice(0, MOST_DICE) }] }, game.user, true));
}

/**
 * An animation that fails, or never ends, must not keep a step from the sheets.
 * @param {() => unknown} animate
 */
async function landing(animate) {
  try {
    await atMost(animate(), SECONDS_TO_LAND);
  } catch (error) {
    console.warn(error);
  }
}

/**
 * @param {number} sides
 * @param {number} result
 * @param {number} resultLabel
 */
function die(sides, result, resultLabel) {
  return { type: `d${sides}`, result, resultLabel, vectors: [], options: {} };
}
