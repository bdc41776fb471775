import { Collection } from "./collection.mjs";
import { Document, OWNERSHIP_LEVELS } from "./document.mjs";

const ASSISTANT_ROLE = 3;

export class User extends Document {
  static documentName = "User";

  active = false;
  character = null;

  get isGM() {
    return this._source.role >= ASSISTANT_ROLE;
  }

  get isSelf() {
    return this.id === game.userId;
  }

  /** True in every tab of that user. */
  get isActiveGM() {
    return game.users.activeGM === this;
  }

  /** @param {Source} user */
  getUserLevel(user) {
    return user === this ? OWNERSHIP_LEVELS.OWNER : OWNERSHIP_LEVELS.NONE;
  }

  /**
   * @param {Macro | null} macro
   * @param {number | string} slot
   */
  assignHotbarMacro(macro, slot) {
    if (macro !== null && !(macro instanceof Macro)) throw new TypeError("Only a Macro goes on the hotbar.");
    return this.update({ [`hotbar.${slot}`]: macro?.id ?? null });
  }
}

export class Users extends Collection {
  get activeGM() {
    return this.find((user) => user.active && user.isGM) ?? null;
  }
}

export class Macro extends Document {
  static documentName = "Macro";

  static fields() {
    const ownership = { default: OWNERSHIP_LEVELS.NONE, [game.userId]: OWNERSHIP_LEVELS.OWNER };
    return { name: "", type: "chat", img: null, scope: "global", command: "", author: game.userId, ownership };
  }

  execute() {
    const { type, command } = this._source;
    return type === "script"
      ? new Function(`return (async () => {${command}\n})()`)()
      : ChatMessage.create({ content: command });
  }
}
