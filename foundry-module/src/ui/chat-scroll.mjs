/**
 * Foundry scrolls the chat when a card is posted, and not when it grows. This makes a change, and then brings back to
 * the bottom each log that was there.
 * @param {HTMLElement[]} parts What the change may make taller.
 * @param {() => void} change
 */
export function followingChat(parts, change) {
  // The type package for Foundry 13 lacks most of the chat log.
  const chat = /** @type {any} */ (ui.chat);
  const logs = [chat, chat?.popout].filter((log) => log?.rendered && log.isAtBottom);
  change();
  for (const log of logs) if (parts.some((part) => log.element.contains(part))) log.scrollBottom();
}
