/** The browser windows into which Foundry 14 detaches applications. Scripts stay in the main window. */

import { listenForKeys } from "../ui/keybindings.mjs";
import { randomID } from "./utils.mjs";

export const detached = {
  /** @type {Map<string, {window: Window, applications: Map<string, Source>}>} */
  windows: new Map(),
  /** @type {Window | null} */
  focused: null,

  /** @param {string} selector */
  querySelectorAll(selector) {
    const documents = [document, ...[...detached.windows.values()].map((opened) => opened.window.document)];
    return documents.flatMap((page) => [...page.querySelectorAll(selector)]);
  },
};

/** @param {Window} target */
function trackFocus(target) {
  for (const name of ["pointerdown", "keydown"]) target.addEventListener(name, () => (detached.focused = target), true);
}
trackFocus(window);

/**
 * @param {{width: number, height: number}} size
 * @returns {Promise<string>} The new window's id, once it has the main window's styles.
 */
export async function openWindow({ width, height }) {
  const id = randomID();
  const opened = open("", id, `popup,width=${width},height=${height}`);
  if (!opened) throw new Error("The browser would not open another window.");
  const styles = [...document.querySelectorAll("link[rel=stylesheet], style")].map((original) => {
    const copy = /** @type {HTMLElement} */ (original.cloneNode(true));
    if (original instanceof HTMLLinkElement) copy.setAttribute("href", original.href);
    opened.document.head.append(copy);
    return new Promise((resolve) => (copy.onload = copy.onerror = resolve));
  });
  opened.document.body.className = `${document.body.className} detached`;
  const applications = new Map();
  detached.windows.set(id, { window: opened, applications });
  opened.addEventListener("pagehide", () => {
    detached.windows.delete(id);
    for (const app of applications.values()) app.close();
  });
  addEventListener("pagehide", () => opened.close());
  trackFocus(opened);
  listenForKeys(opened);
  await Promise.all(styles);
  return id;
}

/**
 * Puts an application in a detached window, or in the main one.
 * @param {Source} app
 * @param {string | undefined} windowId
 */
export function moveTo(app, windowId) {
  const host = detached.windows.get(windowId ?? "");
  (host?.window ?? window).document.body.append(app.element);
  host?.applications.set(app.id, app);
  app.window.windowId = host && windowId;
}

/**
 * A detached window closes with its last application.
 * @param {Source} app
 */
export function leave(app) {
  const host = detached.windows.get(app.window.windowId);
  host?.applications.delete(app.id);
  if (host?.applications.size === 0) host.window.close();
}
