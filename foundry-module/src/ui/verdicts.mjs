/** Under each roll in chat: what it earned or why not, and for the GM the rulings that take one click. */

/** @import {Block} from "./blocks.mjs" */

import { el, findAll } from "../dom.mjs";
import { report, reportUnlessAway } from "../errors.mjs";
import { currentFilter, isOnItsWay } from "../connection/forward.mjs";
import { connection } from "../connection/connection.mjs";
import { rollIdsOf } from "../connection/trim.mjs";
import { sendCommand } from "../requests.mjs";
import { playersCopyOf, storedPagesOf } from "../players-copy.mjs";
import { t } from "../text.mjs";
import { oneAtATime } from "../turns.mjs";
import { actorAt } from "../world.mjs";
import { drawBlocks } from "./blocks.mjs";
import { menuEntry } from "./chat-menu.mjs";
import { followingChat } from "./chat-scroll.mjs";
import { keepingFocus, releaseKeyboardAfterClicks } from "./keyboard.mjs";
import { redraw } from "./redraw.mjs";
import { openPage } from "./window.mjs";

const MOST_ROLLS = 200;
/** @type {Set<HTMLElement>} The boxes for verdicts that wait to be filled, and may not be in the page yet. */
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
export function addVerdicts(message, element) {
  const rolls = message.isContentVisible ? rollsIn(message) : [];
  for (const { id, actor, part } of rolls) {
    const box = el("div", {
      id: `skillkeeper-verdict-${foundry.utils.randomID()}`,
      class: "skillkeeper skillkeeper-verdict",
      "data-roll": id,
      "data-actor": actor.uuid,
      "data-shared": !!part,
      "data-posted": message.timestamp,
    });
    element.append(releaseKeyboardAfterClicks(box));
    stale.add(box);
  }
  if (rolls.length) fillVerdicts().catch(reportUnlessAway);
}

/** @param {string[]} [messageIds] All, unless given. */
export function refreshVerdicts(messageIds) {
  for (const box of findAll(".skillkeeper-verdict")) if (messageIds?.includes(rollOf(box)) ?? true) stale.add(box);
  fillVerdicts().catch(reportUnlessAway);
}

/** @param {HTMLElement} box */
function rollOf(box) {
  return `${box.dataset.roll}`;
}

/**
 * A roll has a box in each place that shows it, such as the popped-out chat.
 * @param {HTMLElement[]} boxes
 */
function newestRolls(boxes) {
  const oldestFirst = boxes.toSorted((one, other) => Number(one.dataset.posted) - Number(other.dataset.posted));
  return [...new Set(oldestFirst.map(rollOf))].slice(-MOST_ROLLS);
}

const fillVerdicts = oneAtATime(async () => {
  // One whose roll is still on its way stays, and is filled when the answer comes.
  const ready = [...stale].filter((box) => !isOnItsWay(rollOf(box)));
  for (const box of ready) stale.delete(box);
  const messages = newestRolls(ready);
  const live = connection.status === "open" && messages.length;
  const answers = live ? await connection.call("roll_verdicts", { messages }) : null;
  // A reroll changes the verdict under the earlier cards of its use too, and the answer has those as well.
  const others = Object.keys(answers ?? {}).filter((id) => !messages.includes(id));
  const related = others.length ? findAll(".skillkeeper-verdict").filter((box) => others.includes(rollOf(box))) : [];
  const boxes = [...ready.filter((box) => messages.includes(rollOf(box))), ...related];
  followingChat(boxes, () => {
    for (const box of boxes) drawVerdict(box, answers?.[rollOf(box)] ?? publicVerdict(box));
  });
});

/**
 * @param {HTMLElement} box
 * @param {Block[]} blocks
 */
function drawVerdict(box, blocks) {
  const name = "shared" in box.dataset && blocks.length ? actorAt(box.dataset.actor)?.name : "";
  const drawn = drawBlocks([{ kind: "line", text: name ?? "", tone: "strong" }, ...blocks], {
    id: box.id,
    folds: new Map(),
    press: ({ command }) => void (command && sendCommand(command).catch(report)),
    follow: ({ page, params }) => void openPage(page, params),
  });
  keepingFocus(box, () => redraw(box, drawn), "button");
}

/**
 * @param {HTMLElement} box
 * @returns {Block[]}
 */
function publicVerdict(box) {
  const actor = actorAt(box.dataset.actor);
  if (!actor) return [];
  const [copy, message] = [playersCopyOf(actor), rollOf(box)];
  const [counts, text] = copy?.verdicts?.[message] ?? [false, storedPagesOf(actor)?.verdicts?.[message]];
  if (!text) return [];
  const mark = counts && actor.isOwner && !game.user.isGM && copy?.mark;
  return [
    { kind: "line", text, tone: counts ? "good" : "muted" },
    ...(mark ? [{ ...mark, params: { ...mark.params, message } }] : []),
  ];
}

export function rulingMenu() {
  const visible = (/** @type {ChatMessage} */ message) =>
    connection.status === "open" && rollsIn(message)[0]?.id === message.id;
  return [
    menuEntry({
      label: t("menu.rule"),
      icon: "fa-solid fa-gavel",
      visible,
      run: (message) => openPage("use", { message: `${message.id}` }),
    }),
    menuEntry({
      label: t("menu.void"),
      icon: "fa-solid fa-ban",
      visible,
      run: ({ id }) => sendCommand({ type: "VoidUses", uses: [id] }).catch(report),
    }),
  ];
}
