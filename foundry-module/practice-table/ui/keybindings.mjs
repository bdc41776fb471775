/** Foundry's keybindings, which take a key unless the focused element is one of those that they leave alone. */

/** @type {Record<string, string>} */
const ACTIONS = {
  Tab: "cycle tokens",
  Space: "pause",
  Delete: "delete token",
  ArrowUp: "move token",
  ArrowDown: "move token",
  ArrowLeft: "move token",
  ArrowRight: "move token",
};

/** @type {string[]} What the keys would have done to the game. The table has no canvas to do it on. */
export const keybindingsRun = [];

/** @param {HTMLElement} element */
function keepsTheKeyboard(element) {
  const { keyboardFocus } = element.dataset;
  if (keyboardFocus === "false") return false;
  if (keyboardFocus === "" || keyboardFocus === "true") return true;
  return element.isContentEditable || element.matches("input, select, textarea, form button");
}

function dismiss() {
  const [menu] = (foundry.applications.detached ?? document).querySelectorAll("#context-menu");
  if (menu) menu.remove();
  else for (const app of foundry.applications.instances.values()) app.close();
}

/** @param {Window} target */
export function listenForKeys(target) {
  target.addEventListener("keydown", (event) => {
    if (keepsTheKeyboard(/** @type {HTMLElement} */ (target.document.activeElement))) return;
    if (event.code === "Escape") dismiss();
    if (!(event.code in ACTIONS)) return;
    event.preventDefault();
    keybindingsRun.push(ACTIONS[event.code]);
  });
}
