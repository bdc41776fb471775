import { el } from "../../src/dom.mjs";
import { ApplicationV2 } from "../api/application.mjs";
import { Hooks } from "../api/hooks.mjs";
import { onChange } from "../api/sync.mjs";
import { button, icon, showMenu } from "./widgets.mjs";

export const redraws = { count: 0 };
/** @type {Map<string, Sheet>} */
const sheets = new Map();

class Sheet extends ApplicationV2 {
  /** @type {Source} */
  static DEFAULT_OPTIONS = {
    classes: ["sheet", "actor"],
    window: { resizable: true },
    position: { width: 520, left: 70, top: 60 },
  };

  /** @param {PracticeActor} actor */
  constructor(actor) {
    super({ id: `sheet-${actor.id}` });
    this.actor = this.document = actor;
  }

  get title() {
    return this.actor.name;
  }

  async _renderHTML() {
    const body = el("div", { class: "sheet-body" });
    CONFIG.practiceGame.drawSheet(this.actor, body);
    redraws.count++;
    return body;
  }

  /** @type {(body: HTMLElement, content: HTMLElement) => void} */
  _replaceHTML(body, content) {
    content.replaceChildren(body);
    this.window.title.textContent = this.title;
  }
}

/** The old kind of sheet: always light, with buttons in its header that are collected once, as it opens. */
class SheetV1 extends Sheet {
  static DEFAULT_OPTIONS = { classes: ["window-app", "themed", "theme-light"] };

  _onFirstRender() {
    /** @type {Source[]} */
    const buttons = [];
    Hooks.callAll("getActorSheetHeaderButtons", this, buttons);
    for (const { label, icon: classes, class: name, onclick } of buttons) {
      this.window.close.before(
        button({ class: `header-button control ${name}` }, onclick, icon(classes), game.i18n.localize(label)),
      );
    }
  }

  _onRender() {
    // The old hook passes a jQuery list.
    Hooks.callAll("renderActorSheet", this, [this.element], {});
  }
}

/** The new kind of sheet keeps its controls in a menu. */
class ActorSheetV2 extends Sheet {
  _onFirstRender() {
    const attributes = { class: "header-control icon fa-solid fa-ellipsis-vertical", "aria-label": "Toggle Controls" };
    const toggle = button(attributes, () => {
      /** @type {Source[]} */
      const controls = [];
      Hooks.callAll("getHeaderControlsActorSheetV2", this, controls);
      const entries = controls
        .filter(({ visible = true }) => (typeof visible === "function" ? visible.call(this) : visible))
        .map(({ label, icon: classes, onClick, action }) => ({
          label,
          icon: icon(classes),
          run: onClick ?? this.options.actions[action].bind(this),
        }));
      const { left, bottom } = toggle.getBoundingClientRect();
      showMenu(entries, { clientX: left, clientY: bottom, view: toggle.ownerDocument.defaultView });
    });
    this.window.close.before(toggle);
  }
}

/** @param {PracticeActor} actor */
export function sheetOf(actor) {
  if (sheets.get(actor.id)?.actor !== actor) {
    sheets.set(actor.id, new (CONFIG.practiceGame.sheetStyle === "v1" ? SheetV1 : ActorSheetV2)(actor));
  }
  return /** @type {Sheet} */ (sheets.get(actor.id));
}

onChange("Actor", (ids) => {
  for (const id of ids) {
    if (game.actors.has(id)) sheets.get(id)?.render();
    else sheets.get(id)?.close();
  }
});
