/** Foundry's dialogs, opened in the browser window that the user is in, and usable from the keyboard. */

import { el } from "../dom.mjs";
import { keepKeyboardInHeader } from "./keyboard.mjs";

/**
 * @param {string} question
 * @returns {Promise<boolean>}
 */
export async function confirmDialog(question) {
  const content = el("p", {}, question).outerHTML;
  // Modal, or the second click of a double click would bring the window that asked in front of it.
  return !!(await openDialog("confirm", { window: { title: "SKILLKEEPER.name" }, content, modal: true }));
}

/**
 * @param {{title: string, content: HTMLElement, label: string}} form
 * @returns {Promise<Record<string, string | number | null> | null>} Its values by name, or null if it was dismissed.
 */
export function inputDialog({ title, content, label }) {
  return openDialog("input", { window: { title }, content: content.innerHTML, ok: { label } });
}

/**
 * @param {"confirm" | "input"} kind
 * @param {object} options
 * @returns {Promise<any>}
 */
async function openDialog(kind, options) {
  const [windowId, host] = focusedWindow();
  const opener = /** @type {HTMLElement | null} */ (host.document.activeElement);
  /** @type {(event: Event, dialog: {element: HTMLElement}) => void} */
  const render = (_event, dialog) => keepKeyboardInHeader(dialog.element);
  /** @type {any} The type package is for Foundry 13, which ignores `renderOptions`. */
  const config = { ...options, render, renderOptions: { window: { windowId } } };
  const { DialogV2 } = foundry.applications.api;
  const answer = await (kind === "confirm" ? DialogV2.confirm(config) : DialogV2.input(config));
  opener?.focus({ preventScroll: true });
  return answer;
}

/** @returns {[detachedId: string | undefined, host: Window]} */
function focusedWindow() {
  const detached = Reflect.get(foundry.applications, "detached");
  for (const [id, { window: host }] of detached?.windows ?? []) if (host === detached.focused) return [id, host];
  return [undefined, window];
}
