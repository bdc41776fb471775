/**
 * Foundry's keybindings take the keys, unless focus is in a form's control or on an element that is marked as below.
 * Otherwise Tab would stick, Space would pause the game, and the arrows would move a token.
 */

/** For each focusable element that is not a field. Marking its parent is not enough. */
export const KEEPS_KEYBOARD = { "data-keyboard-focus": "true" };

const TYPED_INTO = "input, textarea, select, [contenteditable]";

/**
 * Marks the buttons that Foundry itself draws in a window's header, which Tab passes through.
 * @param {HTMLElement} frame
 */
export function keepKeyboardInHeader(frame) {
  for (const button of frame.querySelectorAll(".window-header button"))
    button.setAttribute("data-keyboard-focus", "true");
}

/** @param {Element | null} element */
export function takesTyping(element) {
  return !!element?.matches(TYPED_INTO);
}

/**
 * Redraws a container. If that removes or disables the focused control, the next key would go to Foundry, so the
 * focus is put on another.
 * @param {Element} container
 * @param {() => void} change
 * @param {string} fallback A selector.
 */
export function keepingFocus(container, change, fallback) {
  const holdsFocus = () => {
    const focused = container.ownerDocument.activeElement;
    return container.contains(focused) && !focused?.matches(":disabled");
  };
  const held = holdsFocus();
  change();
  if (!held || holdsFocus()) return;
  /** @type {HTMLElement | null} */ (container.querySelector(fallback))?.focus({ preventScroll: true });
}

/**
 * Someone who clicks a control in the chat is still playing, and their next Space is meant for the game.
 * @param {HTMLElement} card
 */
export function releaseKeyboardAfterClicks(card) {
  card.addEventListener("click", (event) => {
    const focused = /** @type {HTMLElement | null} */ (card.ownerDocument.activeElement);
    if (event.detail > 0 && card.contains(focused)) focused?.blur();
  });
  return card;
}
