// What every way of rolling needs of the chat.

import { el } from "../../../src/dom.mjs";

/** @param {string} text */
export const asMarkup = (text) => el("div", {}, text).innerHTML;

/** The visibility that this user has chosen, as an option for `ChatMessage.create`. */
export function chosenVisibility() {
  const key = game.release.generation === 13 ? "rollMode" : "messageMode";
  return { [key]: game.settings.get("core", key) };
}
