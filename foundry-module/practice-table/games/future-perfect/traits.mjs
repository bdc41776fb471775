// What a sheet has to roll.

/** @import {Request} from "./dice.mjs" */

const UNSKILLED = { sides: 4, modifier: -2 };

/** @type {(actor: PracticeActor, type: string) => Source[]} */
export const itemsOf = (actor, type) => actor.items.filter((/** @type {Source} */ item) => item.type === type);

/** @type {(die: Source) => string} */
export const dieName = ({ sides, modifier }) => `d${sides}${modifier > 0 ? "+" : ""}${modifier || ""}`;

/** @type {(actor: PracticeActor, name: string, item?: any) => Request} */
export function skillRequest(actor, name, item) {
  const skill = /** @type {any} */ (itemsOf(actor, "skill").find((each) => each.name === name));
  return {
    actor,
    name,
    skill,
    item,
    rof: item?.system.rof ?? 1,
    ...(skill?.system.die ?? UNSKILLED),
  };
}
