/** Under each roll in chat: one line on what it earned or why not, and behind it the controls that take one click. */

/** @import {RollLine, RollVerdict} from "../protocol.js" */
/** @import {Host} from "./blocks.mjs" */

import { MODULE_ID } from "../constants.mjs";
import { el, findAll, icon } from "../dom.mjs";
import { report, reportUnlessAway } from "../errors.mjs";
import { currentFilter, isOnItsWay } from "../connection/forward.mjs";
import { connection } from "../connection/connection.mjs";
import { rollIdsOf } from "../connection/trim.mjs";
import { sendCommand } from "../requests.mjs";
import { playersCopyOf, storedPagesOf } from "../players-copy.mjs";
import { show, t } from "../text.mjs";
import { oneAtATime } from "../turns.mjs";
import { actorAt } from "../world.mjs";
import { drawBlocks } from "./blocks.mjs";
import { menuEntry } from "./chat-menu.mjs";
import { followingChat } from "./chat-scroll.mjs";
import { keepingFocus, KEEPS_KEYBOARD, releaseKeyboardAfterClicks } from "./keyboard.mjs";
import { redraw } from "./redraw.mjs";
import { openPage } from "./window.mjs";

const MOST_ROLLS = 200;
/** @type {Set<HTMLElement>} The boxes for verdicts that wait to be filled, and may not be in the page yet. */
const stale = new Set();
/** @type {WeakMap<HTMLElement, string | undefined>} What each box shows, as JSON. */
const drawnIn = new WeakMap();
/** @type {Map<string, RollVerdict>} Those that came with rolls' answers, which Foundry may draw the cards after. */
const kept = new Map();
/** @type {WeakSet<HTMLElement>} The boxes that the GM has turned to. Only their controls are asked for. */
const turnedTo = new WeakSet();
/** @type {Record<string, string>} */
const ICONS = { earns: "check", counts: "check", spent: "check-double", asks: "circle-question", waits: "hourglass" };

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
    box.onclick = (event) => holdOpen(box, event);
    for (const event of ["pointerenter", "focusin"]) box.addEventListener(event, () => fetchControls(box));
    element.append(releaseKeyboardAfterClicks(box));
    stale.add(box);
  }
  if (rolls.length) fillVerdicts().catch(reportUnlessAway);
}

/** @param {Record<string, RollVerdict>} verdicts */
export function keepVerdicts(verdicts) {
  if (kept.size > MOST_ROLLS) kept.clear();
  for (const [id, verdict] of Object.entries(verdicts)) kept.set(id, verdict);
}

/** @param {string[]} [keptIds] The rolls whose verdicts have just been kept. Without them, all are asked for again. */
export function refreshVerdicts(keptIds) {
  if (!keptIds) kept.clear();
  const selector = keptIds?.map((id) => `[data-roll="${CSS.escape(id)}"]`).join() ?? "*";
  for (const box of findAll(`.skillkeeper-verdict:is(${selector})`)) stale.add(box);
  fillVerdicts().catch(reportUnlessAway);
}

/** @param {HTMLElement} box */
function fetchControls(box) {
  if (turnedTo.has(box)) return;
  turnedTo.add(box);
  stale.add(box);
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
  const verdictFor = connection.status === "open" ? await gmVerdicts(ready) : publicVerdict;
  const changed = ready.flatMap((box) => {
    const verdict = verdictFor(box);
    const wanted = verdict && isWanted(verdict) ? verdict : undefined;
    const data = JSON.stringify(wanted);
    if (drawnIn.get(box) === data) return [];
    drawnIn.set(box, data);
    return [{ box, wanted }];
  });
  followingChat(
    changed.map(({ box }) => box),
    () => changed.forEach(({ box, wanted }) => drawVerdict(box, wanted)),
  );
});

/**
 * A roll that is too old to be asked about gets no line, since the one that it has may no longer be true.
 * @param {HTMLElement[]} boxes
 * @returns {Promise<(box: HTMLElement) => RollVerdict | undefined>}
 */
