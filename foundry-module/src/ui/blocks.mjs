/** Draws the sidecar's blocks. All text goes in as text nodes, so nothing that a user wrote is ever read as markup. */

/** @import {BrowserAction, Button, CharacterCard, Grid, Link, Section, View} from "../protocol.js" */

import { hasAction, runAction } from "../actions.mjs";
import { el, icon } from "../dom.mjs";
import { environment } from "../environment.mjs";
import { report } from "../errors.mjs";
import { show, t } from "../text.mjs";
import { blocksOfKind } from "./buttons.mjs";
import { drawChart } from "./chart.mjs";
import { drawField } from "./fields.mjs";
import { drawBeforeAfter, drawDie, drawMeter, drawThrows } from "./figures.mjs";
import { chooseFile } from "./files.mjs";
import { KEEPS_KEYBOARD } from "./keyboard.mjs";
import { unpack, withNonePacked } from "./packing.mjs";
import { drawPortrait } from "./portraits.mjs";
import { copyRecap } from "./recap.mjs";
import { drawSpreadChart } from "./spread-chart.mjs";

/**
 * @typedef {View["blocks"][number]} Block
 *
 * What the controls of a drawing are wired to. Controls that are wired to nothing are not shown.
 * @typedef {object} Host
 * @property {Map<string, boolean>} folds Which sections the reader has opened or closed.
 * @property {string} [id] Makes the ids of its controls unique.
 * @property {Record<string, unknown>} [values]
 * @property {boolean} [hasProblem] Whether some field was refused. No fold may then hide it.
 * @property {boolean} [insists] Whether a required field that is empty is marked as refused.
 * @property {(name: string, value: unknown, finished: boolean) => void} [edit]
 * @property {(button: Button, file?: File) => void} [press]
 * @property {(link: Link) => void} [follow]
 */

export const HOTBAR_DRAG = "SkillkeeperCommand";
/** @type {Record<string, string>} */
const NOTICE_ICONS = { good: "circle-up", bad: "circle-xmark", warning: "triangle-exclamation" };

/**
 * @param {Block[]} blocks
 * @param {Host} host
 * @param {string} [place] The titles of the sections that they are in.
 */
export function drawBlocks(blocks, host, place = "") {
  return blocks.flatMap((block) => drawBlock(block, host, place) ?? []);
}

/**
 * @param {Block} block
 * @param {Host} host
 * @param {string} place
 * @returns {Element | null}
 */
function drawBlock(block, host, place) {
  if (typeof block === "string" || !("kind" in block)) return block ? el("span", {}, show(block)) : null;
  const classes = `sk-${block.kind}${"tone" in block ? ` sk-${block.tone}` : ""}`;
  const inside = (/** @type {Block[]} */ blocks) => drawBlocks(blocks, host, place);
  switch (block.kind) {
    case "line":
    case "badge":
      return show(block.text) ? el("span", { class: classes }, show(block.text)) : null;
    case "notice":
      return el(
        "div",
        { class: classes },
        icon(NOTICE_ICONS[block.tone] ?? "circle-info"),
        el("p", {}, show(block.text)),
        ...inside(block.controls),
      );
    case "figure":
      return el("div", { class: classes }, el("strong", {}, show(block.text)), el("span", {}, show(block.label)));
    case "character":
      return drawCharacter(block, host, place);
    case "row":
    case "stack":
    case "columns":
      return block.blocks.length ? el("div", { class: classes }, ...inside(block.blocks)) : null;
    case "section":
      return drawSection(block, host, place);
    case "grid":
      return drawGrid(block, host, place);
    case "meter":
      return drawMeter(block);
    case "die":
      return drawDie(block);
    case "throws":
      return drawThrows(block);
    case "before-after":
      return drawBeforeAfter(block);
    case "chart":
      return drawChart(block);
    case "spread":
      return drawSpreadChart(block);
    case "field":
      return host.edit ? drawField(block, host) : null;
    case "button":
      return host.press ? drawButton(block, classes, host) : null;
    case "link":
      return host.follow
        ? control(classes, block, `${block.page} ${JSON.stringify(block.params)}`, () => host.follow?.(block))
        : null;
    case "command":
      return host.follow && hasAction(block.command) ? drawAction(block, classes) : null;
    case "recap":
      return control(classes, { label: t("recap.copy"), icon: "copy" }, "recap", (pressed) =>
        copyRecap({ ...block, blocks: withNonePacked(block.blocks) }, pressed),
      );
    case "packed":
      return el("div", { class: "sk-stack" }, ...inside(unpack(block)));
  }
}

/**
 * @param {CharacterCard} card
 * @param {Host} host
 * @param {string} outer
 */
function drawCharacter({ character, name, blocks, aside, link }, host, outer) {
  const place = `${outer}/${character}`;
  const players = environment.character(character)?.players ?? [];
  const title = (link && drawBlock(link, host, place)) || name;
  const who = el("div", { class: "sk-name" }, el("h2", {}, title), el("span", { class: "sk-players" }, show(players)));
  return el(
    "div",
    { class: "sk-character", "data-key": place },
    el("div", { class: "sk-who" }, drawPortrait(character, name), who, ...drawBlocks(aside, host, place)),
    blocks.length > 0 && el("div", { class: "sk-stack" }, ...drawBlocks(blocks, host, place)),
  );
}

