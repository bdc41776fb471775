/** @import {Button, Link, View} from "../protocol.js" */
/** @import {Host} from "./blocks.mjs" */

import { registerAction } from "../actions.mjs";
import { el } from "../dom.mjs";
import { addToDraft, saveDrafts } from "../drafts.mjs";
import { hasCode, messageOf, reportUnlessAway, SkillkeeperError } from "../errors.mjs";
import { connection } from "../connection/connection.mjs";
import { isOverdue } from "../connection/overdue.mjs";
import { show, t } from "../text.mjs";
import { atMost, oneAtATime } from "../turns.mjs";
import { drawBlocks } from "./blocks.mjs";
import { commandOf, pressableButton } from "./buttons.mjs";
import { confirmDialog } from "./dialogs.mjs";
import { readFile, saveFile } from "./files.mjs";
import { keepingFocus, keepKeyboardInHeader, KEEPS_KEYBOARD, takesTyping } from "./keyboard.mjs";
import { getPageOrLocal, noticeView, sendCommandOrConnect } from "./local-pages.mjs";
import { redraw } from "./redraw.mjs";
import { leaveCommand } from "./stored-pages.mjs";
import { LINK_TOKEN, linkToken, tokenNotices } from "./unlinked-tokens.mjs";

const { ApplicationV2 } = foundry.applications.api;
const TYPING_PAUSE_MS = 250;
const SECONDS_FOR_A_DRAFT = 2;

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
  await opened.go(page, params);
}

/** @param {{previews?: boolean}} [which] A preview stays as it was read, unless asked for. */
export function refreshWindows({ previews = false } = {}) {
  for (const opened of windows.values()) if (previews || opened.view.live) opened.refresh();
}

registerAction(LINK_TOKEN, (params) => linkToken(params).finally(refreshWindows));

/** Shows any page. It knows no rules: it sends what was typed, and the commands that buttons carry. */
class PageWindow extends ApplicationV2 {
  /** @override */
  static DEFAULT_OPTIONS = {
    classes: ["skillkeeper", "skillkeeper-window"],
    window: { title: "SKILLKEEPER.name", icon: "fa-solid fa-book-bookmark", resizable: true },
    position: { width: 860 },
  };

  /** @type {View & {fromFlags?: boolean}} */
  view = noticeView("", "");
  #key;
  /** @type {{page: string, params: Record<string, string>, values: Record<string, unknown>}} */
  #at = { page: "", params: {}, values: {} };
  #shownPage = "";
  /** The address that `view` was drawn for. Until the next page comes, its fields may still report a change. */
  #shownAt = this.#at;
  /** The values that `view` was drawn from, as JSON. */
  #shownValues = "";
  /** @type {Map<string, boolean>} */
  #folds = new Map();
  #remark = { text: "", bad: false };
  #pressing = false;
  #unseenEntries = false;
  #refreshSoon = foundry.utils.debounce(() => this.refresh(), TYPING_PAUSE_MS);

  /** @param {string} key */
  constructor(key) {
    // Short enough to leave the hotbar clear, since skills are dragged to it.
    super({ id: `skillkeeper-${key}`, position: { height: Math.min(760, innerHeight - 130) } });
    this.#key = key;
  }

  /** @override */
  get title() {
    return show(this.view.title) || t("name");
  }

  /**
   * @param {string} page
   * @param {Record<string, string>} params
   */
  async go(page, params, remark = "") {
    this.#at = { page, params, values: {} };
    this.#unseenEntries = false;
    this.#folds.clear();
    this.#remark = { text: remark, bad: false };
    await this.refresh();
    if (!this.rendered) return;
    if (this.minimized) await this.maximize();
    this.#comeForward();
  }

  #comeForward() {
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

  refresh = oneAtATime(async () => {
    const at = this.#at;
    const values = { ...at.values };
    /** @type {View} */
    let view;
    try {
      view = await this.#draw({ ...at, values });
    } catch (error) {
      view = { ...noticeView(this.title, messageOf(error), "bad"), tabs: this.view.tabs };
    }
    if (at !== this.#at || windows.get(this.#key) !== this) return;
    if (at === this.#shownAt) this.#noteEntriesFromElsewhere(view);
    this.view = view;
    this.#shownPage = at.page;
    this.#shownAt = at;
    // What the draft has is shown from there, so that a later change from another window is not hidden.
    for (const [name, value] of Object.entries(view.draft?.fields ?? {})) {
      if (values[name] !== value || at.values[name] !== value) continue;
      delete values[name];
      delete at.values[name];
    }
    this.#shownValues = JSON.stringify(values);
    await this.render({ force: !this.element, window: { title: this.title } });
  });

  /**
   * Leaving a field draws the page again, so another window's entries can arrive in the middle of a click.
   * @param {View} view
   */
  #noteEntriesFromElsewhere({ draft }) {
    if (!draft || !this.view.draft) return;
    const known = this.view.draft.fields;
    const own = this.#shownAt.values;
    const names = Object.keys({ ...known, ...draft.fields }).filter((name) => !(name in own));
    this.#unseenEntries ||= names.some((name) => known[name] !== draft.fields[name]);
  }

  /** @param {import("../requests.mjs").PageAddress} at */
  async #draw(at) {
    if (connection.status === "open" && !isOverdue())
      await atMost(saveDrafts().catch(reportUnlessAway), SECONDS_FOR_A_DRAFT);
    return getPageOrLocal(at);
  }

