import { Roll } from "./dice.mjs";
import { Document, OWNERSHIP_LEVELS } from "./document.mjs";
import { applyMode, chosenMode } from "./visibility.mjs";

export class ChatMessage extends Document {
  static documentName = "ChatMessage";

  content = "";
  flavor = "";
  blind = false;
  timestamp = 0;
  /** @type {string[]} */
  whisper = [];
  /** @type {Source} */
  speaker = {};
  /** @type {Roll[] | undefined} */
  #rolls;

  static fields() {
    return {
      type: "base",
      system: {},
      style: 0,
      author: game.userId,
      timestamp: Date.now(),
      flavor: "",
      content: "",
      speaker: { scene: null, actor: null, token: null },
      whisper: [],
      blind: false,
      rolls: [],
      sound: null,
      emote: false,
    };
  }

  /** @param {Source} data */
  static toStored(data) {
    const source = super.toStored({ author: data.user, ...data });
    source.rolls = source.rolls.map((/** @type {unknown} */ roll) =>
      typeof roll === "string" ? roll : JSON.stringify(roll),
    );
    source.whisper = source.whisper.map((/** @type {any} */ user) => user._id ?? user);
    return source;
  }

  /**
   * @param {Source[]} list
   * @param {Source} options
   */
  static async createDocuments(list, options = {}) {
    const mode = chosenMode(options);
    return super.createDocuments(mode ? list.map((data) => applyMode({ ...data }, mode)) : list, options);
  }

  /** @param {{actor?: Source | null, alias?: string}} [who] */
  static getSpeaker({ actor, alias } = {}) {
    return { scene: null, actor: actor?.id ?? null, token: null, alias: alias ?? actor?.name ?? game.user.name };
  }

  /** @param {Source} speaker */
  static getSpeakerActor(speaker) {
    return game.actors.get(speaker.actor) ?? null;
  }

  /**
   * @param {string} name
   * @returns {Source[]}
   */
  static getWhisperRecipients(name) {
    return game.users.filter((/** @type {Source} */ user) =>
      name.toUpperCase() === "GM" ? user.isGM : user.name === name,
    );
  }

  /** @param {Source} source */
  reset(source) {
    this.#rolls = undefined;
    return super.reset(source);
  }

  /** @returns {Roll[]} */
  get rolls() {
    return (this.#rolls ??= this._source.rolls.flatMap((/** @type {string} */ json) => {
      try {
        return Roll.fromData(JSON.parse(json));
      } catch {
        // As in Foundry, a message with a damaged roll still loads.
        return [];
      }
    }));
  }

  get author() {
    return game.users.get(this._source.author) ?? null;
  }

  get isAuthor() {
    return this._source.author === game.userId;
  }

  get isRoll() {
    return this._source.rolls.length > 0;
  }

  get speakerActor() {
    return ChatMessage.getSpeakerActor(this.speaker);
  }

  /** Everyone sees that a secret roll was made. A whisper that is not a roll is not shown to others at all. */
  get visible() {
    return !this.whisper.length || this.isRoll || this.isAuthor || this.whisper.includes(game.userId);
  }

  get isContentVisible() {
    return !this.whisper.length || this.whisper.includes(game.userId) || (this.isAuthor && !this.blind);
  }

  /** @param {Source} user */
  getUserLevel(user) {
    return user.id === this._source.author ? OWNERSHIP_LEVELS.OWNER : OWNERSHIP_LEVELS.NONE;
  }
}
