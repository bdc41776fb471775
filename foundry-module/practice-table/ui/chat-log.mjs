import { el } from "../../src/dom.mjs";
import { ApplicationV2 } from "../api/application.mjs";
import { DialogV2 } from "../api/dialog.mjs";
import { Hooks } from "../api/hooks.mjs";
import { onChange } from "../api/sync.mjs";
import { modeKey, modes } from "../api/visibility.mjs";
import { icon, iconButton, markup, showMenu } from "./widgets.mjs";

/** Like Foundry, the log draws only its newest messages. */
const SHOWN = 100;

/** @param {{formula: string, total?: number | string}} roll */
function rollBox({ formula, total }) {
  return el(
    "div",
    { class: "dice-roll" },
    el("div", { class: "dice-formula" }, formula),
    el("div", { class: "dice-total" }, `${total}`),
  );
}

/** @param {PracticeMessage} message */
function messageBody(message) {
  if (!message.isContentVisible)
    return el("div", { class: "message-content" }, rollBox({ formula: "???", total: "?" }));
  const body = markup("div", "message-content", message.content);
  if (message.isRoll && !body.childElementCount) body.replaceChildren(...message.rolls.map(rollBox));
  return body;
}

/** @param {PracticeMessage} message */
function drawMessage(message) {
  const { author, blind, whisper, isContentVisible } = message;
  const time = new Date(message.timestamp).toLocaleTimeString([], { timeStyle: "short" });
  const recipients = whisper.map((id) => game.users.get(id)?.name).join(", ");
  const header = el(
    "header",
    { class: "message-header" },
    el("span", { class: "message-sender" }, (isContentVisible && message.speaker.alias) || author?.name),
    el("span", { class: "message-metadata" }, time),
    recipients && el("span", { class: "whisper-to" }, `To: ${recipients}`),
    isContentVisible
      ? markup("span", "flavor-text", message.flavor)
      : el("span", { class: "flavor-text" }, "Rolled in secret"),
  );
  const classes = ["chat-message", "message", whisper.length && "whisper", blind && "blind"].filter(Boolean).join(" ");
  const element = el("li", { class: classes, "data-message-id": message.id }, header, messageBody(message));
  element.style.borderColor = author?.color ?? "";
  if (isContentVisible) CONFIG.practiceGame.drawMessage?.(message, element);
  Hooks.callAll("renderChatMessageHTML", message, element, {});
  return element;
}

/**
 * Foundry 13 and 14 name an entry's fields differently, and pass different arguments.
 * @param {Source} entry
 * @param {HTMLElement} target
 */
function menuEntry(entry, target) {
  const old = game.release.generation === 13;
  const [label, visible = true, action] = old
    ? [entry.name, entry.condition, entry.callback]
    : [entry.label, entry.visible, entry.onClick];
  if (!label || !action)
    throw new Error(`A context menu entry lacks the fields of Foundry ${game.release.generation}.`);
  if (!(typeof visible === "function" ? visible(target) : visible)) return [];
  const picture = entry.icon?.startsWith("<") ? markup("span", "", entry.icon) : icon(entry.icon ?? "");
  return { label, icon: picture, run: (/** @type {Event} */ event) => (old ? action(target) : action(event, target)) };
}

/** @param {PracticeMessage} message */
function ownMenuEntries(message) {
  if (!game.user.isGM) return [];
  const reveal = {
    label: "Reveal to everyone",
    icon: icon("fa-solid fa-eye"),
    run: () => message.update({ whisper: [], blind: false }),
  };
  return [
    ...(message.whisper.length ? [reveal] : []),
    { label: "Delete", icon: icon("fa-solid fa-trash"), run: () => message.delete() },
  ];
}

async function clearChat() {
  const sure = await DialogV2.confirm({
    window: { title: "Clear chat" },
    content: "<p>Delete every chat message?</p>",
  });
  if (sure) await ChatMessage.deleteDocuments(game.messages.map((/** @type {PracticeMessage} */ { id }) => id));
}

