/** Players do not reach the sidecar. They ask the GM's tab, which knows them by the id that Foundry supplies. */

/** @import {Failure, Screen, User as Reader} from "../protocol.js" */
/** @import {Ask} from "../pages.mjs" */

import { SOCKET_NAME } from "../constants.mjs";
import { hasCode, SkillkeeperError } from "../errors.mjs";
import { link } from "./link.mjs";

/** @typedef {{id: string, ask?: Ask, heard?: true, screen?: Screen, failure?: Failure}} Note */

const MS_BETWEEN_ASKS = 700;
const MS_TO_BE_HEARD = 7000;
const MS_TO_BE_ANSWERED = 60_000;

/** @type {Map<string, (note: Note) => void>} */
const waiting = new Map();
/** @type {Set<string>} The requests that this tab has taken up lately. */
const taken = new Set();

/**
 * With no recipients named, Foundry would send it to every client, and a request may hold a player's own file.
 * @param {Note} note
 * @param {User[]} users
 */
function emit(note, users) {
  if (users.length) game.socket.emit(SOCKET_NAME, note, { recipients: users.map((user) => user.id) });
}

function gmsOnline() {
  return game.users.filter((user) => user.isGM && user.active);
}

function noGm() {
  return SkillkeeperError.saying("offline", "error.noGm");
}

/**
 * @param {Ask} ask
 * @returns {Promise<Screen>}
 */
export function askTheGm(ask) {
  const id = foundry.utils.randomID();
  const started = Date.now();
  let heard = false;
  /** @type {ReturnType<typeof setInterval>} */
  let timer;
  /** @type {Promise<Screen>} */
  const answer = new Promise((resolve, reject) => {
    // Asked again until it is heard, since the GM's tab may be between connections just now.
    timer = setInterval(() => {
      const patience = heard ? MS_TO_BE_ANSWERED : game.users.activeGM ? MS_TO_BE_HEARD : MS_BETWEEN_ASKS;
      if (Date.now() - started > patience) reject(noGm());
      else if (!heard) emit({ id, ask }, gmsOnline());
    }, MS_BETWEEN_ASKS);
    waiting.set(id, ({ screen, failure }) => {
      heard = true;
      if (screen) resolve(screen);
      else if (failure) reject(new SkillkeeperError(failure));
    });
  });
  emit({ id, ask }, gmsOnline());
  return answer.finally(() => {
    clearInterval(timer);
    waiting.delete(id);
  });
}

/** @param {(ask: Ask, asker: User, reader: Reader) => Promise<Screen>} serve */
export function listenToTheTable(serve) {
  game.socket.on(SOCKET_NAME, async (/** @type {Note} */ note, /** @type {string} */ senderId) => {
    const sender = game.users.get(senderId);
    if (!sender || typeof note?.id !== "string") return;
    const { id, ask } = note;
    if (!ask) return sender.isGM && waiting.get(id)?.(note);
    if (!link.lease || taken.has(id)) return;
    taken.add(id);
    setTimeout(() => taken.delete(id), MS_TO_BE_ANSWERED);
    emit({ id, heard: true }, [sender]);
    const owns = game.actors.filter((actor) => actor.testUserPermission(sender, "OWNER")).map((actor) => actor.uuid);
    try {
      // Never as a GM, whoever sent it: a GM's tab has a connection of its own.
      emit({ id, screen: await serve(ask, sender, { name: sender.name, gm: false, owns }) }, [sender]);
    } catch (error) {
      const forPlayers =
        error instanceof SkillkeeperError && hasCode(error, "refused", "stale", "unreadable", "too_large");
      emit({ id, failure: (forPlayers ? error : noGm()).failure }, [sender]);
    }
  });
}
