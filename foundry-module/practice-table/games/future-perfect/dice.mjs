/**
 * What a player asked to roll.
 * @typedef {object} Request
 * @property {PracticeActor} actor
 * @property {string} name The trait's, even if the actor lacks it.
 * @property {number} sides
 * @property {number} modifier
 * @property {number} rof
 * @property {string} [attribute]
 * @property {boolean} [soak] Whether this Vigor roll is to soak wounds.
 * @property {number} [target] Only some ways of rolling record it.
 * @property {PracticeItem} [skill]
 * @property {PracticeItem} [item]
 */

/**
 * One of the ways that a SWADE table rolls. Each posts and rerolls messages in its own shape.
 * @typedef {object} Way
 * @property {string} label
 * @property {(request: Request) => Promise<unknown>} roll
 * @property {(actor: PracticeActor) => Promise<unknown>} damage
 * @property {(message: PracticeMessage) => HTMLElement[]} controls For the owner. None on a card of another way.
 */

/**
 * A pool of trait dice and a Wild Die, as Foundry stores it, not yet rolled.
 * @param {string} label
 * @param {{sides: number, rof: number}} request
 * @returns {Source}
 */
export function traitPool(label, { sides, rof }) {
  /** @type {(kind: string, faces: number, flavor: string) => Source} */
  const member = (kind, faces, flavor) => ({
    class: "Roll",
    terms: [{ class: kind, faces, options: { flavor } }],
  });
  const rolls = [...Array.from({ length: rof }, () => member("Die", sides, label)), member("WildDie", 6, "Wild Die")];
  return {
    class: "PoolTerm",
    options: {},
    modifiers: [rof > 1 ? `kh${rof}` : "kh"],
    rolls,
  };
}

/**
 * Rolls a pool afresh, and gives the stored form of the whole roll. With no "kh" every die is kept, and modified.
 * @param {string} kind
 * @param {Source} pool
 * @param {number} modifier
 * @param {Source} options
 */
export async function rollPool(kind, pool, modifier, options = {}) {
  const keepsAll = !pool.modifiers.length;
  const rolls = [];
  for (const { terms } of pool.rolls) {
    const rolled = (await new Roll(`1d${terms[0].faces}x`).evaluate()).toJSON();
    const die = {
      ...rolled.terms[0],
      class: terms[0].class,
      options: terms[0].options,
    };
    rolls.push({
      ...rolled,
      terms: [die],
      total: Number(rolled.total) + (keepsAll ? modifier : 0),
    });
  }
  const totals = rolls.map(({ total }) => total);
  const dropped = keepsAll ? -1 : totals.lastIndexOf(Math.min(...totals));
  const results = totals.map((result, index) =>
    index === dropped ? { result, active: false, discarded: true } : { result, active: true },
  );
  const outer = keepsAll ? 0 : modifier;
  const added = outer
    ? [
        { class: "OperatorTerm", operator: "+" },
        { class: "NumericTerm", number: outer },
      ]
    : [];
  return Roll.fromData({
    class: kind,
    options: { ...options, practiceModifier: modifier },
    formula: `{${rolls.map(({ formula }) => formula).join(", ")}}${pool.modifiers}${modifier ? ` ${modifier}` : ""}`,
    terms: [{ ...pool, rolls, results }, ...added],
    total: results.reduce((sum, { result, active }) => sum + (active ? result : 0), outer),
    evaluated: true,
  });
}

/** @param {string} kind */
export async function rollDamage(kind) {
  return Roll.fromData({ ...(await new Roll("2d6x").evaluate()).toJSON(), class: kind });
}

/**
 * Rolls a message's dice again.
 * @param {PracticeMessage} message
 * @param {string} kind
 * @param {Source} options
 */
export function rollAgain(message, kind, options = {}) {
  const old = message.rolls[0].toJSON();
  return rollPool(kind, old.terms[0], old.options.practiceModifier, options);
}
