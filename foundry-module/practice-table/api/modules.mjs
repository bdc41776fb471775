import { el } from "../../src/dom.mjs";
import { applyChanges, expandObject } from "./utils.mjs";

/** @param {URL} url */
async function fetchJson(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url.pathname} could not be loaded (${response.status}).`);
  return response.json();
}

/**
 * Loads a module by its manifest, with its styles in the layer that Foundry gives them.
 * @param {string} id
 * @returns {Promise<Source>} Its English translations.
 */
export async function loadModule(id) {
  const folder = new URL(`../modules/${id}/`, location.href);
  const manifest = await fetchJson(new URL("module.json", folder));
  if (manifest.id !== id) throw new Error(`The module in the folder ${id} calls itself ${manifest.id}.`);
  game.modules.set(id, { ...manifest, active: true });

  for (const { src } of manifest.styles) {
    const style = el("style", {}, `@import "${new URL(src, folder)}" layer(modules);`);
    await new Promise((resolve, reject) => {
      style.onload = resolve;
      style.onerror = () => reject(new Error(`${src} could not be loaded.`));
      document.head.append(style);
    });
  }
  for (const path of manifest.esmodules) await import(new URL(path, folder).href);
  const translations = {};
  for (const { lang, path } of manifest.languages) {
    if (lang === game.i18n.lang) applyChanges(translations, expandObject(await fetchJson(new URL(path, folder))));
  }
  return translations;
}
