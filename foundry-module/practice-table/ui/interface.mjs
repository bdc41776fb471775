import { el } from "../../src/dom.mjs";
import { chatLog } from "./chat-log.mjs";
import { actorDirectory, compendium, gameTools } from "./directories.mjs";
import { listenForKeys } from "./keybindings.mjs";
import { whatToDo } from "./lobby.mjs";
import { notificationList } from "./notifications.mjs";
import { openSettings } from "./settings-dialog.mjs";
import { hotbar, playerList, sceneControls, worldClock } from "./surroundings.mjs";
import { icon, iconButton } from "./widgets.mjs";

function themeSwitch() {
  const current = () => game.settings.get("core", "theme");
  function apply() {
    for (const theme of ["dark", "light"]) document.body.classList.toggle(`theme-${theme}`, theme === current());
  }
  game.settings.register("core", "theme", { default: "dark", onChange: apply });
  apply();
  const flip = () => game.settings.set("core", "theme", current() === "dark" ? "light" : "dark");
  return iconButton("Switch theme", "fa-solid fa-circle-half-stroke", flip);
}

export function drawInterface() {
  document.title = `${game.user.name} · ${game.world.title} · Practice table`;
  Object.assign(ui, { chat: chatLog(), actors: actorDirectory(), hotbar: hotbar() });
  const back = el(
    "a",
    { href: ".", class: "ui-control", "aria-label": "Choose another game", title: "Choose another game" },
    icon("fa-solid fa-house"),
  );
  const toolbar = el(
    "div",
    { id: "toolbar" },
    worldClock(),
    themeSwitch(),
    iconButton("Game Settings", "fa-solid fa-gears", openSettings),
    back,
  );
  const welcome = el(
    "div",
    { id: "welcome" },
    el("small", {}, "Skillkeeper practice table"),
    el("h1", {}, game.world.title),
    whatToDo(),
  );
  document.body.append(
    el("main", { id: "board" }, welcome, sceneControls(), toolbar, playerList(), ui.hotbar.element),
    el("aside", { id: "sidebar", "aria-label": "Side bar" }, ui.actors.element, compendium(), gameTools()),
    ui.chat.element,
    notificationList,
  );
  ui.actors.render();
  listenForKeys(window);
  ui.chat.scrollBottom();
}
