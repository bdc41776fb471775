import { el } from "../../src/dom.mjs";
import { button, followPointer, icon } from "../ui/widgets.mjs";
import { leave, moveTo, openWindow } from "./detached.mjs";
import { Hooks } from "./hooks.mjs";

/** @type {Map<string, ApplicationV2>} The open windows, by id. */
export const instances = new Map();
let lastAppId = 0;
let topLayer = 100;

/**
 * @param {Source} merged
 * @param {Source} options
 * @returns {Source}
 */
function mergeOptions(merged, options) {
  for (const [key, value] of Object.entries(options)) {
    if (Array.isArray(value)) merged[key] = [...(merged[key] ?? []), ...value];
    else if (value?.constructor === Object) merged[key] = mergeOptions(merged[key] ?? {}, value);
    else merged[key] = value;
  }
  return merged;
}

export class ApplicationV2 {
  /** @type {Source} */
  static DEFAULT_OPTIONS = {
    id: "app-{id}",
    classes: ["application"],
    tag: "div",
    window: { title: "", icon: "", resizable: false, contentClasses: [] },
    actions: {},
    position: { width: "auto", height: "auto" },
  };

  /** @type {HTMLElement | null} */
  #element = null;
  /** @type {Source} */
  #window = {};
  /** @type {Promise<unknown>} Renders and closes take turns. */
  #queue = Promise.resolve();
  #rendered = false;
  #id;
  /** @type {Source[]} This class and those above it. */
  #lineage = [];

  /** @param {Source} options */
  constructor(options = {}) {
    for (let kind = this.constructor; kind.name; kind = Object.getPrototypeOf(kind)) this.#lineage.push(kind);
    const defaults = this.#lineage
      .filter((kind) => Object.hasOwn(kind, "DEFAULT_OPTIONS"))
      .map((kind) => kind.DEFAULT_OPTIONS);
    this.options = Object.freeze([...defaults.reverse(), options].reduce(mergeOptions, {}));
    this.position = { ...this.options.position };
    this.#id = this.options.id.replace("{id}", this.options.uniqueId ?? ++lastAppId);
  }

  /** @returns {string} */
  get id() {
    return this.#id;
  }

  /** @returns {string} Read on the first render only. */
  get title() {
    return game.i18n.localize(this.options.window.title);
  }

  get element() {
    return /** @type {HTMLElement} */ (this.#element);
  }

  get window() {
    return this.#window;
  }

  get rendered() {
    return this.#rendered;
  }

  get minimized() {
    return !!this.#element?.classList.contains("minimized");
  }

  async minimize() {
    this.element.classList.add("minimized");
  }

  async maximize() {
    this.element.classList.remove("minimized");
  }

  /** @param {Source | boolean} options A closed window opens, and a minimised one comes back, only with `force`. */
  render(options = {}) {
    return this.#inTurn(() => this.#render(typeof options === "boolean" ? { force: options } : { ...options }));
  }

  /** @param {Source} options */
  close(options = {}) {
    return this.#inTurn(async () => {
      if (!this.#element) return;
      this.#element.remove();
      leave(this);
      this.#element = null;
      this.#rendered = false;
      instances.delete(this.id);
      this._onClose(options);
      this.#callHooks("close");
    });
  }

  bringToFront() {
    this.element.style.zIndex = String(++topLayer);
  }

  /** @param {Source} position */
  setPosition(position = {}) {
    const { width, height, left, top } = Object.assign(this.position, position);
    const { style } = this.element;
    style.width = width === "auto" ? "" : `${width}px`;
    style.height = height === "auto" ? "" : `${height}px`;
    const { offsetWidth, offsetHeight } = this.element;
    // A new window is centred on the board, where it leaves the actors, the chat and the hotbar in reach.
    const boardWidth = document.getElementById("board")?.offsetWidth ?? innerWidth;
    const boardHeight = document.getElementById("hotbar")?.offsetTop ?? innerHeight;
    this.position.left = Math.max(0, Math.min(left ?? (boardWidth - offsetWidth) / 2, innerWidth - offsetWidth));
    this.position.top = Math.max(0, Math.min(top ?? (boardHeight - offsetHeight) / 2, innerHeight - offsetHeight));
    style.left = `${this.position.left}px`;
    style.top = `${this.position.top}px`;
    return this.position;
  }