  /** @override */
  async _renderHTML() {
    const { draft, fromFlags } = this.view;
    const { values } = this.#shownAt;
    /** @type {Host} */
    const host = {
      id: this.id,
      folds: this.#folds,
      values: { ...draft?.fields, ...values },
      edit: (name, value, finished) => {
        values[name] = value;
        if (draft) {
          addToDraft(draft.save, name, value);
          saveDrafts().catch(reportUnlessAway);
        }
        if (fromFlags) return;
        if (finished) this.refresh();
        else this.#refreshSoon();
      },
      // An actor's owners can edit its flags, so a button found there must never send a GM's command.
      press: fromFlags && game.user.isGM ? undefined : (button, file) => this.#press(button, file),
      follow: ({ page, params }) => this.go(page, params),
    };
    const { tabs, footer } = this.view;
    const showsParty = this.#shownPage === "party" && connection.status === "open";
    const blocks = [...(showsParty ? tokenNotices() : []), ...this.view.blocks];
    const links = drawBlocks(tabs, host);
    links[tabs.findIndex((/** @type {Link} */ tab) => tab.page === this.#shownPage)]?.setAttribute(
      "aria-current",
      "page",
    );
    const { text, bad } = this.#remark;
    return [
      el("nav", { class: "sk-tabs", "aria-label": show(this.view.title), hidden: !tabs.length }, ...links),
      el(
        "div",
        { class: "sk-page sk-stack", tabindex: 0, id: `${this.id}-page`, ...KEEPS_KEYBOARD },
        ...drawBlocks(blocks, host),
      ),
      el("div", { class: `sk-status ${bad ? "sk-bad" : "sk-good"}`, role: "status", id: `${this.id}-status` }, text),
      el("div", { class: "sk-footer", hidden: !footer.length, id: `${this.id}-footer` }, ...drawBlocks(footer, host)),
    ];
  }

  /**
   * @override
   * @param {any} drawn
   * @param {HTMLElement} content
   */
  _replaceHTML(drawn, content) {
    keepingFocus(content, () => redraw(content, drawn), ".sk-page");
    this.element.dataset.page = this.#shownPage;
    content.onkeydown = (event) => this.#pressOnEnter(event);
    content.ondragover = (event) => event.preventDefault();
    content.ondrop = (event) => this.#dropAnywhere(event);
  }

  /** @override */
  async _onRender() {
    keepKeyboardInHeader(this.element);
    this.element.onkeydown = (event) => this.#closeOnEscape(event);
  }

  /** @override */
  _onClose() {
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

  /**
   * Enter saves a form, but never commits a preview.
   * @param {KeyboardEvent} event
   */
  #pressOnEnter(event) {
    if (event.key !== "Enter" || !this.view.live || !(/** @type {Element} */ (event.target).matches("input"))) return;
    /** @type {HTMLElement | null} */ (this.element.querySelector(".sk-footer .sk-button.sk-strong"))?.click();
  }

  /**
   * A file or an item that misses its field goes to the page's first one.
   * @param {DragEvent} event
   */
  #dropAnywhere(event) {
    event.preventDefault();
    const target = this.element.querySelector(event.dataTransfer?.files.length ? ".sk-drop" : ".sk-item");
    /** @type {HTMLElement | null} */ (target)?.ondrop?.(event);
  }

  /**
   * The button as it stands with all that has been typed, even if the page has not been drawn again since.
   * @param {Button} chosen
   */
  async #upToDate(chosen) {
    if (!chosen.reads_fields) return chosen;
    const drawn = this.#shownValues === JSON.stringify(this.#at.values);
    const view = drawn ? this.view : await this.#draw({ ...this.#at, values: { ...this.#at.values } });
    this.#noteEntriesFromElsewhere(view);
    if (this.#unseenEntries) throw SkillkeeperError.saying("stale", "draft.changed");
    return pressableButton(view, chosen.name, chosen.shown);
  }

  /** @param {Button} button */
  async #leave(button) {
    const at = this.#shownAt;
    const remark = await leaveCommand(button, this.view, at);
    await this.go("character", { character: at.params.character }, remark);
  }

  /**
   * @param {Button} chosen
   * @param {File} [file]
   */
  async #press(chosen, file) {
    if (this.#pressing) return;
    this.#pressing = true;
    try {
      if (this.view.fromFlags) return await this.#leave(chosen);
      const button = await this.#upToDate(chosen);
      if (button.confirm && !(await confirmDialog(show(button.confirm)))) return;
      const { notice, download } = await sendCommandOrConnect(commandOf(button, file && (await readFile(file))));
      if (download) saveFile(download);
      this.#pressing = false;
      if (button.then) return await this.go(button.then.page, button.then.params, show(notice));
      if (button.saves_fields) this.#at = { ...this.#at, values: {} };
      this.#remark = { text: show(notice), bad: false };
      await this.refresh();
    } catch (error) {
      this.#remark = { text: messageOf(error), bad: true };
      // After any other failure the page stays, and with it all that was typed.
      await (hasCode(error, "stale", "refused") ? this.refresh() : this.render());
    } finally {
      this.#pressing = this.#unseenEntries = false;
    }
  }
}
