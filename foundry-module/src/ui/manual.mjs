/** The manual in a window. Its pages come with the module, so a player who cannot reach the app can read them. */

import { el } from "../dom.mjs";
import { report, SkillkeeperError } from "../errors.mjs";
import { keepKeyboardInHeader, KEEPS_KEYBOARD } from "./keyboard.mjs";

class ManualWindow extends foundry.applications.api.ApplicationV2 {
  /** @override Foundry names its hooks after this, and the bundler would shorten it. */
  static name = "ManualWindow";

  /** @override */
  static DEFAULT_OPTIONS = {
    id: "skillkeeper-manual",
    classes: ["skillkeeper", "skillkeeper-manual"],
    window: { title: "SKILLKEEPER.manual.title", icon: "fa-solid fa-circle-question", resizable: true },
    position: { width: 640, height: 600 },
  };

  /** @type {Node[]} */
  page = [];

  /** @override */
  async _renderHTML() {
    return el("article", { tabindex: 0, ...KEEPS_KEYBOARD }, ...this.page);
  }

  /**
   * @override
   * @param {any} article
   * @param {HTMLElement} content
   */
  _replaceHTML(article, content) {
    content.replaceChildren(article);
    content.onclick = (event) => {
      const target = /** @type {Element} */ (event.target).closest("a:not([target])")?.getAttribute("href");
      if (!target) return;
      event.preventDefault();
      const [page, heading] = target.split(/\.html#?/);
      openManual(page, heading).catch(report);
    };
  }
}

/** @type {ManualWindow | undefined} */
let shown;

/**
 * @param {string} page It may come from an actor's flags, so it is never taken as a path.
 * @param {string} [heading]
 */
export async function openManual(page, heading) {
  const response = await fetch(new URL(`manual/${page.replace(/[^\w-]/g, "")}.html`, import.meta.url));
  if (!response.ok) throw SkillkeeperError.saying("refused", "error.noPage");
  shown ??= new ManualWindow();
  shown.page = [...new DOMParser().parseFromString(await response.text(), "text/html").body.childNodes];
  await shown.render({ force: true });
  keepKeyboardInHeader(shown.element);
  shown.element.querySelector("article")?.focus();
  if (heading) shown.element.querySelector(`[id="${heading}"]`)?.scrollIntoView();
}
