/** From a button on a page to the command that it sends. */

/** @import {Button, EncodedFile, Field, Link, View} from "../protocol.js" */
/** @import {Command} from "../requests.mjs" */

import { SkillkeeperError } from "../errors.mjs";

/**
 * Finds a button on its page as last drawn, and refuses if it cannot be pressed there.
 * @param {View} view
 * @param {string} name
 * @param {string} [shown] What the button stood for when the user chose it.
 */
export function pressableButton(view, name, shown) {
  const button = blocksOfKind("button", [view.blocks, view.footer]).find((candidate) => candidate.name === name);
  if (!button) throw SkillkeeperError.saying("stale", "error.staleButton");
  if (button.reads_fields && view.problem) throw new SkillkeeperError({ code: "refused", text: view.problem });
  if (!button.command) throw SkillkeeperError.saying("refused", "error.disabledButton");
  if (shown && shown !== button.shown) throw SkillkeeperError.saying("stale", "error.stalePreview");
  return button;
}

/**
 * A button's command, with what only the browser can add.
 * @param {Button} button
 * @param {EncodedFile} [file]
 * @returns {Command}
 */
export function commandOf(button, file) {
  return { ...button.command, ...(file && { file }) };
}

/**
 * @template {"button" | "field" | "link"} Kind
 * @param {Kind} kind
 * @param {any} tree
 * @returns {{button: Button, field: Field, link: Link}[Kind][]}
 */
export function blocksOfKind(kind, tree) {
  if (typeof tree !== "object" || tree === null) return [];
  if (["button", "field", "link"].includes(tree.kind)) return tree.kind === kind ? [tree] : [];
  return Object.values(tree).flatMap((part) => blocksOfKind(kind, part));
}
