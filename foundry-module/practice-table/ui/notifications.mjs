import { el } from "../../src/dom.mjs";
import { markup } from "./widgets.mjs";

const LIFETIME_MS = 5000;

export const notificationList = el("div", { id: "notifications", role: "status" });

/** @param {string} level */
const notifier =
  (level) =>
  (/** @type {string} */ text, /** @type {Source} */ { permanent = false, localize = false } = {}) => {
    if (typeof text !== "string") throw new TypeError("A notification is a string.");
    const note = markup("p", `notification ${level}`, localize ? game.i18n.localize(text) : text);
    notificationList.append(note);
    if (permanent) note.classList.add("permanent");
    else setTimeout(() => note.remove(), LIFETIME_MS);
    note.onclick = () => note.remove();
  };

export const notifications = { info: notifier("info"), warn: notifier("warning"), error: notifier("error") };
