// Sums of dice and numbers, such as "1d8x[Fighting] + 2". Rolls of a system's own classes are kept as they were stored.

import { applyMode, chosenMode } from "./visibility.mjs";

/** @type {number[]} What the next dice will show. */
export const forcedDice = [];

const TERM = /\s*(?:([+-])|(?:(\d*)d(\d+)(x?)|(\d+))(?:\[([^\]]*)\])?)\s*/gy;

/** @param {number} faces */
function rollDie(faces) {
  const face = forcedDice.shift() ?? Math.floor(Math.random() * faces) + 1;
  if (face < 1 || face > faces) throw new Error(`A d${faces} cannot be forced to show ${face}.`);
  return face;
}

class Term {
  /** @type {Source} */
  options = {};
  evaluated = false;
  class = "";
  /** @type {number | undefined} */ number;
  /** @type {number | undefined} */ faces;
  /** @type {string | undefined} */ operator;
  /** @type {string[] | undefined} */ modifiers;
  /** @type {Source[] | undefined} */ results;
  /** @type {Source[] | undefined} */ rolls;

  /** @param {Source} data */
  constructor(data) {
    Object.assign(this, data);
  }

  get flavor() {
    return this.options.flavor ?? "";
  }

  get formula() {
    const dice = this.faces ? `d${this.faces}${this.modifiers?.join("")}` : "";
    return this.operator ? ` ${this.operator} ` : `${this.number}${dice}${this.flavor && `[${this.flavor}]`}`;
  }

  /** @returns {number} */
  get total() {
    return this.results?.reduce((sum, { result, active }) => sum + (active ? result : 0), 0) ?? this.number ?? 0;
  }

  evaluate() {
    for (let left = this.number ?? 0; this.faces && left > 0; left--) {
      const result = rollDie(this.faces);
      const exploded = result === this.faces && this.modifiers?.includes("x");
      this.results?.push({ result, active: true, ...(exploded && { exploded }) });
      if (exploded) left++;
    }
    this.evaluated = true;
  }
}

/** @param {string} formula */
function parse(formula) {
  const matches = [...formula.matchAll(TERM)];
  if (!formula || matches.map(([text]) => text).join("") !== formula) {
    throw new Error(`The practice table rolls sums of dice and numbers, and cannot read “${formula}”.`);
  }
  return matches.map(([, operator, count, faces, explodes, number, flavor]) => {
    if (operator) return new Term({ class: "OperatorTerm", operator });
    const options = { flavor: flavor ?? null };
    if (number) return new Term({ class: "NumericTerm", options, number: Number(number) });
    const modifiers = explodes ? ["x"] : [];
    return new Term({
      class: "Die",
      options,
      number: Number(count || 1),
      faces: Number(faces),
      modifiers,
      results: [],
    });
  });
}

export class Roll {
  /** @type {number | undefined} */
  total;
  _evaluated = false;
  #className = this.constructor.name;

  /**
   * @param {string} formula
   * @param {Source} data Values for its `@name` references.
   * @param {Source} options
   */
  constructor(formula, data = {}, options = {}) {
    this.terms = parse(formula.replace(/@(\w+)/g, (_whole, name) => data[name] ?? 0));
    this.formula = this.terms.map((term) => term.formula).join("");
    this.options = options;
  }

  /** @param {Source} data */
  static fromData(data) {
    const roll = new Roll("0", {}, data.options);
    roll.#className = data.class;
    const terms = data.terms.map((/** @type {Source} */ term) => new Term(term));
    return Object.assign(roll, { terms, formula: data.formula, total: data.total, _evaluated: data.evaluated });
  }

  /** @returns {Source[]} */
  get dice() {
    return this.terms.flatMap(
      (term) => term.rolls?.flatMap((roll) => Roll.fromData(roll).dice) ?? (term.faces ? term : []),
    );
  }

  /** @param {Source} [_options] */
  async evaluate(_options) {
    if (this._evaluated) throw new Error("This roll has been evaluated already.");
    let sign = 1;
    this.total = 0;
    for (const term of this.terms) {
      term.evaluate();
      this.total += sign * term.total;
      sign = term.operator ? sign * Number(`${term.operator}1`) : 1;
    }
    this._evaluated = true;
    return this;
  }

  toJSON() {
    const { options, formula, total } = this;
    const terms = JSON.parse(JSON.stringify(this.terms));
    return { class: this.#className, options, dice: [], formula, terms, total, evaluated: this._evaluated };
  }

  /**
   * @param {Source} data
   * @param {Source} options
   */
  async toMessage(data = {}, options = {}) {
    if (!this._evaluated) await this.evaluate();
    const message = applyMode({ content: String(this.total), ...data, rolls: [this] }, chosenMode(options));
    return ChatMessage.create(message);
  }
}
