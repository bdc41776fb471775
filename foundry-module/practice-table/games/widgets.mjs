import { el } from "../../src/dom.mjs";

/**
 * A button whose failure is shown to the user, as a game system would show it.
 * @param {string} label
 * @param {() => unknown} action
 */
export function actionButton(label, action) {
  const element = el("button", { type: "button" }, label);
  element.addEventListener("click", async () => {
    try {
      await action();
    } catch (error) {
      ui.notifications.warn(/** @type {Error} */ (error).message);
    }
  });
  return element;
}
