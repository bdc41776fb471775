// Success rolls, posted in the markup that Game Aid uses.

import { el } from "../../../src/dom.mjs";

/** @typedef {{action: Source, thing: string, target: number}} Check */

/** @type {(total: number, target: number) => [classes: string, words: string]} */
function outcome(total, target) {
  if (total <= 4 || (total <= 6 && target - total >= 10)) return ["crit success", "Critical success!"];
  if (total >= Math.min(target + 10, target <= 15 ? 17 : 18)) return ["crit failure", "Critical failure!"];
  return total > Math.min(target, 16) ? ["failure", "Failure"] : ["success", "Success"];
}

/**
 * @param {Source} actor
 * @param {Check} check
 */
export async function rollCheck(actor, { action, thing, target }) {
  if (!(target > 0)) throw new Error(`${action.name} has no level to roll against.`);
  const roll = await new Roll(`3d6[${thing.replace(/[[\]]/g, "")}]`).evaluate();
  const [classes, words] = outcome(roll.total ?? 0, target);
  const encoded = btoa(String.fromCharCode(...new TextEncoder().encode(JSON.stringify(action))));
  const link = el("span", { class: "gga-app gurpslink", "data-action": encoded }, action.name);
  const defence = { "weapon-parry": "Parry: ", "weapon-block": "Block: " }[/** @type {string} */ (action.type)];
  const faces = roll.dice[0].results.map((/** @type {Source} */ die) => die.result);
  const detail = el("span", { class: "roll-detail" }, el("span", { class: classes }, words));
  const card = el(
    "div",
    { class: "roll-message gga-chat-message" },
    el("div", { class: "prefix" }, defence, el("div", { class: "roll-result" }, link), ` (${target})`),
    el("div", { class: "roll-result" }, el("span", { class: "roll-value" }, `${roll.total}`), detail),
    el("div", { class: "aside" }, faces.join(" + ")),
  );
  return roll.toMessage({ speaker: ChatMessage.getSpeaker({ actor }), content: card.outerHTML });
}

/** @type {(entry: Source, spell?: boolean) => Check} */
export const skillCheck = ({ name, level }, spell = false) => ({
  action: { type: "skill-spell", name, isSkillOnly: !spell, isSpellOnly: spell },
  thing: name,
  target: level,
});

/** @type {(entry: Source, use: "melee" | "ranged" | "parry" | "block") => Check} */
export function weaponCheck(entry, use) {
  const attack = use === "melee" || use === "ranged";
  const name = entry.mode ? `${entry.name} (${entry.mode})` : entry.name;
  const isRanged = use === "ranged";
  const action = { type: attack ? "attack" : `weapon-${use}`, name, isMelee: !isRanged, isRanged };
  return { action, thing: entry.name, target: parseInt(entry[attack ? "level" : use]) };
}

/** @type {(name: string, value: number) => Check} */
export const attributeCheck = (name, value) => ({
  action: { type: "attribute", name, attribute: name, attrkey: name },
  thing: name,
  target: value,
});
