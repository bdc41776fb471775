import { Hooks } from "./hooks.mjs";

const SECONDS = { year: 365 * 86400, day: 86400, hour: 3600, minute: 60, second: 1 };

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
  calendar: {
    /** @param {Source} components */
    componentsToTime: (components) =>
      Object.entries(SECONDS).reduce((total, [unit, length]) => total + (components[unit] ?? 0) * length, 0),
  },
};

export function registerClock() {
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
