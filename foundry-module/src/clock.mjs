/** Rolls are stamped by the Foundry server, so pauses and session ends are placed on its clock too, not the GM's. */

let serverAhead = 0;
/** @type {number | undefined} */
let newestAtLoad;

/** @param {{_stats: {modifiedTime?: number | null}}} document One that the server has only just written. */
export function readServerClock(document) {
  if (document._stats.modifiedTime) serverAhead = document._stats.modifiedTime - Date.now();
}

/** @returns {import("./protocol.js").Moment} */
export function moment() {
  newestAtLoad ??= game.messages.contents.at(-1)?._stats.createdTime ?? 0;
  return {
    now: Math.max(newestAtLoad, Date.now() + serverAhead),
    utc_offset: -new Date().getTimezoneOffset(),
    world_time: game.time.worldTime,
    day_length: game.time.calendar.componentsToTime({ day: 1 }),
  };
}
