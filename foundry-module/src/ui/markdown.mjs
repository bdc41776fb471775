/** A step's card as Markdown, for a group's chat. Every text is escaped, so that none becomes a link or a mention. */

/** @import {Block} from "./blocks.mjs" */

import { show } from "../text.mjs";

/**
 * @param {unknown} title
 * @param {Block[]} blocks
 */
export function markdownOf(title, blocks) {
  return [`**${escaped(title)}**`, ...blocks.flatMap(linesOf)].join("\n");
}

/**
 * Chat programs draw no tables, so those become lists too.
 * @param {Block} block
 * @returns {string[]}
 */
function linesOf(block) {
  if (typeof block === "string" || !("kind" in block)) return item(escaped(block));
  if (block.kind === "grid") return block.rows.flatMap((row) => item(joined(row)));
  // A row of nothing but badges is a row of dice.
  if (block.kind === "row" && block.blocks.every((part) => Object(part).kind === "badge")) return [];
  if (block.kind !== "section") return item(inline(block));
  const heading = [`**${escaped(block.title)}**`, joined(block.aside)].filter(Boolean).join(" · ");
  return ["", heading, ...block.blocks.flatMap(linesOf)];
}

/** @param {string} text */
function item(text) {
  return text ? [`- ${text}`] : [];
}

/** @param {Block[]} blocks */
function joined(blocks) {
  return blocks.map(inline).filter(Boolean).join(" · ");
}

/**
 * @param {Block} block
 * @returns {string}
 */
function inline(block) {
  if (typeof block === "string" || !("kind" in block)) return escaped(block);
  if (block.kind === "row") return joined(block.blocks);
  return "text" in block ? escaped(block.text) : "";
}

/** @param {unknown} text */
function escaped(text) {
  return show(text)
    .replace(/\s+/g, " ")
    .trim()
    .replace(/[\\`*_~|<>[\]#&]|^[-+](?= |-)|(?<=^\d+)[.)](?= )/g, "\\$&")
    .replace(/@|:(?=\/\/)|(?<=\bwww)(?=\.)/gi, "$&\u2060");
}
