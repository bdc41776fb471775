/** @type {Map<string, (params: any) => unknown>} */
const commands = new Map();

/**
 * Registers something that a page's `Command` block, or a hotbar macro made from one, runs in the reader's browser.
 * Its parameters may come from an actor's flags, which the actor's owners can edit.
 * @param {string} name
 * @param {(params: any) => unknown} run
 */
export function registerCommand(name, run) {
  commands.set(name, run);
}

/**
 * @param {string} name
 * @param {unknown} params
 */
export async function runCommand(name, params) {
  return commands.get(name)?.(params);
}
