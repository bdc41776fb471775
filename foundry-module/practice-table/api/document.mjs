import { EMBEDDED_FIELDS } from "../world/operations.mjs";
import { Collection } from "./collection.mjs";
import { faults } from "./faults.mjs";
import { Hooks } from "./hooks.mjs";
import { applyChanges, asJson, diffObject, expandObject, getProperty, randomID } from "./utils.mjs";

/** @import {Operation} from "../world/operations.mjs" */

export const OWNERSHIP_LEVELS = { NONE: 0, LIMITED: 1, OBSERVER: 2, OWNER: 3 };
const NEVER = new Promise(() => {});

/**
 * @param {string} type
 * @returns {typeof Document}
 */
export const documentClass = (type) => CONFIG[type].documentClass;

/**
 * @param {string} type
 * @param {Document | null} [parent]
 * @returns {Collection}
 */
export const collectionOf = (type, parent) => (parent ? parent.embedded[type] : game.collections.get(type));

/**
 * Gives a collection's document new stored data, or adds it.
 * @param {string} type
 * @param {Source} source
 * @param {Document | null} parent
 */
export function adopt(type, source, parent = null) {
  const collection = collectionOf(type, parent);
  if (collection.has(source._id)) collection.get(source._id).reset(source);
  else collection.set(source._id, new (documentClass(type))(parent).reset(source));
}

export class Document {
  static documentName = "";
  /** @type {string[]} */
  static embeddedTypes = [];

  /** @returns {Source} Every field beside the common ones, with its default. Other keys are dropped without a word. */
  static fields() {
    return {};
  }

  /** @type {Source} */
  _source = {};
  /** @type {Source} */
  system = {};
  /** @type {Source} */
  flags = {};
  name = "";
  type = "";
  /** @type {string | null} */
  pack = null;

  /** @param {Document | null} parent */
  constructor(parent = null) {
    this.parent = parent;
    this.kind = /** @type {typeof Document} */ (this.constructor);
    this.embedded = Object.fromEntries(this.kind.embeddedTypes.map((type) => [type, new Collection()]));
  }

  /**
   * Data as it would be stored: expanded, cut to the schema, and filled with defaults.
   * @param {Source} data
   * @returns {Source}
   */
  static toStored(data) {
    const given = expandObject(asJson(data));
    const time = given.timestamp ?? Date.now();
    /** @type {Source} */
    const source = { _id: randomID(), flags: {}, _stats: { createdTime: time, modifiedTime: time }, ...this.fields() };
    for (const key of Object.keys(source)) if (given[key] !== undefined) applyChanges(source, { [key]: given[key] });
    for (const type of this.embeddedTypes) {
      const field = EMBEDDED_FIELDS[type];
      source[field] = (given[field] ?? []).map((/** @type {Source} */ entry) => documentClass(type).toStored(entry));
    }
    return source;
  }

  /**
   * Prepared values are copies, so that what a system derives never reaches `_source`.
   * @param {Source} source
   */
  reset(source) {
    this._source = source;
    for (const [key, value] of Object.entries(source)) {
      if (!(key in this.kind.prototype)) Object.assign(this, { [key]: structuredClone(value) });
    }
    for (const [type, collection] of Object.entries(this.embedded)) {
      /** @type {Source[]} */
      const sources = source[EMBEDDED_FIELDS[type]];
      const kept = new Set(sources.map(({ _id }) => _id));
      for (const { id } of collection.contents) if (!kept.has(id)) collection.delete(id);
      for (const entry of sources) adopt(type, entry, this);
    }
    return this;
  }

  /** @returns {string} */
  get id() {
    return this._source._id;
  }

  get documentName() {
    return this.kind.documentName;
  }

  /** @returns {string} */
  get uuid() {
    const scope = this.pack ? `Compendium.${this.pack}` : this.parent?.uuid;
    return [scope, this.documentName, this.id].filter(Boolean).join(".");
  }

  get isOwner() {
    return this.testUserPermission(game.user, "OWNER");
  }

  get hasPlayerOwner() {
    return game.users.some((/** @type {Source} */ user) => !user.isGM && this.testUserPermission(user, "OWNER"));
  }

  /**
   * @param {Source} user
   * @returns {number}
   */
  getUserLevel(user) {
    const { ownership = {} } = this._source;
    return this.parent?.getUserLevel(user) ?? ownership[user.id] ?? ownership.default ?? OWNERSHIP_LEVELS.NONE;
  }

  /**
   * @param {Source} user
   * @param {keyof OWNERSHIP_LEVELS | number} permission
   * @returns {boolean}
   */
  testUserPermission(user, permission) {
    const level = typeof permission === "number" ? permission : OWNERSHIP_LEVELS[permission];
    if (level === undefined) throw new Error(`${permission} is not an ownership level.`);
    return user.isGM || this.getUserLevel(user) >= level;
  }

  toObject() {
    return structuredClone(this._source);
  }

  toJSON() {
    return this.toObject();
  }

  /**
   * @param {string} scope
   * @param {string} key
   */
  getFlag(scope, key) {
    return getProperty(this, flagPath(scope, key));
  }

  /**
   * @param {string} scope
   * @param {string} key
   * @param {unknown} value
   */
  setFlag(scope, key, value) {
    return this.update({ [flagPath(scope, key)]: value });
  }

