import { el } from "../../src/dom.mjs";
import { Hooks } from "../api/hooks.mjs";
import { onChange } from "../api/sync.mjs";
import { compendiumItems } from "../api/uuid.mjs";
import { button, draggable, icon } from "./widgets.mjs";

/** @param {PracticeActor} actor */
function actorEntry(actor) {
  const owner = game.users.find((/** @type {Source} */ user) => !user.isGM && actor.testUserPermission(user, "OWNER"));
  const portrait = el("span", { class: "portrait", "aria-hidden": "true" }, [...actor.name][0]);
  portrait.style.setProperty("--owner", owner?.color ?? "#888");
  const open = button(
    { class: "entry-name" },
    () => actor.sheet.render({ force: true }),
    portrait,
    el("span", {}, actor.name),
  );
  return draggable(el("li", { class: "directory-item", "data-entry-id": actor.id }, open), actor);
}

/** Foundry draws the whole directory afresh, so a module must add its button on every render. */
export function actorDirectory() {
  const element = el("section", { id: "actors", class: "directory", "aria-label": "Actors" });
  const visible = () =>
    game.actors.filter((/** @type {PracticeActor} */ actor) => actor.testUserPermission(game.user, "LIMITED"));
  let listed = "";
  const listing = () => JSON.stringify(visible().map((/** @type {PracticeActor} */ { id, name }) => [id, name]));
  const app = {
    element,
    render() {
      listed = listing();
      element.replaceChildren(
        el("header", { class: "directory-header" }, el("h2", {}, icon("fa-solid fa-user"), "Actors")),
        el("ol", { class: "directory-list" }, ...visible().map(actorEntry)),
      );
      Hooks.callAll("renderActorDirectory", app, element, {}, {});
    },
  };
  onChange("Actor", () => listed !== listing() && app.render());
  return app;
}

export function compendium() {
  const entries = compendiumItems().map((item) =>
    draggable(el("li", { class: "directory-item packed" }, item.name, el("small", {}, item.type)), item),
  );
  if (!entries.length) return null;
  const summary = el("summary", {}, icon("fa-solid fa-book-atlas"), "Compendium");
  return el("details", { id: "compendium" }, summary, el("ol", { class: "directory-list" }, ...entries));
}

export function gameTools() {
  const element = el("div", { class: "tools" });
  CONFIG.practiceGame.drawTools?.(element);
  if (!element.hasChildNodes()) return null;
  const summary = el("summary", {}, icon("fa-solid fa-toolbox"), "Game tools");
  return el("details", { id: "game-tools", open: true }, summary, element);
}
