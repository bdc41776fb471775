/** @typedef {"drop" | "hang" | "hangAnswer"} Fault */

/** @type {(Fault | undefined)[]} */
const planned = [];

/** What tests have planned for the next updates of actors and items. */
export const faults = {
  /**
   * @param {Fault} fault
   * @param {number} count
   * @param {number} after How many updates go through first.
   */
  plan(fault, count, after) {
    planned.push(...Array(after).fill(undefined), ...Array(count).fill(fault));
  },
  next: () => planned.shift(),
  left: () => planned.filter(Boolean).length,
};
