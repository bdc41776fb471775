/** Tries Foundry's socket, with the help of whoever else is online. They see nothing of it. */

import { SOCKET_NAME } from "../constants.mjs";

/** @type {Map<string, string[]>} For each word that this tab is listening for, the users who have sent it back. */
const echoes = new Map();

export function answerEchoes() {
  game.socket.on(SOCKET_NAME, (/** @type {{call?: string, echo?: string}} */ note, /** @type {string} */ senderId) => {
    if (note?.echo) echoes.get(note.echo)?.push(senderId);
    else if (note?.call && game.users.get(senderId)?.isGM) {
      game.socket.emit(SOCKET_NAME, { echo: note.call }, { recipients: [senderId] });
    }
  });
}

/**
 * @param {string[]} recipients
 * @returns {string[]} Fills with the ids of the users who heard.
 */
export function callOut(recipients) {
  const call = foundry.utils.randomID();
  /** @type {string[]} */
  const heard = [];
  echoes.set(call, heard);
  game.socket.emit(SOCKET_NAME, { call }, { recipients });
  return heard;
}
