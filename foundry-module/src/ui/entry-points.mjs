/** The buttons in Foundry's own interface that lead to Skillkeeper. */

import { MODULE_ID } from "../constants.mjs";
import { el, findAll } from "../dom.mjs";
import { connection } from "../connection/connection.mjs";
import { isOverdue } from "../connection/overdue.mjs";
import { playersCopyOf, progressOf } from "../players-copy.mjs";
import { t } from "../text.mjs";
import { HOTBAR_DRAG } from "./blocks.mjs";
import { KEEPS_KEYBOARD } from "./keyboard.mjs";
import { waitingCount } from "./notifications.mjs";
import { openPage } from "./window.mjs";

const ICON = "fa-solid fa-book-bookmark";

export function addEntryPoints() {
  Hooks.on("renderActorDirectory", (_app, element) => {
    if (!game.user.isGM || element.querySelector(".skillkeeper-open")) return;
    const button = el("button", { type: "button", class: "skillkeeper skillkeeper-open", ...KEEPS_KEYBOARD });
    button.onclick = () => openPage("party");
    element.querySelector(".directory-header")?.append(drawIndicator(button));
  });
  Hooks.on("getSceneControlButtons", (controls) => {
    if (!game.user.isGM || !controls.tokens) return;
    const tool = { name: MODULE_ID, order: 99, title: "SKILLKEEPER.name", icon: ICON, button: true };
    controls.tokens.tools[MODULE_ID] = { ...tool, onChange: () => void openPage("party") };
  });
  Hooks.on("getActorSheetHeaderButtons", (sheet, buttons) => {
    const entry = sheetEntry(sheet.actor);
    if (entry)
      buttons.unshift({
        label: entry.label,
        class: `skillkeeper-sheet-${sheet.actor.id}`,
        icon: ICON,
        onclick: entry.open,
      });
  });
  Hooks.on("getHeaderControlsActorSheetV2", (sheet, controls) => {
    const entry = sheetEntry(sheet.document);
    if (entry) controls.unshift({ label: entry.label, action: MODULE_ID, icon: ICON, onClick: entry.open });
  });
  Hooks.on("hotbarDrop", (_hotbar, data, slot) => {
    if (/** @type {{type?: string}} */ (data).type !== HOTBAR_DRAG) return true;
    makeMacro(/** @type {any} */ (data), slot);
    return false;
  });
}

/**
 * Keeps the count in an open sheet's header right without redrawing the sheet. Newer sheets draw theirs in a menu.
 * @param {Actor} actor
 */
export function refreshSheetHeaders(actor) {
  const label = sheetEntry(actor)?.label;
  for (const button of findAll(`.skillkeeper-sheet-${actor.id}`)) {
    const text = [...button.childNodes].findLast((node) => node.nodeType === Node.TEXT_NODE && node.nodeValue?.trim());
    if (text && label) text.nodeValue = label;
  }
}

export function refreshIndicator() {
  findAll(".skillkeeper-open").forEach(drawIndicator);
}

/** @param {Element} button */
function drawIndicator(button) {
  const state = connection.status === "open" || connection.status === "offline" ? connection.status : "attention";
  const [colour, label] = connection.connected && isOverdue() ? ["attention", "overdue"] : [state, state];
  const count = label === "open" ? waitingCount() : 0;
  const text = count ? t("waiting.count", { count }) : t(`status.${label}`);
  button.replaceChildren(t("name"), el("span", { class: `sk-state sk-${count ? "attention" : colour}` }, text));
  return button;
}

/** @param {Actor} shown */
function sheetEntry(shown) {
  const actor = game.actors.get(`${shown.id}`);
  if (!actor?.isOwner || !(actor.hasPlayerOwner || playersCopyOf(actor))) return null;
  // Sheets draw the label as markup, and the count comes from flags that the actor's owners can edit.
  const count = Number(progressOf(actor)?.pending) || 0;
  return {
    label: count ? t("sheet.pending", { count }) : t("name"),
    open: () => void openPage("character", { character: actor.uuid }),
  };
}

/**
 * @param {{name: string, command: string, params: unknown}} dragged
 * @param {number} slot
 */
async function makeMacro({ name, command, params }, slot) {
  const script = `game.modules.get("${MODULE_ID}").api.run(${JSON.stringify(command)}, ${JSON.stringify(params)});`;
  const macro = await Macro.create({ name, type: "script", img: "icons/svg/dice-target.svg", command: script });
  if (macro) await game.user.assignHotbarMacro(macro, slot);
}