  /** @type {(options: Source) => Promise<Source>} */
  async _prepareContext(_options) {
    return {};
  }

  /** @type {(context: Source, options: Source) => Promise<any>} */
  async _renderHTML(_context, _options) {
    throw new Error(`${this.constructor.name} must implement _renderHTML.`);
  }

  /** @type {(result: any, content: HTMLElement, options: Source) => void} */
  _replaceHTML(_result, _content, _options) {
    throw new Error(`${this.constructor.name} must implement _replaceHTML.`);
  }

  /** @type {(context: Source, options: Source) => void | Promise<void>} */
  _onFirstRender(_context, _options) {}

  /** @type {(context: Source, options: Source) => void | Promise<void>} */
  _onRender(_context, _options) {}

  /** @type {(options: Source) => void} */
  _onClose(_options) {}

  /** @param {() => Promise<void>} work */
  async #inTurn(work) {
    const turn = this.#queue.then(work);
    this.#queue = turn.catch(() => {});
    await turn;
    return this;
  }

  /** @param {Source} options */
  async #render(options) {
    options.isFirstRender = !this.#element;
    if (options.isFirstRender && !options.force) return;
    this.#rendered = false;
    const context = await this._prepareContext(options);
    const result = await this._renderHTML(context, options);
    this.#element ??= this.#drawFrame();
    this._replaceHTML(result, this.#window.content, options);
    // The frame is filled in after the content, over whatever `_replaceHTML` did to it.
    const title = options.window?.title ?? (options.isFirstRender ? this.title : undefined);
    if (title !== undefined) this.#window.title.textContent = title;
    if (options.isFirstRender) {
      document.getElementById(this.id)?.remove();
      moveTo(this, options.window?.windowId);
      instances.set(this.id, this);
    }
    this.#rendered = true;
    this.setPosition(options.position);
    if (options.force) {
      await this.maximize();
      this.bringToFront();
    }
    if (options.isFirstRender) await this._onFirstRender(context, options);
    await this._onRender(context, options);
    this.#callHooks("render", this.element, context, options);
  }

  #drawFrame() {
    const { tag, classes, actions, window: frame } = this.options;
    const title = el("h1", { class: "window-title" });
    const close = el("button", {
      type: "button",
      class: "header-control icon fa-solid fa-xmark",
      "aria-label": "Close Window",
      "data-action": "close",
    });
    const detach = button(
      { class: "header-control icon detach fa-solid fa-arrow-up-right-from-square", "aria-label": "Detach" },
      async () => moveTo(this, await openWindow({ width: element.offsetWidth, height: element.offsetHeight })),
    );
    const header = el(
      "header",
      { class: "window-header" },
      frame.icon && icon(`window-icon ${frame.icon}`),
      title,
      game.release.generation >= 14 && tag !== "dialog" && detach,
      close,
    );
    const content = el("section", { class: ["window-content", ...frame.contentClasses].join(" ") });
    const resize = frame.resizable ? el("div", { class: "window-resize-handle" }) : null;
    /** @type {HTMLElement} */
    const element = el(tag, { id: this.id, class: classes.join(" "), open: tag === "dialog" }, header, content, resize);
    this.#window = { header, title, close, content, resize };

    element.addEventListener("pointerdown", () => this.bringToFront());
    element.addEventListener("click", (event) => {
      const target = /** @type {HTMLElement | null} */ (/** @type {Element} */ (event.target).closest("[data-action]"));
      if (target?.dataset.action === "close") this.close();
      else if (target) actions[target.dataset.action ?? ""]?.call(this, event, target);
    });
    header.addEventListener("dblclick", () => (this.minimized ? this.maximize() : this.minimize()));
    followPointer(header, (x, y) => this.setPosition({ left: this.position.left + x, top: this.position.top + y }));
    if (resize) {
      followPointer(resize, (x, y) =>
        this.setPosition({ width: element.offsetWidth + x, height: element.offsetHeight + y }),
      );
    }
    return element;
  }

  /**
   * @param {string} event
   * @param {unknown[]} args
   */
  #callHooks(event, ...args) {
    for (const { name } of this.#lineage) Hooks.callAll(`${event}${name}`, this, ...args);
  }
}
