import { MODULE_ID } from "../constants.mjs";

/**
 * Stamps SWADE's own trait rolls with what only the rolling client knows: which skill it was, with which item, and
 * which roll a reroll repeats. A message by itself has only the skill's name, and that with most scripts left out.
 */
export function register() {
  // The system's hooks are unknown to Foundry's types.
  const hooks = /** @type {{on: (name: string, handler: (...args: any[]) => void) => void}} */ (Hooks);
  hooks.on("swadePreRollSkill", (_actor, skill, roll, _modifiers, options) => {
    stamp(roll, {
      kind: kindOf(skill),
      name: skill.name,
      skill: skill.id,
      item: options?.item?.id,
    });
  });
  hooks.on("swadePreRollAttribute", (_actor, attribute, roll) => {
    const label = /** @type {any} */ (CONFIG).SWADE?.attributes?.[attribute]?.long;
    stamp(roll, {
      kind: "attribute",
      name: label ? game.i18n.localize(label) : attribute,
    });
  });
  hooks.on("preCreateChatMessage", (message) => {
    // From here on it travels in the flags, which SWADE copies to a reroll.
    const found = traitDie(message.rolls.at(-1))?.options?.[MODULE_ID];
    if (found) message.updateSource({ flags: { [MODULE_ID]: { stamp: found } } });
  });
}

/**
 * Unskilled attempts and arcane devices roll a temporary skill, known only by its name in the roller's language.
 * @param {{name: string}} skill
 */
function kindOf({ name }) {
  if (name === game.i18n.localize("SWADE.Unskilled")) return "unskilled";
  return name === game.i18n.localize("SWADE.ArcaneSkill") ? "device" : "skill";
}

/**
 * The stamp goes on the die: the roll dialog drops a roll's own options, and a SWADE Tools reroll keeps only a die's.
 * @param {unknown} roll
 * @param {Record<string, unknown>} facts
 */
function stamp(roll, facts) {
  const options = traitDie(roll)?.options;
  if (options) options[MODULE_ID] = { ...facts, group: foundry.utils.randomID() };
}

/**
 * @param {any} roll
 * @returns {{options?: Record<string, unknown>} | undefined}
 */
function traitDie(roll) {
  return roll?.terms?.[0]?.rolls?.[0]?.terms?.[0];
}
