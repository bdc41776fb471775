/** Skillkeeper's windows in Foundry. */

import { registerAction } from "../actions.mjs";
import { addToDraft, saveDrafts } from "../drafts.mjs";
import { reportUnlessAway } from "../errors.mjs";
import { connection } from "../connection/connection.mjs";
import { isOverdue } from "../connection/overdue.mjs";
import { atMost } from "../turns.mjs";
import { keepKeyboardInHeader, takesTyping } from "./keyboard.mjs";
import { getPageOrLocal, sendCommandOrConnect } from "./local-pages.mjs";
import { PageController } from "./page-controller.mjs";
import { leaveCommand } from "./stored-pages.mjs";
import { LINK_TOKEN, linkToken, tokenNotices } from "./unlinked-tokens.mjs";

const { ApplicationV2 } = foundry.applications.api;
const SECONDS_FOR_A_DRAFT = 2;
const TOP = 48;
const WIDTHS = { tiny: 340, small: 500, medium: 660, large: 880 };

/** @type {Map<string, PageWindow>} */
const windows = new Map();

/**
 * Shows a page in the GM's window, or in a character's own.
 * @param {string} page
 * @param {Record<string, string>} [params]
 */
export async function openPage(page, params = {}) {
  const key = (params.character ?? "party").replace(/\W/g, "-");
  const opened = windows.get(key) ?? new PageWindow(key);
  windows.set(key, opened);
  await opened.page.go(page, params);
}

/** @param {{previews?: boolean}} [which] A preview stays as it was read, unless asked for. */
export function refreshWindows({ previews = false } = {}) {
  for (const { page } of windows.values()) if (previews || page.view.live) page.refresh();
}

/** For a change to an actor's flags. */
export function refreshWindowsFromFlags() {
  for (const { page } of windows.values()) if (page.view.fromFlags) page.refresh();
}

registerAction(LINK_TOKEN, (params) => linkToken(params).finally(refreshWindows));

/** @param {import("../requests.mjs").PageAddress} at */
async function getPageWithDrafts(at) {
  if (connection.status === "open" && !isOverdue())
    await atMost(saveDrafts().catch(reportUnlessAway), SECONDS_FOR_A_DRAFT);
  return getPageOrLocal(at);
}

class PageWindow extends ApplicationV2 {
  /** @override Foundry names its hooks after this, and the bundler would shorten it. */
  static name = "PageWindow";

  /** @override */
  static DEFAULT_OPTIONS = {
    classes: ["skillkeeper", "skillkeeper-window"],
    window: { title: "SKILLKEEPER.name", icon: "fa-solid fa-book-bookmark", resizable: true },
  };

  #key;
  /** @type {keyof typeof WIDTHS | undefined} */
  #size;

  /** @param {string} key */
  constructor(key) {
    // Near the top, since it grows downward with its content.
    super({ id: `skillkeeper-${key}`, position: { top: TOP } });
    this.#key = key;
    this.page = new PageController({
      id: this.id,
      getPage: getPageWithDrafts,
      sendCommand: sendCommandOrConnect,
      keepInDraft: (save, name, value) => {
        addToDraft(save, name, value);
        saveDrafts().catch(reportUnlessAway);
      },
      isWanted: () => windows.get(key) === this,
      render: async () => {
        if (windows.get(key) !== this) return;
        await this.render({ force: !this.element, window: { title: this.title }, ...this.#newSize() });
      },
      arrived: () => this.#comeForward(),
      notices: (page) => (page === "party" && connection.status === "open" ? tokenNotices() : []),
      // An actor's owners can edit its flags, so a button found there must never send a GM's command.
      leave: game.user.isGM ? undefined : leaveCommand,
    });
  }

  /**
   * @override
   * @returns {string}
   */
  get title() {
    return this.page.title;
  }

  /** Between pages of one size, the window stays as its reader has dragged it. */
  #newSize() {
    // A copy that an older release wrote has no size.
    const size = Object.hasOwn(WIDTHS, this.page.view.size) ? this.page.view.size : "large";
    if (size === this.#size) return {};
    this.#size = size;
    const position = { width: WIDTHS[size], height: /** @type {const} */ ("auto") };
    if (!this.element) return { position };
    // It grows around its middle, or it would spread over the side bar.
    const left = Math.max(0, this.element.offsetLeft - (position.width - this.element.offsetWidth) / 2);
    return { position: { ...position, left } };
  }

  async #comeForward() {
    if (!this.rendered) return;
    if (this.minimized) await this.maximize();
    if (!this.element) return;
    const { element } = this;
    const { activeElement, defaultView } = element.ownerDocument;
    const find = (/** @type {string} */ selector) =>
      /** @type {HTMLElement | null} */ (element.querySelector(selector));
    this.bringToFront();
    if (defaultView !== window) defaultView?.focus();
    find(".sk-page")?.scrollTo(0, 0);
    // Outside the window Foundry takes Tab, so there is no other way in from the keyboard.
    if (!element.contains(activeElement) && !takesTyping(activeElement)) find(".sk-page")?.focus();
    find("[data-key=code] input")?.focus();
  }

  /** @override */
  async _renderHTML() {
    return this.page.draw();
  }

  /**
   * @override
   * @param {any} drawn
   * @param {HTMLElement} content
   */
  _replaceHTML(drawn, content) {
    this.page.place(drawn, content);
    this.element.dataset.page = this.page.shownPage;
    this.element.dataset.size = this.#size;
  }

  /** @override */
  async _onRender() {
    keepKeyboardInHeader(this.element);
    this.element.onkeydown = (event) => this.#closeOnEscape(event);
  }

  /** Opening a fold makes it taller without a render, and Foundry keeps a window on the screen only when asked. */
  #keepOnScreen = new ResizeObserver(() => this.rendered && !this.minimized && this.setPosition({}));

  /** @override */
  async _onFirstRender() {
    this.#keepOnScreen.observe(this.element);
  }

  /** @override */
  _onClose() {
    this.#keepOnScreen.disconnect();
    windows.delete(this.#key);
  }

  /**
   * Foundry's own Escape is a keybinding, and so does not reach this window. As there, it does nothing in a field.
   * @param {KeyboardEvent} event
   */
  #closeOnEscape(event) {
    if (event.key !== "Escape" || takesTyping(/** @type {Element} */ (event.target))) return;
    event.stopPropagation();
    this.close();
  }
}
