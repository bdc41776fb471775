// SWADE Tools. A reroll is a new message that names no parent: it keeps the dice's options, and gains its flags later.

import { actionButton } from "../widgets.mjs";
import { asMarkup } from "./chat.mjs";
import { rollAgain, rollDamage, rollPool, traitPool } from "./dice.mjs";

/** @import {Way} from "./dice.mjs" */

const TOOLS = "swade-tools";

/** @param {PracticeMessage} message */
async function reroll(message) {
  const { speaker, flavor, flags } = message.toObject();
  const again = await (await rollAgain(message, "SwadeRoll")).toMessage({ speaker, flavor });
  await again.update({ flags: { [TOOLS]: { ...flags[TOOLS], edgebonus: false } } });
}

/** @type {Way} */
export const swadeTools = {
  label: "SWADE Tools",

  async roll(request) {
    const { actor, name, attribute, soak, item, rof } = request;
    const pool = { ...traitPool(name, request), ...(rof > 1 && { modifiers: [] }) };
    const flags = {
      ...(attribute ? { rolltype: soak ? "soak" : "attribute" } : { rolltype: "skill", skill: name }),
      ...(item && { itemroll: item.id, useactor: actor.id, userof: rof }),
    };
    const roll = await rollPool("SwadeRoll", pool, request.modifier);
    const flavor = `<div>${asMarkup(name)}</div>`;
    await roll.toMessage({ speaker: ChatMessage.getSpeaker({ actor }), flavor, flags: { [TOOLS]: flags } });
  },

  async damage(actor) {
    const flags = { [TOOLS]: { rolltype: "damage", useactor: actor.id } };
    const roll = await rollDamage("SwadeRoll");
    await roll.toMessage({ speaker: ChatMessage.getSpeaker({ actor }), flavor: "<div>Damage</div>", flags });
  },

  controls(message) {
    if (!message.flags[TOOLS] || message.rolls[0]?.options?.practiceModifier === undefined) return [];
    const benny = actionButton("Reroll with a Benny", () => reroll(message));
    benny.className = "swadetools-bennyrerroll";
    const free = actionButton("Reroll for free", () => reroll(message));
    free.className = "swadetools-freereroll";
    return [benny, free];
  },
};
