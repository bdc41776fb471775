const HANDLERS = /** @type {const} */ ([
  "onclick",
  "onchange",
  "oninput",
  "ontoggle",
  "ondrop",
  "ondragover",
  "ondragstart",
]);

/**
 * Makes an element's children match newly drawn ones while keeping the old nodes, so that a redraw loses no focus,
 * scroll position, open list or half-made click. Handlers must use `event.currentTarget`, since they change nodes.
 * @param {Element} parent
 * @param {Node[]} children
 */
export function patchChildren(parent, children) {
  const wanted = new Set(children.map(keyOf));
  let old = parent.firstChild;
  for (const child of children) {
    const key = keyOf(child);
    let twin = old;
    while (twin && keyOf(twin) !== key) twin = twin.nextSibling;
    while (old && old !== twin && (twin || !wanted.has(keyOf(old)))) old = removeAndNext(old);
    if (twin) {
      old = twin.nextSibling;
      patch(twin, child);
    } else parent.insertBefore(child, old);
  }
  while (old) old = removeAndNext(old);
}

/** @param {ChildNode} node */
function removeAndNext(node) {
  const next = node.nextSibling;
  node.remove();
  return next;
}

/**
 * Controls carry their name in their key, so a node never turns into another button under the pointer.
 * @param {Node} node
 */
function keyOf(node) {
  return `${node.nodeName} ${/** @type {Partial<HTMLElement>} */ (node).dataset?.key ?? ""}`;
}

/**
 * @param {Node} old
 * @param {Node} fresh
 */
function patch(old, fresh) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  const [kept, drawn] = /** @type {HTMLInputElement[]} */ ([old, fresh]);
  const { value, checked } = drawn;
  for (const name of kept.getAttributeNames()) if (!drawn.hasAttribute(name)) kept.removeAttribute(name);
  for (const { name, value: text } of drawn.attributes)
    if (kept.getAttribute(name) !== text) kept.setAttribute(name, text);
  for (const handler of HANDLERS)
    if (kept[handler] !== drawn[handler]) kept[handler] = /** @type {any} */ (drawn[handler]);
  patchChildren(kept, [...drawn.childNodes]);
  if (!kept.matches("input, select, textarea")) return;
  if (kept.value !== value) kept.value = value;
  if (kept.type === "checkbox") kept.checked = checked;
}
