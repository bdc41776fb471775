/** @import {EncodedFile} from "../protocol.js" */

import { el } from "../dom.mjs";
import { SkillkeeperError } from "../errors.mjs";

const FILE_MEGABYTES = 8;

/**
 * @param {Element} pressed A chooser opens only from the browser window that was clicked, which may be a detached one.
 * @param {string} accept
 * @param {(file: File | undefined) => void} chosen
 */
export function chooseFile(pressed, accept, chosen) {
  const input = pressed.ownerDocument.adoptNode(el("input", { type: "file", accept }));
  input.onchange = () => chosen(input.files?.[0]);
  input.click();
}

/**
 * As base64, since a player's file travels through Foundry's socket, which carries only JSON.
 * @param {File} file
 * @returns {Promise<EncodedFile>}
 */
export async function readFile(file) {
  if (file.size > FILE_MEGABYTES * 2 ** 20) {
    throw SkillkeeperError.saying("too_large", "form.fileTooLarge", { name: file.name, most: FILE_MEGABYTES });
  }
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve({ name: file.name, base64: `${reader.result}`.replace(/^[^,]*,?/, "") });
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
}

/** @param {EncodedFile} download */
export function saveFile({ name, base64 }) {
  const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  // Typed as taking a string, but it hands its data to a Blob, and a returned file must keep its bytes.
  foundry.utils.saveDataToFile(/** @type {any} */ (bytes), "application/octet-stream", name);
}