/**
 * @param {Section} section
 * @param {Host} host
 * @param {string} outer
 */
function drawSection({ title, blocks, aside, folded }, host, outer) {
  const place = `${outer}/${typeof title === "string" ? title : show(title).replace(/\d+/g, "")}`;
  const heading = [el("h2", {}, show(title)), ...drawBlocks(aside, host, place)];
  const body = () => el("div", { class: "sk-stack" }, ...drawBlocks(blocks, host, place));
  const attributes = { class: "sk-section", "data-key": place };
  if (folded === null) return el("div", attributes, el("div", { class: "sk-heading" }, ...heading), body());
  const refused = host.hasProblem && blocksOfKind("field", blocks).some((field) => field.error);
  const open = refused || (host.folds.get(place) ?? !folded);
  const details = el(
    "details",
    { ...attributes, open },
    el("summary", { class: "sk-heading", ...KEEPS_KEYBOARD }, ...heading),
    open && body(),
  );
  details.ontoggle = (event) => {
    const toggled = /** @type {HTMLDetailsElement} */ (event.currentTarget);
    host.folds.set(place, toggled.open);
    if (toggled.open && toggled.childElementCount === 1) toggled.append(body());
  };
  return details;
}

/**
 * @param {Grid} grid
 * @param {Host} host
 * @param {string} place
 */
function drawGrid({ columns, rows, empty }, host, place) {
  if (!rows.length) return empty ? el("p", { class: "sk-empty" }, show(empty)) : null;
  // A heading over nothing reads as if something had failed to load.
  const titles = columns.map((column, index) =>
    column && rows.some((row) => row[index]) ? el("th", { scope: "col" }, show(column)) : el("td"),
  );
  const cell = (/** @type {Block} */ block) => {
    const drawn = drawBlock(block, host, place);
    const text = drawn?.querySelector("select") ? "" : (drawn?.textContent ?? "");
    // Only an endless word may break anywhere. If all could, the table would squeeze short ones too.
    if (/\S{18}/.test(text)) return el("td", { class: "sk-long" }, drawn);
    return el("td", { class: /^\d+ \S+$/.test(text) && "sk-amount" }, drawn);
  };
  return el(
    "table",
    { class: "sk-grid" },
    columns.some(Boolean) && el("thead", {}, el("tr", {}, ...titles)),
    el("tbody", {}, ...rows.map((row) => el("tr", {}, ...row.map(cell)))),
  );
}

/**
 * @param {string} classes
 * @param {Pick<Link, "label" | "icon">} block
 * @param {string} key
 * @param {(pressed: HTMLElement) => void} run
 */
function control(classes, { label, icon: name }, key, run) {
  const button = el(
    "button",
    { type: "button", class: classes, "data-key": key, ...KEEPS_KEYBOARD },
    name && icon(name),
    show(label),
  );
  // The second click of a double click would land on whatever the first one put under the pointer.
  button.onclick = (event) => void (event.detail < 2 && run(/** @type {HTMLElement} */ (event.currentTarget)));
  return button;
}

/**
 * @param {Button} block
 * @param {string} classes
 * @param {Host} host
 */
function drawButton(block, classes, { id, press }) {
  const pressWith = (/** @type {File | undefined} */ file) => file && press?.(block, file);
  const button = control(classes, block, block.name, (pressed) =>
    block.accept ? chooseFile(pressed, block.accept, pressWith) : press?.(block),
  );
  button.id = `${id}-button-${encodeURIComponent(block.slot || block.name)}`;
  // What is being typed may enable it before the page is drawn again, so it still takes a press.
  if (block.reads_fields) button.setAttribute("aria-disabled", `${!block.command}`);
  else button.disabled = !block.command;
  if (block.hint) button.title = show(block.hint);
  if (block.reads_fields) button.dataset.reads = block.saves_fields ? "saves" : "";
  if (block.pressed !== null) button.setAttribute("aria-pressed", `${block.pressed}`);
  if (block.accept) {
    button.classList.add("sk-drop");
    button.ondrop = (event) => {
      event.preventDefault();
      event.stopPropagation();
      pressWith(event.dataTransfer?.files[0]);
    };
  }
  return button;
}

/**
 * @param {BrowserAction} block
 * @param {string} classes
 */
function drawAction(block, classes) {
  const { command, params, hotbar } = block;
  const button = control(classes, block, `${command} ${JSON.stringify(params)}`, () =>
    runAction(command, params).catch(report),
  );
  if (hotbar) {
    button.draggable = true;
    const data = JSON.stringify({ type: HOTBAR_DRAG, name: show(hotbar), command, params });
    button.ondragstart = (event) => event.dataTransfer?.setData("text/plain", data);
  }
  return button;
}
