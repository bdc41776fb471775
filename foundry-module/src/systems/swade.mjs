import { MODULE_ID } from "../constants.mjs";

// SWADE Tools' two reroll buttons. The first is spelled as it spells it.
const TOOLS_REROLL_BUTTONS = ".swadetools-bennyrerroll, .swadetools-freereroll";
const PRESSED_CARD = `${MODULE_ID}Card`;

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
  Hooks.on("renderChatMessageHTML", (message, element) => {
    // Captured, so that the note is made before SWADE Tools hears the click.
    element.addEventListener("click", (event) => noteReroll(message, event), { capture: true });
  });
  hooks.on("preCreateChatMessage", (message) => {
    // From here on they travel in the flags, which SWADE copies to a reroll.
    const options = traitDie(message.rolls.at(-1))?.options;
    if (options?.[MODULE_ID]) message.updateSource({ flags: { [MODULE_ID]: { stamp: options[MODULE_ID] } } });
    if (options?.[PRESSED_CARD]) message.updateSource({ flags: { [MODULE_ID]: { amends: options[PRESSED_CARD] } } });
  });
}

/**
 * SWADE Tools gives a reroll the options of the old roll's dice, so a note left there reaches that reroll and no other
 * message, even if the press does nothing for want of a Benny. The old message's stored data is not changed.
 * @param {ChatMessage} message
 * @param {Event} event
 */
function noteReroll(message, event) {
  if (!(/** @type {Element} */ (event.target).closest(TOOLS_REROLL_BUTTONS))) return;
  const options = traitDie(message.rolls[0])?.options;
  if (options) options[PRESSED_CARD] = message.id;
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
