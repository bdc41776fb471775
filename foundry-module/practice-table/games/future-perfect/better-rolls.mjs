// Better Rolls, as release 5.32 stores its cards. A card is posted first, and all that follows is an update to it.

import { el } from "../../../src/dom.mjs";
import { actionButton } from "../widgets.mjs";
import { asMarkup, chosenVisibility } from "./chat.mjs";
import { rollDamage, rollPool, traitPool } from "./dice.mjs";

/** @import {Way} from "./dice.mjs" */

const FLAGS = "betterrolls-swade2";
const CARD = { attribute: 1, skill: 2, item: 3, damage: 10 };
const USUAL_TARGET = 4;

/** @type {(message: PracticeMessage) => Source | undefined} */
const cardOf = (message) => message.toObject().flags[FLAGS]?.br_data;

/** @type {(roll: Source) => string} */
const totalsOf = ({ dice }) =>
  dice
    .filter((/** @type {Source} */ die) => die.result !== null)
    .map((/** @type {Source} */ die) => die.rawTotal + die.modifiers)
    .join(", ");

/**
 * @param {PracticeActor} actor
 * @param {string} title
 * @param {Source} card
 * @param {Source} traitRoll
 * @returns {Promise<PracticeMessage>}
 */
function postCard(actor, title, card, traitRoll = {}) {
  const unrolled = { rolls: [], tn: USUAL_TARGET, wild_die: true, modifiers: [], selected_roll_index: null };
  const br_data = { actor_id: actor.id, extra_text: "", ...card, traitRoll: { ...unrolled, ...traitRoll } };
  const render_data = { header: { title }, description: `<p>What the book says of ${asMarkup(title)}.</p>` };
  const speaker = ChatMessage.getSpeaker({ actor });
  const flags = { [FLAGS]: { br_data, render_data } };
  return ChatMessage.create({ speaker, flavor: asMarkup(title), flags }, chosenVisibility());
}

/**
 * Every roll's margins are worked out again, since the target number may be what changed.
 * @param {PracticeMessage} message
 * @param {Source} changes
 */
async function changeTraitRoll(message, changes) {
  const traitRoll = { ...cardOf(message)?.traitRoll, ...changes };
  for (const die of traitRoll.rolls.flatMap((/** @type {Source} */ roll) => roll.dice)) {
    if (die.result !== null) die.result = die.rawTotal + die.modifiers - traitRoll.tn;
  }
  const shown = el("div", { class: "dice-total" }, totalsOf(traitRoll.rolls[traitRoll.selected_roll_index]));
  const content = el("div", { class: "dice-roll" }, shown).outerHTML;
  await message.update({ content, flags: { [FLAGS]: { br_data: { traitRoll } } } });
}

/**
 * The card then shows the new roll, even if it is worse.
 * @type {(message: PracticeMessage, sides: number, rof: number) => Promise<void>}
 */
async function addRoll(message, sides, rof) {
  const { rolls, modifiers } = cardOf(message)?.traitRoll ?? {};
  const [pool] = (await rollPool("Roll", traitPool("", { sides, rof }), 0)).toJSON().terms;
  /** @type {Source[]} */
  const dice = pool.results.map((/** @type {Source} */ { result, active }, /** @type {number} */ index) => ({
    sides: index < rof ? sides : 6,
    rawTotal: result,
    modifiers: modifiers[0].value,
    result: active ? 0 : null,
    wild_die: index === rof,
  }));
  const isCritFail = dice[rof].rawTotal === 1 && dice.filter(({ rawTotal }) => rawTotal === 1).length > dice.length / 2;
  await changeTraitRoll(message, { rolls: [...rolls, { dice, isCritFail }], selected_roll_index: rolls.length });
}

/** @param {PracticeMessage} message */
async function addDamage(message) {
  const { total } = await rollDamage("Roll");
  await message.update({ flags: { [FLAGS]: { render_data: { damage_rolls: [{ total }] } } } });
}

/** @type {(message: PracticeMessage, traitRoll: Source) => HTMLElement[]} */
function traitControls(message, { rolls, tn, selected_roll_index }) {
  const [{ dice }] = rolls;
  const older = rolls.flatMap((/** @type {Source} */ roll, /** @type {number} */ index) =>
    index === selected_roll_index
      ? []
      : actionButton(`Keep the ${totalsOf(roll)}`, () => changeTraitRoll(message, { selected_roll_index: index })),
  );
  const target = el("input", { type: "number", value: tn });
  target.onchange = () => target.value && changeTraitRoll(message, { tn: target.valueAsNumber });
  return [
    el("label", { class: "swade-row" }, "Against", target),
    actionButton("Reroll with a Benny", () => addRoll(message, dice[0].sides, dice.length - 1)),
    ...older,
  ];
}

/** @type {Way} */
export const betterRolls = {
  label: "Better Rolls 2",

  async roll(request) {
    const { actor, name, attribute, soak, item, sides, rof, modifier, target = USUAL_TARGET } = request;
    const skill = request.skill ?? actor.items.getName("Unskilled Attempt");
    const card = {
      type: soak ? CARD.damage : item ? CARD.item : attribute ? CARD.attribute : CARD.skill,
      item_id: item?.id,
      trait: attribute ? { name: attribute } : { id: skill?.id },
    };
    const title = soak ? "Soak Roll" : (item?.name ?? `${name} d${sides}`);
    const message = await postCard(actor, title, card, { tn: target, modifiers: [{ name: "Trait", value: modifier }] });
    await addRoll(message, sides, rof);
  },

  async damage(actor) {
    await addDamage(await postCard(actor, "Damage", { type: CARD.item }));
  },

  controls(message) {
    const card = cardOf(message);
    const damage = message.flags[FLAGS]?.render_data?.damage_rolls?.[0];
    const controls = card?.traitRoll?.rolls?.length ? traitControls(message, card.traitRoll) : [];
    if (damage) controls.push(el("p", {}, `${damage.total} damage`));
    else if (card?.type === CARD.item) controls.push(actionButton("Roll damage", () => addDamage(message)));
    return controls;
  },
};