function chatControls() {
  const select = el(
    "select",
    { "aria-label": "Roll visibility" },
    ...modes().map(({ id, label }) => el("option", { value: id }, label)),
  );
  select.value = game.settings.get("core", modeKey());
  select.onchange = () => game.settings.set("core", modeKey(), select.value);
  return el(
    "div",
    { class: "chat-controls" },
    select,
    iconButton("Pop out the chat", "fa-solid fa-up-right-from-square", () => ui.chat.renderPopout()),
    game.user.isGM && iconButton("Clear chat", "fa-solid fa-trash", clearChat),
  );
}

/** The list of messages. As in Foundry, it scrolls when a message is posted, and does not follow one that grows. */
class MessageList {
  #log = el("ol", { class: "chat-log themed theme-light" });
  scroller = el("div", { class: "chat-scroll", tabindex: 0 }, this.#log);
  /** As of the last scroll event. */
  isAtBottom = true;

  /** @param {Source} app */
  constructor(app) {
    /** @type {Source[]} */
    const entries = [];
    Hooks.callAll("getChatMessageContextOptions", app, entries);
    this.#log.addEventListener("contextmenu", (event) => {
      const target = /** @type {HTMLElement | null} */ (/** @type {Element} */ (event.target).closest(".chat-message"));
      if (!target) return;
      event.preventDefault();
      const message = game.messages.get(target.dataset.messageId);
      showMenu([...ownMenuEntries(message), ...entries.flatMap((entry) => menuEntry(entry, target))], event);
    });
    this.scroller.addEventListener("scroll", () => {
      const { scrollHeight, scrollTop, clientHeight } = this.scroller;
      this.isAtBottom = scrollHeight - scrollTop - clientHeight < 2;
    });
    this.redraw(game.messages.contents.slice(-SHOWN).map((/** @type {PracticeMessage} */ { id }) => id));
  }

  scrollBottom() {
    this.scroller.scrollTop = this.scroller.scrollHeight;
  }

  /** @param {string[]} ids */
  redraw(ids) {
    const newest = new Set(game.messages.contents.slice(-SHOWN));
    let follow = false;
    for (const id of ids) {
      const message = game.messages.get(id);
      const existing = this.#log.querySelector(`[data-message-id="${CSS.escape(id)}"]`);
      if (!newest.has(message) || !message.visible) existing?.remove();
      else if (existing) existing.replaceWith(drawMessage(message));
      else {
        this.#log.append(drawMessage(message));
        follow ||= this.isAtBottom || message.isAuthor;
      }
    }
    while (this.#log.childElementCount > SHOWN) this.#log.firstElementChild?.remove();
    if (follow) this.scrollBottom();
  }
}

/** A second chat log in a window, which keeps its own place. */
class ChatLogPopout extends ApplicationV2 {
  static DEFAULT_OPTIONS = { id: "chat-popout", window: { title: "Chat" }, position: { width: 320, height: 520 } };

  list = new MessageList(this);

  get isAtBottom() {
    return this.list.isAtBottom;
  }

  async scrollBottom() {
    this.list.scrollBottom();
  }

  async _renderHTML() {
    return this.list.scroller;
  }

  /** @type {(scroller: HTMLElement, content: HTMLElement) => void} */
  _replaceHTML(scroller, content) {
    content.replaceChildren(scroller);
  }

  _onRender() {
    this.list.scrollBottom();
  }
}

export function chatLog() {
  const app = {
    element: el("section", { id: "chat", "aria-label": "Chat" }, chatControls()),
    rendered: true,
    /** @type {ChatLogPopout | undefined} It stays for a while after it is closed. */
    popout: undefined,
    /** @returns {boolean} */
    get isAtBottom() {
      return list.isAtBottom;
    },
    async scrollBottom() {
      list.scrollBottom();
    },
    async renderPopout() {
      if (!app.popout?.rendered) app.popout = new ChatLogPopout();
      await app.popout.render({ force: true });
    },
  };
  const list = new MessageList(app);
  app.element.prepend(list.scroller);
  onChange("ChatMessage", (ids) => {
    list.redraw(ids);
    if (app.popout?.rendered) app.popout.list.redraw(ids);
  });
  return app;
}
