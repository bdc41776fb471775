import { Actor } from "./actor.mjs";
import { Document } from "./document.mjs";
import { applyChanges } from "./utils.mjs";

/** A token on the table's one scene. An unlinked one shows its actor with its own changes, the `delta`, laid on top. */
export class TokenDocument extends Document {
  static documentName = "Token";

  actorId = "";
  actorLink = false;

  static fields() {
    return { name: "", actorId: null, actorLink: false, delta: {} };
  }

  get actor() {
    const base = game.actors.get(this.actorId);
    if (!base || this.actorLink) return base ?? null;
    const { items = [], effects = [], ...changes } = structuredClone(this._source.delta ?? {});
    const source = applyChanges(base.toObject(), changes);
    source.items = withOwn(source.items, items);
    source.effects = withOwn(source.effects, effects);
    return Object.assign(new Actor().reset(source), { isToken: true });
  }

  /**
   * Linking a token discards its own data.
   * @param {Source} changes
   * @param {Source} [options]
   */
  update(changes, options) {
    return super.update(changes.actorLink ? { ...changes, delta: null } : changes, options);
  }
}

/**
 * A token's own copy of an item or effect replaces the actor's as a whole.
 * @param {Source[]} inherited
 * @param {Source[]} own
 */
function withOwn(inherited, own) {
  return [...own, ...inherited.filter(({ _id }) => !own.some((copy) => copy._id === _id))];
}
