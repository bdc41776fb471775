import { el } from "../../src/dom.mjs";
import { cleanHTML } from "../api/utils.mjs";

/** @param {string} classes */
export const icon = (classes) => el("i", { class: classes, "aria-hidden": "true" });

/**
 * @param {Parameters<typeof el>[1]} attributes
 * @param {(event: MouseEvent) => unknown} onClick
 * @param {(Node | string)[]} children
 */
export function button(attributes, onClick, ...children) {
  const element = el("button", { type: "button", ...attributes }, ...children);
  element.addEventListener("click", onClick);
  return element;
}

/**
 * @param {string} label
 * @param {string} iconClasses
 * @param {(event: MouseEvent) => unknown} onClick
 */
export function iconButton(label, iconClasses, onClick) {
  return button({ class: "ui-control", "aria-label": label, title: label }, onClick, icon(iconClasses));
}

/**
 * @param {keyof HTMLElementTagNameMap} tag
 * @param {string} className
 * @param {string} html
 */
export function markup(tag, className, html) {
  return Object.assign(el(tag, { class: className }), { innerHTML: cleanHTML(html) });
}

/** @param {HTMLFormElement} form */
export function formValues(form) {
  const fields = /** @type {HTMLInputElement[]} */ ([...form.querySelectorAll("[name]:enabled")]);
  /** @param {HTMLInputElement} field */
  const read = ({ type, checked, value }) => {
    if (type === "number") return value === "" ? null : Number(value);
    return type === "checkbox" ? checked : value;
  };
  const chosen = fields.filter((field) => field.type !== "radio" || field.checked);
  return Object.fromEntries(chosen.map((field) => [field.name, read(field)]));
}

/**
 * @param {HTMLElement} handle
 * @param {(x: number, y: number) => unknown} move Gets the distance since its last call.
 */
export function followPointer(handle, move) {
  handle.addEventListener("pointerdown", (start) => {
    if (/** @type {Element} */ (start.target).closest("button")) return;
    let last = start;
    handle.setPointerCapture(start.pointerId);
    handle.onpointermove = (event) => {
      move(event.clientX - last.clientX, event.clientY - last.clientY);
      last = event;
    };
    handle.onlostpointercapture = () => (handle.onpointermove = null);
  });
}

/**
 * @param {HTMLElement} element
 * @param {{documentName: string, uuid: string}} dragged
 */
export function draggable(element, { documentName, uuid }) {
  element.draggable = true;
  element.ondragstart = (event) =>
    event.dataTransfer?.setData("text/plain", JSON.stringify({ type: documentName, uuid }));
  return element;
}

/**
 * Shows a menu until the next click or Escape.
 * @param {{label: string, icon: Node, run: (event: MouseEvent) => unknown}[]} entries
 * @param {{clientX: number, clientY: number, view: Window | null}} at
 */
export function showMenu(entries, { clientX, clientY, view }) {
  const host = view ?? window;
  host.document.getElementById("context-menu")?.remove();
  if (!entries.length) return;
  const items = entries.map((entry) =>
    button({ role: "menuitem", class: "context-item" }, entry.run, entry.icon, game.i18n.localize(entry.label)),
  );
  const menu = el("div", { id: "context-menu", role: "menu", popover: "manual" }, ...items);
  host.document.body.append(menu);
  menu.showPopover();
  menu.style.left = `${Math.min(clientX, host.innerWidth - menu.offsetWidth)}px`;
  menu.style.top = `${Math.min(clientY, host.innerHeight - menu.offsetHeight)}px`;
  items[0].focus();
  host.addEventListener("click", () => menu.remove(), { capture: true, once: true });
}
