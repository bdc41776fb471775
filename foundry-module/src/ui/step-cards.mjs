/** The chat card of a step, drawn from the data in its flags, in each reader's language. */

import { MODULE_ID } from "../constants.mjs";
import { el } from "../dom.mjs";
import { show, t } from "../text.mjs";
import { drawBlocks } from "./blocks.mjs";
import { releaseKeyboardAfterClicks } from "./keyboard.mjs";

/**
 * @param {ChatMessage} message
 * @returns {{kind: string, title: unknown, blocks: import("./blocks.mjs").Block[]} | null}
 */
export function stepCardOf(message) {
  const card = message.flags[MODULE_ID]?.card;
  // Anyone can put flags on a message of their own.
  return card && message.author?.isGM ? JSON.parse(card) : null;
}

/**
 * @param {ChatMessage} message
 * @param {HTMLElement} element
 */
export function drawStepCard(message, element) {
  const card = stepCardOf(message);
  if (!card) return;
  const undone = message.flags[MODULE_ID]?.undone;
  const badge = undone && el("span", { class: "sk-badge sk-warning" }, t("card.undone"));
  const heading = el("div", { class: "sk-heading" }, el("h2", {}, show(card.title)), badge);
  const classes = `skillkeeper skillkeeper-card sk-stack${undone ? " sk-undone" : ""}`;
  const drawn = el("div", { class: classes }, heading, ...drawBlocks(card.blocks, { folds: new Map() }));
  element.querySelector(".message-content")?.replaceChildren(releaseKeyboardAfterClicks(drawn));
}
