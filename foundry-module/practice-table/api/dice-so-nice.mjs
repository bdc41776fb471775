/** Dice So Nice, without the pictures. Its dice stay in the air until a test lands them. */

import { Hooks } from "./hooks.mjs";

/** @type {(() => void)[]} */
const inTheAir = [];

export function landDice() {
  for (const land of inTheAir.splice(0)) land();
}

/**
 * Its hook comes after the module's, which is the harder order.
 * @param {"older" | "newest"} version An older one waits for ever for a message that is not being animated.
 */
export function installDiceSoNice(version) {
  Hooks.on("createChatMessage", (message) => {
    if (!message.isContentVisible || !message.rolls.some((/** @type {Source} */ roll) => roll.dice?.length)) return;
    message._dice3danimating = true;
    inTheAir.push(() => {
      delete message._dice3danimating;
      Hooks.callAll("diceSoNiceRollComplete", message.id);
    });
  });
  game.dice3d = {
    /** @type {Source[]} What `show` was given. */
    shown: [],
    /** @param {Source} data */
    show(data) {
      game.dice3d.shown.push(data);
      return new Promise((resolve) => inTheAir.push(() => resolve(true)));
    },
    /** @param {string} id */
    async waitFor3DAnimationByMessageID(id) {
      if (version === "newest" && !game.messages.get(id)?._dice3danimating) return true;
      return new Promise((resolve) => Hooks.on("diceSoNiceRollComplete", (landed) => landed === id && resolve(true)));
    },
  };
}
