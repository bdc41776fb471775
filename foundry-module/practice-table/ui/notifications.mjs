import { el } from "../../src/dom.mjs";
import { markup } from "./widgets.mjs";

const LIFETIME_MS = 5000;

export const notificationList = el("div", { id: "notifications", role: "status" });

/** @param {string} level */
const notifier = (level) => (/** @type {string} */ text) => {
  if (typeof text !== "string") throw new TypeError("A notification is a string.");
  const note = markup("p", `notification ${level}`, text);
  notificationList.append(note);
  setTimeout(() => note.remove(), LIFETIME_MS);
};

export const notifications = { info: notifier("info"), warn: notifier("warning"), error: notifier("error") };
