import { CALENDARS } from "./calendars.mjs";
import { Hooks } from "./hooks.mjs";

let chosen = CALENDARS.core;

export const secondsPerDay = () => chosen.day;

export const time = {
  /** @returns {number} */
  get worldTime() {
    return game.settings.get("core", "time");
  },
  /** @param {number} seconds */
  async set(seconds) {
    if (!Number.isFinite(seconds)) throw new TypeError(`The world time cannot be set to ${seconds}.`);
    return game.settings.set("core", "time", seconds);
  },
  get calendar() {
    return chosen.calendar;
  },
};

/** @param {string} calendar */
export function registerClock(calendar) {
  chosen = CALENDARS[calendar];
  /** @type {number} */
  let previous;
  Hooks.once("setup", () => (previous = time.worldTime));
  game.settings.register("core", "time", {
    scope: "world",
    default: 0,
    onChange(/** @type {number} */ now) {
      Hooks.callAll("updateWorldTime", now, now - previous);
      previous = now;
    },
  });
}
