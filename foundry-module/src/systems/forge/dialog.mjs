/** @import {SkillUse, UsableSkill} from "./skills.mjs" */

import { el } from "../../dom.mjs";
import { t } from "../../text.mjs";
import { inputDialog } from "../../ui/dialogs.mjs";

const MODIFIER_ROWS = 4;
const LARGEST_MODIFIER = 999;
const LABEL_CHARACTERS = 100;

/**
 * Asks for named modifiers, and for the skill where there is more than one.
 * @param {Actor} actor
 * @param {UsableSkill[]} skills
 * @returns {Promise<SkillUse | null>} Null if the user thinks better of it.
 */
export async function askForUse(actor, skills) {
  const rows = Array.from({ length: MODIFIER_ROWS }, (_, index) => index + 1);
  const only = skills.length === 1;
  const content = el(
    "div",
    {},
    !only && skillChoice(skills),
    ...rows.map(modifierRow),
    el("p", { class: "hint" }, t("forge.dialog.hint")),
  );
  const title = t("forge.dialog.title", { name: actor.name, skill: only ? skills[0].name : t("forge.dialog.menu") });
  const label = t(skills[0].declared ? "forge.dialog.declare" : "forge.sheet.roll");
  const answer = await inputDialog({ title, content, label });
  if (!answer) return null;
  const modifiers = rows
    .map((n) => ({ label: `${answer[`label${n}`] ?? ""}`.trim(), value: Math.trunc(Number(answer[`value${n}`])) }))
    .filter(({ value }) => value);
  return { skill: skills.find(({ id }) => id === answer.skill) ?? skills[0], modifiers };
}

/** @param {UsableSkill[]} skills */
function skillChoice(skills) {
  const label = t("forge.column.skill");
  const options = skills.map(({ id, name }) => el("option", { value: id }, name));
  const choice = el("select", { name: "skill", "aria-label": label }, ...options);
  return el("div", { class: "form-group" }, choice);
}

/** @param {number} n */
function modifierRow(n) {
  const value = el("input", {
    type: "number",
    name: `value${n}`,
    min: -LARGEST_MODIFIER,
    max: LARGEST_MODIFIER,
    step: 1,
    placeholder: "±0",
    style: "flex: 0 0 5em",
    autofocus: n === 1,
    "aria-label": t("forge.dialog.value", { n }),
  });
  const label = el("input", {
    type: "text",
    name: `label${n}`,
    maxlength: LABEL_CHARACTERS,
    placeholder: n === 1 && t("forge.dialog.labelHint"),
    "aria-label": t("forge.dialog.label", { n }),
  });
  return el("div", { class: "form-group" }, value, label);
}
