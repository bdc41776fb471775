/** Under each roll in chat: what it earned or why not, and for the GM the rulings that take one click. */

/** @import {Block} from "./blocks.mjs" */

import { moment } from "../clock.mjs";
import { el, findAll } from "../dom.mjs";
import { report, reportUnlessAway } from "../errors.mjs";
import { currentFilter, isOnItsWay } from "../link/forward.mjs";
import { link } from "../link/link.mjs";
import { rollIdsOf } from "../link/trim.mjs";
import { gmReader, request } from "../pages.mjs";
import { summaryOf } from "../summary.mjs";
import { t } from "../text.mjs";
import { oneAtATime } from "../turns.mjs";
import { actorAt } from "../world.mjs";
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
function rollsIn(message) {
  const filter = currentFilter();
  return filter ? rollIdsOf(message, filter) : [];
}

/**
 * @param {ChatMessage} message
 * @param {HTMLElement} element
 */
export function addStrip(message, element) {
  const rolls = message.isContentVisible ? rollsIn(message) : [];
  for (const { id, actor, part } of rolls) {
    const strip = el("div", {
      class: "skillkeeper skillkeeper-strip",
      "data-roll": id,
      "data-actor": actor.uuid,
      "data-shared": !!part,
      "data-posted": message.timestamp,
    });
    element.append(releaseKeyboardAfterClicks(strip));
    stale.add(strip);
  }
  if (rolls.length) fillStrips().catch(reportUnlessAway);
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
  const oldestFirst = strips.toSorted((one, other) => Number(one.dataset.posted) - Number(other.dataset.posted));
  return [...new Set(oldestFirst.map(rollOf))].slice(-MOST_ROLLS);
}

const fillStrips = oneAtATime(async () => {
  // One whose roll is still on its way stays, and is filled when the answer comes.
  const ready = [...stale].filter((strip) => !isOnItsWay(rollOf(strip)));
  for (const strip of ready) stale.delete(strip);
  const messages = newestRolls(ready);
  const live = link.status === "open" && messages.length;
  const answers = live ? await link.call("strips", { messages, user: gmReader(), moment: moment() }) : null;
  // A reroll changes the verdict under the earlier cards of its use too, and the answer has those as well.
  const others = Object.keys(answers ?? {}).filter((id) => !messages.includes(id));
  const related = others.length ? findAll(".skillkeeper-strip").filter((strip) => others.includes(rollOf(strip))) : [];
  const strips = [...ready.filter((strip) => messages.includes(rollOf(strip))), ...related];
  followingChat(strips, () => {
    for (const strip of strips) drawStrip(strip, answers?.[rollOf(strip)] ?? publicVerdict(strip));
  });
});

/**
 * @param {HTMLElement} strip
 * @param {Block[]} blocks
 */
function drawStrip(strip, blocks) {
  const name = "shared" in strip.dataset && blocks.length ? actorAt(strip.dataset.actor)?.name : "";
  const drawn = drawBlocks([{ kind: "line", text: name ?? "", tone: "strong" }, ...blocks], {
    folds: new Map(),
    press: ({ name }) => void rule(rollOf(strip), name),
    follow: ({ page, params }) => void openPage(page, params),
  });
  keepingFocus(strip, () => patchChildren(strip, drawn), "button");
}

/**
 * @param {HTMLElement} strip
 * @returns {Block[]}
 */
function publicVerdict(strip) {
  const actor = actorAt(strip.dataset.actor);
  const verdict = actor && summaryOf(actor)?.verdicts?.[rollOf(strip)];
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
  const visible = (/** @type {ChatMessage} */ message) =>
    link.status === "open" && rollsIn(message)[0]?.id === message.id;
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
