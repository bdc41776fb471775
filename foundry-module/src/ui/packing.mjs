/** Reads the small form in which a card's details are stored. The sidecar's `ui/blocks.py` describes it. */

/** @import {Packed} from "../protocol.js" */
/** @import {Block} from "./blocks.mjs" */

const LIST = -1;

/**
 * @param {Packed} packed
 * @returns {Block[]}
 */
export function unpack({ shapes, values }) {
  /** @type {(value: unknown) => any} */
  const read = (value) => {
    if (!Array.isArray(value)) return value;
    const [shape, ...parts] = value.map(read);
    if (shape === LIST) return parts;
    return Object.fromEntries(Object.entries(shapes[shape] ?? {}).map(([name, held]) => [name, held ?? parts.shift()]));
  };
  return read(values);
}

/**
 * @param {any[]} blocks
 * @returns {Block[]} With the contents of each packed block in its place, also inside sections.
 */
export function withNonePacked(blocks) {
  return blocks.flatMap((block) => {
    if (block.kind === "packed") return unpack(block);
    return block.kind === "section" ? { ...block, blocks: withNonePacked(block.blocks) } : block;
  });
}
