/** Under each roll in chat: what it earned or why not, and for the GM the rulings that take one click. */

/** @import {Block} from "./blocks.mjs" */

import { moment } from "../clock.mjs";
import { el, findAll } from "../dom.mjs";
import { report, reportUnlessAway } from "../errors.mjs";
import { currentFilter, isOnItsWay } from "../link/forward.mjs";
import { link } from "../link/link.mjs";
import { rollerOf } from "../link/trim.mjs";
import { gmReader, request } from "../pages.mjs";
import { summaryOf } from "../summary.mjs";
import { t } from "../text.mjs";
import { oneAtATime } from "../turns.mjs";
import { drawBlocks } from "./blocks.mjs";
import { menuEntry } from "./chat-menu.mjs";
import { followingChat } from "./chat-scroll.mjs";
import { keepingFocus, releaseKeyboardAfterClicks } from "./keyboard.mjs";
import { patchChildren } from "./patch.mjs";
import { openPage } from "./window.mjs";

const MOST_ROLLS = 200;
/** @type {Set<HTMLElement>} Those that wait to be filled, and may not be in the page yet. */
const stale = new Set();

/** @param {ChatMessage} message */
function roller(message) {
  const filter = currentFilter();
  return filter ? rollerOf(message, filter) : undefined;
}

/**
 * @param {ChatMessage} message
 * @param {HTMLElement} element
 */
export function addStrip(message, element) {
  if (!roller(message) || !message.isContentVisible) return;
  const strip = el("div", { class: "skillkeeper skillkeeper-strip", "data-roll": message.id });
  element.append(releaseKeyboardAfterClicks(strip));
  stale.add(strip);
  fillStrips().catch(reportUnlessAway);
}

/** @param {string[]} [messageIds] All, unless given. */
export function refreshStrips(messageIds) {
  for (const strip of findAll(".skillkeeper-strip")) if (messageIds?.includes(rollOf(strip)) ?? true) stale.add(strip);
  fillStrips().catch(reportUnlessAway);
}

/** @param {HTMLElement} strip */
function rollOf(strip) {
  return `${strip.dataset.roll}`;
}

/**
 * A roll has a strip in each place that shows it, such as the popped-out chat.
 * @param {HTMLElement[]} strips
 */
function newestRolls(strips) {
  const postedAt = (/** @type {string} */ id) => game.messages.get(id)?.timestamp ?? 0;
  return [...new Set(strips.map(rollOf))].sort((one, other) => postedAt(one) - postedAt(other)).slice(-MOST_ROLLS);
}

const fillStrips = oneAtATime(async () => {
  // One whose roll is still on its way stays, and is filled when the answer comes.
  const ready = [...stale].filter((strip) => !isOnItsWay(rollOf(strip)));
  for (const strip of ready) stale.delete(strip);
  const messages = newestRolls(ready);
  const strips = ready.filter((strip) => messages.includes(rollOf(strip)));
  const live = link.status === "open" && messages.length;
  const answers = live ? await link.call("strips", { messages, user: gmReader(), moment: moment() }) : null;
  followingChat(strips, () => {
    for (const strip of strips) drawStrip(strip, answers?.[rollOf(strip)] ?? publicVerdict(rollOf(strip)));
  });
});

/**
 * @param {HTMLElement} strip
 * @param {Block[]} blocks
 */
function drawStrip(strip, blocks) {
  const drawn = drawBlocks(blocks, {
    folds: new Map(),
    press: ({ name }) => void rule(rollOf(strip), name),
    follow: ({ page, params }) => void openPage(page, params),
  });
  keepingFocus(strip, () => patchChildren(strip, drawn), "button");
}

/**
 * @param {string} id
 * @returns {Block[]}
 */
function publicVerdict(id) {
  const message = game.messages.get(id);
  const actor = message && roller(message);
  const verdict = actor && summaryOf(actor)?.verdicts?.[id];
  return verdict ? [{ kind: "line", text: verdict[1], tone: verdict[0] ? "good" : "muted" }] : [];
}

/**
 * @param {string} message
 * @param {string} press
 */
function rule(message, press) {
  return request({ page: "card", params: { message }, press }).catch(report);
}

export function rulingMenu() {
  const visible = (/** @type {ChatMessage} */ message) => link.status === "open" && !!roller(message);
  return [
    menuEntry({
      label: t("menu.rule"),
      icon: "fa-solid fa-gavel",
      visible,
      run: (message) => openPage("use", { message: `${message.id}` }),
    }),
    menuEntry({ label: t("menu.void"), icon: "fa-solid fa-ban", visible, run: ({ id }) => rule(`${id}`, "void") }),
  ];
}