  /** @param {Source} changes Made in this tab only, as a pre-create hook does. */
  updateSource(changes) {
    this.reset(applyChanges(this._source, this.#withinSchema(changes)));
  }

  /** @param {Source} changes */
  #withinSchema(changes) {
    const entries = Object.entries(expandObject(asJson(changes)));
    const embedded = entries.find(([key]) => Object.values(EMBEDDED_FIELDS).includes(key));
    if (embedded) throw new Error(`Change ${embedded[0]} through the embedded documents, not through their parent.`);
    return Object.fromEntries(entries.filter(([key]) => key.replace(/^==/, "") in this._source));
  }

  /**
   * @param {Source} data
   * @param {Source} [options]
   */
  static async create(data, options) {
    return (await this.createDocuments([data], options))[0];
  }

  /**
   * @param {Source[]} list
   * @param {Source} [options]
   */
  static async createDocuments(list, { parent = null, ...options } = {}) {
    const drafts = list
      .map((data) => ({
        data,
        draft: new this(parent).reset(this.toStored({ ...data, ...(!options.keepId && { _id: undefined }) })),
      }))
      .filter(({ data, draft }) => Hooks.call(`preCreate${this.documentName}`, draft, data, options, game.userId))
      .map(({ draft }) => draft);
    const misnamed = drafts.find(({ id }) => !/^[a-zA-Z0-9]{16}$/.test(id));
    if (misnamed) throw new Error(`“${misnamed.id}” is not an id: it must be 16 letters and digits.`);
    await Document.#submit(
      "create",
      drafts,
      drafts.map((draft) => draft._source),
      parent,
      options,
    );
    return drafts.map(({ id }) => collectionOf(this.documentName, parent).get(id));
  }

  /**
   * @param {Source} changes
   * @param {Source} [options]
   * @returns {Promise<any>} Undefined if nothing was written.
   */
  async update(changes, options) {
    return (await this.kind.updateDocuments([{ ...changes, _id: this.id }], { ...options, parent: this.parent }))[0];
  }

  /**
   * @param {Source[]} list
   * @param {Source} [options]
   */
  static async updateDocuments(list, { parent = null, ...options } = {}) {
    const updates = list.flatMap(({ _id, ...changes }) => {
      const target = Document.#find(this.documentName, parent, _id);
      const wanted = target.#withinSchema(changes);
      if (!Hooks.call(`preUpdate${this.documentName}`, target, wanted, options, game.userId)) return [];
      const diff = options.diff === false || options.recursive === false ? wanted : diffObject(target._source, wanted);
      return Object.keys(diff).length ? [{ target, entry: { ...diff, _id } }] : [];
    });
    const fault = updates.length && ["Actor", "Item"].includes(this.documentName) && faults.next();
    if (fault === "drop") return [];
    if (fault === "hang") await NEVER;
    const targets = updates.map(({ target }) => target);
    await Document.#submit(
      "update",
      targets,
      updates.map(({ entry }) => entry),
      parent,
      options,
    );
    if (fault === "hangAnswer") await NEVER;
    return targets;
  }

  async delete() {
    return (await this.kind.deleteDocuments([this.id], { parent: this.parent }))[0];
  }

  /**
   * @param {string[]} ids
   * @param {Source} [options]
   */
  static async deleteDocuments(ids, { parent = null, ...options } = {}) {
    const targets = ids.map((id) => Document.#find(this.documentName, parent, id));
    await Document.#submit(
      "delete",
      targets,
      ids.map((_id) => ({ _id })),
      parent,
      options,
    );
    return targets;
  }

  /** @type {(type: string, list: Source[], options?: Source) => Promise<any[]>} */
  createEmbeddedDocuments = (type, list, options) =>
    documentClass(type).createDocuments(list, { ...options, parent: this });
  /** @type {(type: string, list: Source[], options?: Source) => Promise<any[]>} */
  updateEmbeddedDocuments = (type, list, options) =>
    documentClass(type).updateDocuments(list, { ...options, parent: this });
  /** @type {(type: string, ids: string[], options?: Source) => Promise<any[]>} */
  deleteEmbeddedDocuments = (type, ids, options) =>
    documentClass(type).deleteDocuments(ids, { ...options, parent: this });

  /**
   * @param {string} type
   * @param {Document | null} parent
   * @param {string} id
   * @returns {Document}
   */
  static #find(type, parent, id) {
    const found = collectionOf(type, parent).get(id);
    if (!found) throw new Error(`There is no ${type} with the id ${id}.`);
    return found;
  }

  /**
   * @param {Operation["action"]} action
   * @param {Document[]} targets
   * @param {Source[]} entries
   * @param {Document | null} parent
   * @param {Source} options
   */
  static async #submit(action, targets, entries, parent, options) {
    if (!targets.length) return;
    const type = targets[0].documentName;
    if (!game.ready) throw new Error(`Wait for the ready hook before you ${action} a ${type}.`);
    if (!targets.every((target) => target.isOwner))
      throw new Error(`${game.user.name} may not ${action} this ${type}.`);
    const parents = [];
    for (let above = parent; above; above = above.parent) parents.unshift({ type: above.documentName, id: above.id });
    const roots = parent ? { type: parents[0].type, ids: [parents[0].id] } : { type, ids: targets.map(({ id }) => id) };
    await CONFIG.practiceStore.submit(asJson({ action, type, entries, roots, parents, options, userId: game.userId }));
  }
}

/**
 * @param {string} scope
 * @param {string} key
 */
function flagPath(scope, key) {
  const known = ["core", "world", game.system.id].includes(scope) || game.modules.has(scope);
  if (!known) throw new Error(`The flag scope ${scope} is not an active package.`);
  return `flags.${scope}.${key}`;
}
