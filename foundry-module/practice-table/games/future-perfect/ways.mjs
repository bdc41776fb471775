// The three ways that a SWADE table rolls, each posting and rerolling messages in its own shape.

import { el } from "../../../src/dom.mjs";
import { rollAgain, rollPool, traitPool } from "./dice.mjs";

/** @import {Request} from "./dice.mjs" */

const BETTER_ROLLS = "betterrolls-swade2";
const TOOLS = "swade-tools";
const TARGET = 4;

/** @param {string} text */
const asMarkup = (text) => el("div", {}, text).innerHTML;

const core = {
  label: "SWADE itself",

  /** @param {Request} request */
  async roll(request) {
    const { actor, attribute, item } = request;
    const skill = request.skill ?? {
      id: null,
      name: "Unskilled",
      system: { swid: "unskilled-attempt" },
    };
    const name = attribute ? request.name : skill.name;
    const pool = traitPool(name.replace(/[^A-Za-z\d\s:À-ÿ]/g, ""), request);
    const hook = attribute ? "swadePreRollAttribute" : "swadePreRollSkill";
    if (
      !Hooks.call(hook, actor, attribute ?? skill, { terms: [pool] }, [], {
        item,
      })
    )
      return;
    const roll = await rollPool("TraitRoll", pool, request.modifier);
    const flavor = asMarkup(`${name} ${attribute ? "Attribute" : "Skill"} Test`);
    await roll.toMessage({
      speaker: ChatMessage.getSpeaker({ actor }),
      flavor,
      flags: { swade: { targets: [] } },
    });
  },

  /** @param {PracticeMessage} message */
  async reroll(message) {
    const { speaker, flavor, flags, whisper, blind } = message.toObject();
    const roll = await rollAgain(message, "TraitRoll", { rerollMode: "benny" });
    await ChatMessage.create({
      speaker,
      flavor,
      flags,
      whisper,
      blind,
      rolls: [roll],
      content: String(roll.total),
    });
  },
};

const tools = {
  label: "SWADE Tools",

  /** @param {Request} request */
  async roll(request) {
    const { actor, name, attribute, item, rof } = request;
    const pool = {
      ...traitPool(name, request),
      ...(rof > 1 && { modifiers: [] }),
    };
    const flags = {
      ...(attribute ? { rolltype: "attribute" } : { rolltype: "skill", skill: name }),
      ...(item && { itemroll: item.id, useactor: actor.id, userof: rof }),
    };
    const roll = await rollPool("SwadeRoll", pool, request.modifier);
    const flavor = `<div>${asMarkup(name)}</div>`;
    await roll.toMessage({
      speaker: ChatMessage.getSpeaker({ actor }),
      flavor,
      flags: { [TOOLS]: flags },
    });
  },

  /** @param {PracticeMessage} message */
  async reroll(message) {
    const { speaker, flavor, flags } = message.toObject();
    const again = await (await rollAgain(message, "SwadeRoll")).toMessage({ speaker, flavor });
    await again.update({
      flags: { [TOOLS]: { ...flags[TOOLS], edgebonus: false } },
    });
  },
};

const betterRolls = {
  label: "Better Rolls 2",

  /** @param {Request} request */
  async roll(request) {
    const { actor, name, attribute, item, sides, rof, modifier } = request;
    const skill = request.skill ?? actor.items.getName("Unskilled Attempt");
    const title = item?.name ?? `${name} d${sides}`;
    const br_data = {
      type: item ? 3 : attribute ? 1 : 2,
      actor_id: actor.id,
      item_id: item?.id,
      trait: attribute ? { name: attribute } : { id: skill?.id },
      trait_roll: {
        rolls: [],
        tn: TARGET,
        wild_die: true,
        modifiers: [{ name: "Trait", value: modifier }],
      },
    };
    // The card is posted first, and its dice arrive as an update.
    const message = await ChatMessage.create({
      speaker: ChatMessage.getSpeaker({ actor }),
      flavor: asMarkup(title),
      flags: {
        [BETTER_ROLLS]: { br_data, render_data: { header: { title } } },
      },
    });
    await addToCard(message, sides, rof);
  },

  /** @param {PracticeMessage} message */
  reroll(message) {
    const [{ dice }] = message.toObject().flags[BETTER_ROLLS].br_data.trait_roll.rolls;
    return addToCard(message, dice[0].sides, dice.length - 1);
  },
};

/** @type {(message: PracticeMessage, sides: number, rof: number) => Promise<void>} */
async function addToCard(message, sides, rof) {
  const old = message.toObject().flags[BETTER_ROLLS].br_data.trait_roll;
  const modifiers = old.modifiers[0].value;
  const [pool] = (await rollPool("Roll", traitPool("", { sides, rof }), 0)).toJSON().terms;
  /** @type {Source[]} */
  const dice = pool.results.map((/** @type {Source} */ { result, active }, /** @type {number} */ index) => ({
    sides: index < rof ? sides : 6,
    rawTotal: result,
    modifiers,
    result: active ? result + modifiers - TARGET : null,
    wild_die: index === rof,
  }));
  const isCritFail = dice[rof].rawTotal === 1 && dice.filter(({ rawTotal }) => rawTotal === 1).length > dice.length / 2;
  const trait_roll = {
    rolls: [...old.rolls, { dice, isCritFail }],
    selected_roll_index: old.rolls.length,
  };
  const totals = dice.filter(({ result }) => result !== null).map(({ result }) => result + TARGET);
  const content = `<div class="dice-roll"><div class="dice-total">${totals.join(", ")}</div></div>`;
  await message.update({
    content,
    flags: { [BETTER_ROLLS]: { br_data: { trait_roll } } },
  });
}

export const WAYS = [core, betterRolls, tools];

/**
 * The way that made a message, if it is one of this game's rolls.
 * @param {PracticeMessage} message
 */
export function wayOf(message) {
  const { flags } = message.toObject();
  if (flags[BETTER_ROLLS]?.br_data?.trait_roll?.rolls?.length) return betterRolls;
  if (message.rolls[0]?.options?.practiceModifier === undefined) return undefined;
  return flags[TOOLS] ? tools : core;
}
