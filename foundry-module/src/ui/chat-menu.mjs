/**
 * An entry for a chat message's context menu. Foundry 14 renamed its fields.
 * @param {object} entry
 * @param {string} entry.label
 * @param {string} entry.icon Font Awesome classes.
 * @param {(message: ChatMessage) => boolean} entry.visible
 * @param {(message: ChatMessage) => unknown} entry.run
 * @returns {any}
 */
export function menuEntry({ label, icon, visible, run }) {
  const on = (/** @type {(message: ChatMessage) => unknown} */ use) => (/** @type {HTMLElement} */ card) => {
    const message = game.messages.get(card.dataset.messageId ?? "");
    return message && use(message);
  };
  const markup = `<i class="${icon}"></i>`;
  if (game.release.generation < 14) return { name: label, icon: markup, condition: on(visible), callback: on(run) };
  return {
    label,
    icon: markup,
    visible: on(visible),
    onClick: (/** @type {Event} */ _, /** @type {HTMLElement} */ card) => on(run)(card),
  };
}