async function gmVerdicts(boxes) {
  const known = new Map(boxes.map((box) => [box, turnedTo.has(box) ? undefined : kept.get(rollOf(box))]));
  const messages = newestRolls(boxes.filter((box) => !known.get(box)));
  const withControls = newestRolls(boxes.filter((box) => turnedTo.has(box)));
  const answers = messages.length
    ? await connection.call("roll_verdicts", { messages, with_controls: withControls })
    : {};
  return (box) => known.get(box) ?? answers[rollOf(box)];
}

/** @param {RollVerdict} verdict */
function isWanted({ line: [, , , first], waiting }) {
  const lines = game.settings.get(MODULE_ID, "lines");
  return lines === "always" || (lines === "first" && first) || !!waiting?.length;
}

/**
 * @param {HTMLElement} box
 * @param {RollVerdict | undefined} verdict
 */
function drawVerdict(box, verdict) {
  keepingFocus(box, () => redraw(box, verdict ? drawLine(box, verdict) : []), "button");
}

/**
 * @param {HTMLElement} box
 * @param {RollVerdict} verdict
 */
function drawLine(box, { line: [state, text, skill], waiting = [], controls = [] }) {
  /** @type {Host} */
  const host = {
    id: box.id,
    folds: new Map(),
    press: ({ command }) => void (command && sendCommand(command).catch(report)),
    follow: ({ page, params }) => void openPage(page, params),
  };
  const character = "shared" in box.dataset && actorAt(box.dataset.actor)?.name;
  const subject = show([character, skill].filter(Boolean));
  const reveal = { type: "button", class: "sk-reveal", "aria-label": t("verdict.controls"), ...KEEPS_KEYBOARD };
  const line = el(
    "div",
    { class: "sk-verdict", "data-state": state },
    icon(ICONS[state] ?? "minus"),
    el("span", { class: "sk-said" }, subject && el("strong", {}, subject), " ", show(text)),
    controls?.length !== 0 && el("button", reveal, icon("ellipsis")),
    !!controls?.length && el("div", { class: "sk-controls" }, ...drawBlocks(controls, host)),
  );
  return [line, ...drawBlocks(waiting, host)];
}

/**
 * A finger cannot hover, so a tap on the line holds its controls open until the next tap outside them.
 * @param {HTMLElement} box
 * @param {MouseEvent} event
 */
function holdOpen(box, { target, detail }) {
  const pressed = /** @type {Element} */ (target);
  // A key makes no such click, and has the controls in sight for as long as it has the focus.
  if (!detail || pressed.closest(".sk-controls") || !pressed.closest(".sk-verdict")) return;
  if (!box.toggleAttribute("data-open")) return;
  const page = box.ownerDocument;
  const close = (/** @type {Event} */ next) => {
    if (box.contains(/** @type {Node} */ (next.target))) return;
    box.removeAttribute("data-open");
    page.removeEventListener("pointerdown", close, true);
  };
  page.addEventListener("pointerdown", close, true);
}

/**
 * @param {HTMLElement} box
 * @returns {RollVerdict | undefined}
 */
function publicVerdict(box) {
  const actor = actorAt(box.dataset.actor);
  if (!actor) return undefined;
  const [copy, message] = [playersCopyOf(actor), rollOf(box)];
  const stored = copy?.verdicts?.[message] ?? storedPagesOf(actor)?.verdicts?.[message];
  if (!stored) return undefined;
  const line = asRollLine(stored);
  const mark = ["earns", "counts"].includes(line[0]) && actor.isOwner && !game.user.isGM && copy?.mark;
  return { line, controls: mark ? [{ ...mark, params: { ...mark.params, message } }] : [] };
}

/**
 * Release 0.1.0 stored whether an open roll counts with its text, and for a used roll the text alone.
 * @param {any} stored
 * @returns {RollLine}
 */
function asRollLine(stored) {
  if (!Array.isArray(stored)) return ["spent", stored, "", false];
  const [state, text, skill = "", first = false] = stored;
  return [state === true ? "earns" : state || "nothing", text, skill, first];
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
