import { Document } from "./document.mjs";

/** @param {Source[]} documents */
const typesOf = (documents) => ["base", ...new Set(documents.map(({ type }) => type))];

export class ActiveEffect extends Document {
  static documentName = "ActiveEffect";

  static fields() {
    const text = { name: "", type: "base", img: null, description: "", origin: null };
    return { ...text, system: {}, changes: [], disabled: false, transfer: true, duration: {}, statuses: [], sort: 0 };
  }
}

/** What actors and items have in common. */
class SystemDocument extends Document {
  static embeddedTypes = ["ActiveEffect"];

  /** @returns {Source} */
  static fields() {
    return { name: "", type: "", img: null, system: {}, folder: null, sort: 0, ownership: { default: 0 } };
  }

  /** @param {Source} data */
  static toStored(data) {
    if (!data.name || !data.type) throw new Error(`An ${this.documentName} needs a name and a type.`);
    return super.toStored(data);
  }

  get effects() {
    return this.embedded.ActiveEffect;
  }
}

export class Item extends SystemDocument {
  static documentName = "Item";

  static get TYPES() {
    const { actors, items = [] } = CONFIG.practiceGame;
    return typesOf([...items, ...actors.flatMap((/** @type {Source} */ actor) => actor.items ?? []), { type: "item" }]);
  }

  get actor() {
    return this.parent;
  }
}

export class Actor extends SystemDocument {
  static documentName = "Actor";
  static embeddedTypes = ["Item", "ActiveEffect"];

  isToken = false;

  static get TYPES() {
    return typesOf(CONFIG.practiceGame.actors);
  }

  static fields() {
    return { ...super.fields(), prototypeToken: { actorLink: false } };
  }

  /**
   * A game system gives a blank actor its attributes. The game's first actor of that type stands in for its template.
   * @param {Source[]} list
   * @param {Source} [options]
   */
  static async createDocuments(list, options) {
    const filled = list.map((data) => {
      const template = CONFIG.practiceGame.actors.find((/** @type {Source} */ { type }) => type === data.type);
      return { system: { attributes: template?.system?.attributes }, ...data };
    });
    return super.createDocuments(filled, options);
  }

  get items() {
    return this.embedded.Item;
  }

  get sheet() {
    return ui.sheetOf(this);
  }

  /** @param {Source} source */
  reset(source) {
    super.reset(source);
    try {
      CONFIG.practiceGame.prepare?.(this);
    } catch (error) {
      // As in Foundry, an actor whose data defeats its system still loads.
      console.warn(`${this.name} could not be prepared.`, error);
    }
    return this;
  }
}
