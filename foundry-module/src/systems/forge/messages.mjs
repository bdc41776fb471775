/** @import {Modifier, SkillUse} from "./skills.mjs" */

import { MODULE_ID } from "../../constants.mjs";
import { el, inertHtml } from "../../dom.mjs";
import { t } from "../../text.mjs";

/** @param {ChatMessage} message */
export function isSkillUse(message) {
  return Boolean(foundry.utils.getProperty(message, `flags.${MODULE_ID}.attempt`));
}

/**
 * A second declaration would take the place of the first, so it is offered only once that has been deleted.
 * @param {ChatMessage} roll
 */
export function isDeclared(roll) {
  const path = `flags.${MODULE_ID}.attempt.source`;
  return game.messages.some((message) => foundry.utils.getProperty(message, path) === roll.id);
}

/**
 * Says how the dice fell, which needs no sidecar. Whether that earns a credit is the verdict's to say.
 * @param {ChatMessage} message
 * @param {HTMLElement} element
 */
export function showOutcome(message, element) {
  /** @type {any} Its author can edit it. */
  const { base, bonus, modifiers } = message.flags[MODULE_ID]?.attempt ?? {};
  if (typeof base !== "number" || !Array.isArray(modifiers) || !message.isContentVisible) return;
  const face = message.rolls[0]?.total;
  if (typeof face !== "number") return;
  const success = face <= targetOf(base + bonus, modifiers);
  const badge = el(
    "span",
    { class: `sk-badge ${success ? "sk-good" : "sk-bad"}` },
    t(success ? "outcome.success" : "outcome.failure"),
  );
  element.querySelector(".message-content")?.append(el("div", { class: "skillkeeper skillkeeper-outcome" }, badge));
}

/**
 * @param {number} chance
 * @param {Modifier[]} modifiers
 */
function targetOf(chance, modifiers) {
  return modifiers.reduce((sum, modifier) => sum + modifier?.value, chance);
}

/**
 * Posts a real d100. The message states the facts; the sidecar judges them whenever it next sees the message.
 * @param {Actor} actor
 * @param {SkillUse} use
 */
export async function rollSkill(actor, use) {
  const { name, base, level, chanceBonus: bonus } = use.skill;
  const target = targetOf(base + bonus, use.modifiers);
  const working = [
    ...(bonus ? [t("forge.message.level", { bonus: signed(bonus), level })] : []),
    ...use.modifiers.map(describe),
  ];
  if (working.length) working.unshift(t("forge.message.base", { base }));
  const flavor = paragraph(t("forge.message.against", { skill: name, target }), working);
  const roll = await new Roll("1d100").evaluate();
  // With no mode given, both Foundry 13 and 14 take the one that the user has chosen.
  return roll.toMessage({ ...messageData(actor, use, { base, bonus }), flavor });
}

/**
 * @param {Actor} actor
 * @param {SkillUse} use
 * @param {ChatMessage} [source] The roll that succeeded. The declaration is as hidden as that roll, and no more.
 */
export async function declareSuccess(actor, use, source) {
  const content = paragraph(t("forge.message.declared", { skill: use.skill.name }), use.modifiers.map(describe));
  const data = { ...messageData(actor, use, { declared: true, source: source?.id ?? null }), content };
  if (source) Object.assign(data, { whisper: [...source.whisper], blind: source.blind });
  else applyChosenVisibility(data);
  return ChatMessage.create(data);
}

/**
 * @param {Actor} actor
 * @param {SkillUse} use
 * @param {object} facts
 */
function messageData(actor, { skill, modifiers }, facts) {
  const attempt = { skill: skill.id, name: skill.name, canRise: skill.canRise, modifiers, ...facts };
  return { speaker: ChatMessage.getSpeaker({ actor }), flags: { [MODULE_ID]: { attempt } } };
}

/** @param {object} data */
function applyChosenVisibility(data) {
  // The type declarations are Foundry 13's, and 14 renamed both the setting and the method.
  const [messages, settings] = /** @type {any[]} */ ([ChatMessage, game.settings]);
  if (game.release.generation >= 14) messages.applyMode(data, settings.get("core", "messageMode"));
  else messages.applyRollMode(data, settings.get("core", "rollMode"));
}

/** @param {number} value */
function signed(value) {
  return value > 0 ? `+${value}` : `${value}`;
}

/** @param {Modifier} modifier */
function describe({ label, value }) {
  return `${signed(value)} ${label}`.trim();
}

/**
 * @param {string} headline
 * @param {string[]} details
 * @returns {string} HTML in which both are only text.
 */
function paragraph(headline, details) {
  return inertHtml(el("span", {}, el("strong", {}, headline), details.length > 0 && ` (${details.join(", ")})`));
}
