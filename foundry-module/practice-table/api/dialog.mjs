import { el } from "../../src/dom.mjs";
import { formValues, icon, markup } from "../ui/widgets.mjs";
import { ApplicationV2 } from "./application.mjs";

export class DialogV2 extends ApplicationV2 {
  static DEFAULT_OPTIONS = { id: "dialog-{id}", classes: ["dialog"], tag: "dialog" };

  /**
   * @param {Source} config
   * @returns {Promise<any>} What the pressed button's callback returns, or else its action. Null if dismissed.
   */
  static wait(config) {
    if (!config.buttons?.length) throw new Error("A dialog needs at least one button.");
    return new Promise((resolve, reject) => {
      const renderOptions = game.release.generation >= 14 ? config.renderOptions : {};
      new this({ ...config, submit: resolve }).render({ ...renderOptions, force: true }).catch(reject);
    });
  }

  /** @param {Source} config */
  static confirm({ yes, no, buttons = [], ...config }) {
    const answers = [
      { action: "yes", label: "Yes", icon: "fa-solid fa-check", callback: () => true, ...yes },
      { action: "no", label: "No", icon: "fa-solid fa-xmark", default: true, callback: () => false, ...no },
    ];
    return this.wait({ position: { width: 400 }, ...config, buttons: [...answers, ...buttons] });
  }

  /** @param {Source} config */
  static prompt({ ok, buttons = [], ...config }) {
    const confirm = { action: "ok", label: "Confirm", icon: "fa-solid fa-check", default: true, ...ok };
    return this.wait({ position: { width: 400 }, ...config, buttons: [confirm, ...buttons] });
  }

  /** @param {Source} config */
  static input({ ok, ...config }) {
    /** @type {(event: Event, button: {form: HTMLFormElement}) => Source} */
    const callback = (_event, button) => formValues(button.form);
    return this.prompt({ ...config, ok: { callback, ...ok } });
  }

  async _renderHTML() {
    const { content = "" } = this.options;
    if (content instanceof Element && (content.tagName !== "DIV" || content.hasAttributes())) {
      throw new Error("A dialog's content element must be a div with no attributes.");
    }
    /** @type {Source[]} */
    const configs = this.options.buttons;
    const preferred = configs.find((config) => config.default) ?? configs[0];
    const buttons = configs.map((config) => {
      const attributes = { type: "submit", "data-action": config.action, autofocus: config === preferred };
      return el(
        "button",
        attributes,
        config.icon && icon(config.icon),
        el("span", {}, game.i18n.localize(config.label)),
      );
    });
    // Foundry keeps only the markup of a content element, so listeners and typed values on it are lost.
    const body = markup("div", "dialog-content standard-form", content.innerHTML ?? content);
    const form = el(
      "form",
      { class: "dialog-form standard-form" },
      body,
      el("footer", { class: "form-footer" }, ...buttons),
    );
    form.addEventListener("submit", async (event) => {
      event.preventDefault();
      const config = configs[buttons.findIndex((button) => button === event.submitter)] ?? preferred;
      this.options.submit((await config.callback?.(event, event.submitter, this)) ?? config.action);
      this.close();
    });
    return form;
  }

  /** @type {(form: HTMLElement, content: HTMLElement) => void} */
  _replaceHTML(form, content) {
    content.replaceChildren(form);
  }

  _onRender() {
    this.element.setAttribute("aria-label", this.title);
    const dialog = /** @type {HTMLDialogElement} */ (this.element);
    if (this.options.modal) {
      dialog.open = false;
      dialog.showModal();
    }
    /** @type {HTMLElement} */ (this.element.querySelector("[autofocus]")).focus();
    this.element.onkeydown = (event) => {
      if (event.key !== "Escape") return;
      event.stopPropagation();
      this.close();
    };
    this.options.render?.(new Event("render"), this);
  }

  _onClose() {
    this.options.submit(null);
  }
}
