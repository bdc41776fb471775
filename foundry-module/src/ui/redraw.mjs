import { Idiomorph } from "idiomorph";

import { el } from "../dom.mjs";

const CONTROLS = "button, input, select, textarea, details, .sk-field";
const HANDLERS = /** @type {const} */ (["onclick", "onchange", "oninput", "ontoggle", "ondrop", "ondragstart"]);

/**
 * Makes an element's children match newly drawn ones while keeping the old nodes, so that a redraw loses no focus,
 * scroll position, open list or half-made click. A node with an id never turns into another control under the pointer.
 * Handlers must use `event.currentTarget`, since they change nodes.
 * @param {Element} parent
 * @param {Node[]} children
 */
export function redraw(parent, children) {
  if (!parent.hasChildNodes()) return parent.append(...children);
  const drawn = [...el("div", {}, ...children).querySelectorAll(CONTROLS)];
  Idiomorph.morph(parent, children, { morphStyle: "innerHTML" });
  // Idiomorph copies only the markup.
  parent.querySelectorAll(CONTROLS).forEach((control, index) => {
    for (const handler of HANDLERS) Reflect.set(control, handler, Reflect.get(drawn[index], handler));
  });
}
