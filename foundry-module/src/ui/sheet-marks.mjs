/** Marks beside the skills on the game system's own sheet. The game says where and which, in the stored pages. */

/** @import {SheetMark, SkillRows} from "../players-copy.mjs" */

import { MODULE_ID } from "../constants.mjs";
import { el, findAll } from "../dom.mjs";
import { progressOf, storedPagesOf } from "../players-copy.mjs";
import { t } from "../text.mjs";
import { actorAt } from "../world.mjs";

/** @type {WeakMap<HTMLElement, string>} What each sheet's marks were last drawn from. */
const drawnFrom = new WeakMap();

export function watchSheets() {
  // The older kind of sheet passes a jQuery list.
  Hooks.on("renderActorSheet", (sheet, list) => Array.from(list).forEach((root) => adopt(root, sheet.actor)));
  Hooks.on("renderActorSheetV2", (sheet, root) => adopt(root, sheet.document));
}

/** @param {Actor} [actor] All, unless given. */
export function refreshMarks(actor) {
  findAll(actor ? `[data-skillkeeper-marks="${actor.uuid}"]` : "[data-skillkeeper-marks]").forEach(drawMarks);
}

/**
 * @param {HTMLElement} root
 * @param {Actor} actor
 */
function adopt(root, actor) {
  if (root.nodeType !== Node.ELEMENT_NODE) return;
  root.dataset.skillkeeperMarks = actor.uuid;
  drawnFrom.delete(root);
  drawMarks(root);
}

/** @param {HTMLElement} root */
function drawMarks(root) {
  const actor = actorAt(root.dataset.skillkeeperMarks);
  const wanted = actor && game.settings.get(MODULE_ID, "marks");
  try {
    const { rows = [], marks = [] } = (wanted && storedPagesOf(actor)?.marks) || {};
    const skills = (wanted && progressOf(actor)?.skills) || [];
    // Most rolls change no mark.
    const source = JSON.stringify([rows, skills.filter((skill) => markFor(skill, marks))]);
    if (drawnFrom.get(root) === source) return;
    drawnFrom.set(root, source);
    for (const mark of root.querySelectorAll(".skillkeeper-mark")) mark.remove();
    if (!actor) return;
    for (const style of rows) {
      for (const row of root.querySelectorAll(style.row)) {
        const anchor = row.querySelector(style.anchor);
        const name = anchor && nameIn(row, anchor, style, actor)?.trim();
        const [mark, ...others] = skills.filter((skill) => skill.name === name).map((skill) => drawMark(skill, marks));
        // Rows are known by name, so skills that share one are marked only where they would be marked alike.
        if (mark && others.every((other) => mark.isEqualNode(other)))
          anchor?.insertAdjacentElement(style.position, mark);
      }
    }
  } catch (error) {
    // The actor's owners can edit the flags that all of this comes from.
    console.warn(error);
  }
}

/**
 * @param {Element} row
 * @param {Element} anchor
 * @param {SkillRows} style
 * @param {Actor} actor
 * @returns {string | null | undefined}
 */
function nameIn(row, anchor, { name_from: source, attribute }, actor) {
  if (source === "text") return anchor.textContent;
  const key = `${row.getAttribute(attribute)}`;
  if (source === "item") return actor.items.get(key)?.name;
  return /** @type {string | undefined} */ (foundry.utils.getProperty(actor, `${key}.name`));
}

/**
 * @param {Record<string, unknown>} skill
 * @param {SheetMark[]} marks
 */
function markFor(skill, marks) {
  return marks.find(
    ({ equals, needs }) =>
      needs.every((key) => skill[key]) && Object.entries(equals).every(([key, value]) => skill[key] === value),
  );
}

/**
 * @param {Record<string, unknown>} skill
 * @param {SheetMark[]} marks
 */
function drawMark(skill, marks) {
  const mark = markFor(skill, marks);
  if (!mark) return null;
  const tooltip = t(mark.tooltip, skill);
  const [held, coming, most] = (mark.bar ?? []).map((key) => Number(skill[key]));
  return el("span", {
    class: `skillkeeper-mark skillkeeper-${mark.bar ? "bar" : "dot"}`,
    style: mark.bar && `--sk-held: ${(100 * held) / most}%; --sk-coming: ${(100 * (held + coming)) / most}%`,
    role: "img",
    "aria-label": tooltip,
    // Foundry reads a plain `data-tooltip` as markup.
    "data-tooltip-text": tooltip,
  });
}
