// What lies around the edges of Foundry's canvas.

import { el } from "../../src/dom.mjs";
import { Hooks } from "../api/hooks.mjs";
import { onChange } from "../api/sync.mjs";
import { secondsPerDay, time } from "../api/time.mjs";
import { SEATS } from "../catalogue.mjs";
import { addressWith } from "../options.mjs";
import { button, icon, iconButton } from "./widgets.mjs";

const HOTBAR_SLOTS = 10;

export function sceneControls() {
  /** @type {Record<string, {name: string, tools: Record<string, Source>}>} */
  const controls = { tokens: { name: "tokens", tools: {} } };
  Hooks.callAll("getSceneControlButtons", controls);
  const buttons = Object.values(controls)
    .flatMap((control) => Object.values(control.tools))
    .filter(({ visible = true }) => visible)
    .map((tool) => iconButton(game.i18n.localize(tool.title), tool.icon, (event) => tool.onChange(event, true)));
  return el("nav", { id: "scene-controls", "aria-label": "Scene controls" }, ...buttons);
}

export function playerList() {
  const list = el("ul");
  function draw() {
    const seats = Object.entries(SEATS).filter(([, { _id }]) => game.users.has(_id));
    const rows = seats.map(([seat, { _id }]) => {
      const { name, color, active, isSelf } = game.users.get(_id);
      const light = el("span", { class: active ? "light active" : "light", title: active ? "Online" : "Offline" });
      light.style.setProperty("--owner", color);
      const link = el(
        "a",
        { href: addressWith({ user: seat }), target: "_blank", "aria-label": `Open a tab as ${name}` },
        "Open tab",
      );
      return el("li", {}, light, el("span", { class: "name" }, name), isSelf ? el("small", {}, "you") : link);
    });
    list.replaceChildren(...rows);
  }
  Hooks.on("userConnected", draw);
  draw();
  return el("aside", { id: "players", class: "panel", "aria-label": "Players" }, list);
}

/** @param {number} slot */
function hotbarSlot(slot) {
  const macro = game.macros.get(game.user.hotbar[slot]);
  const attributes = {
    class: "slot",
    "data-slot": slot,
    "aria-label": macro?.name ?? `Empty slot ${slot}`,
    title: macro?.name,
  };
  const element = button(
    attributes,
    () => macro?.execute(),
    el("span", { class: "key" }, `${slot % 10}`),
    macro?.name ?? "",
  );
  element.ondragover = (event) => event.preventDefault();
  element.ondrop = (event) => {
    event.preventDefault();
    const text = event.dataTransfer?.getData("text/plain") ?? "";
    if (text.startsWith("{")) Hooks.call("hotbarDrop", ui.hotbar, JSON.parse(text), String(slot));
  };
  return element;
}

export function hotbar() {
  const element = el("nav", { id: "hotbar", "aria-label": "Hotbar" });
  const draw = () =>
    element.replaceChildren(...Array.from({ length: HOTBAR_SLOTS }, (_, index) => hotbarSlot(index + 1)));
  onChange("User", draw);
  draw();
  return { element };
}

export function worldClock() {
  const day = secondsPerDay();
  const reading = el("span");
  const draw = () => (reading.textContent = `Day ${Math.floor(time.worldTime / day) + 1}`);
  Hooks.on("updateWorldTime", draw);
  draw();
  const skips = Object.entries(game.user.isGM ? { "+1 day": 1, "+1 week": 7, "+30 days": 30 } : {});
  const buttons = skips.map(([label, days]) => button({}, () => time.set(time.worldTime + days * day), label));
  return el("div", { id: "clock", class: "panel" }, icon("fa-solid fa-clock"), reading, ...buttons);
}
