/** Players do not reach the sidecar. They ask the GM's tab, which knows them by the id that Foundry supplies. */

/** @import {Failure, Screen, User as Reader} from "../protocol.js" */
/** @import {Ask} from "../pages.mjs" */

import { SOCKET_NAME } from "../constants.mjs";
import { hasCode, SkillkeeperError } from "../errors.mjs";
import { link } from "./link.mjs";

/** @typedef {{id: string, ask?: Ask, heard?: true, screen?: Screen, failure?: Failure}} Note */

const MS_TO_BE_HEARD = 5000;
const MS_TO_BE_ANSWERED = 60_000;

/** @type {Map<string, (note: Note) => void>} */
const waiting = new Map();

/** @param {Note} note */
function emit(note) {
  game.socket.emit(SOCKET_NAME, note);
}

function noGm() {
  return SkillkeeperError.saying("offline", "error.noGm");
}

/**
 * @param {Ask} ask
 * @returns {Promise<Screen>}
 */
export function askTheGm(ask) {
  if (!game.users.activeGM) return Promise.reject(noGm());
  const id = foundry.utils.randomID();
  /** @type {Promise<Screen>} */
  const answer = new Promise((resolve, reject) => {
    let timer = setTimeout(() => reject(noGm()), MS_TO_BE_HEARD);
    waiting.set(id, ({ screen, failure }) => {
      clearTimeout(timer);
      if (screen) resolve(screen);
      else if (failure) reject(new SkillkeeperError(failure));
      else timer = setTimeout(() => reject(noGm()), MS_TO_BE_ANSWERED);
    });
  });
  emit({ id, ask });
  return answer.finally(() => waiting.delete(id));
}

/** @param {(ask: Ask, asker: User, reader: Reader) => Promise<Screen>} serve */
export function listenToTheTable(serve) {
  game.socket.on(SOCKET_NAME, async (/** @type {Note} */ note, /** @type {string} */ senderId) => {
    const sender = game.users.get(senderId);
    if (!sender || typeof note?.id !== "string") return;
    const { id, ask } = note;
    if (!ask) return sender.isGM && waiting.get(id)?.(note);
    if (!link.lease) return;
    emit({ id, heard: true });
    const owns = game.actors.filter((actor) => actor.testUserPermission(sender, "OWNER")).map((actor) => actor.uuid);
    try {
      // Never as a GM, whoever sent it: every client hears the answer.
      emit({ id, screen: await serve(ask, sender, { name: sender.name, gm: false, owns }) });
    } catch (error) {
      const forPlayers =
        error instanceof SkillkeeperError && hasCode(error, "refused", "stale", "unreadable", "too_large");
      emit({ id, failure: (forPlayers ? error : noGm()).failure });
    }
  });
}
