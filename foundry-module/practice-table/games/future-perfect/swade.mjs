// SWADE's own rolls. A reroll is a new message with the old one's flags.

import { actionButton } from "../widgets.mjs";
import { asMarkup } from "./chat.mjs";
import { rollAgain, rollDamage, rollPool, traitPool } from "./dice.mjs";

/** @import {Request, Way} from "./dice.mjs" */

/** @param {Request} request */
const traitName = ({ attribute, name, skill }) => (attribute ? name : (skill?.name ?? "Unskilled"));

/**
 * Rolls without posting. Gives nothing if a hook cancels it.
 * @param {Request} request
 */
export async function rollTrait(request) {
  const { actor, attribute, item } = request;
  const skill = request.skill ?? { id: null, name: "Unskilled", system: { swid: "unskilled-attempt" } };
  const pool = traitPool(traitName(request).replace(/[^A-Za-z\d\s:À-ÿ]/g, ""), request);
  const hook = attribute ? "swadePreRollAttribute" : "swadePreRollSkill";
  if (!Hooks.call(hook, actor, attribute ?? skill, { terms: [pool] }, [], { item })) return undefined;
  return rollPool("TraitRoll", pool, request.modifier);
}

/** @param {Request} request */
export async function postTrait(request) {
  const roll = await rollTrait(request);
  const heading = `${traitName(request)} ${request.attribute ? "Attribute" : "Skill"} Test`;
  await roll?.toMessage({
    speaker: ChatMessage.getSpeaker({ actor: request.actor }),
    flavor: request.soak ? "Soak Roll" : asMarkup(heading),
    flags: { swade: { targets: [] } },
  });
  return roll;
}

/** @param {PracticeMessage} message */
async function reroll(message) {
  const { speaker, flavor, flags, whisper, blind } = message.toObject();
  const roll = await rollAgain(message, "TraitRoll", { rerollMode: "benny" });
  await ChatMessage.create({ speaker, flavor, flags, whisper, blind, rolls: [roll], content: String(roll.total) });
}

/** @type {Way} */
export const swade = {
  label: "SWADE itself",
  roll: postTrait,

  async damage(actor) {
    await (await rollDamage("DamageRoll")).toMessage({ speaker: ChatMessage.getSpeaker({ actor }), flavor: "Damage" });
  },

  controls(message) {
    const ours = message.flags.swade && message.rolls[0]?.options?.practiceModifier !== undefined;
    return ours ? [actionButton("Reroll with a Benny", () => reroll(message))] : [];
  },
};
