/** Players do not reach the sidecar. They ask the GM's tab, which knows them by the id that Foundry supplies. */

/** @import {Failure, Message} from "../protocol.js" */
/** @import {Command, PageAddress} from "../requests.mjs" */

import { SOCKET_NAME } from "../constants.mjs";
import { hasCode, SkillkeeperError } from "../errors.mjs";
import { connection } from "./connection.mjs";

/**
 * @typedef {{address: PageAddress} | {command: Command} | {rolls: Message[]}} Request
 * @typedef {{id: string, request?: Request, heard?: true, answer?: object, failure?: Failure}} Note
 */

const MS_BETWEEN_ASKS = 700;
const MS_TO_BE_HEARD = 7000;
const MS_TO_BE_ANSWERED = 60_000;
const MS_TO_STAY_AWAY = 30_000;

/** @type {Map<string, (note: Note) => void>} */
const waiting = new Map();
/** @type {Set<string>} The requests that this tab has taken up lately. */
const taken = new Set();
let lastUnheard = 0;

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

/** A GM can be online with no sidecar, which takes seconds to find out. That is not found out again for every page. */
export function gmSeemsAway() {
  return !game.users.activeGM || Date.now() - lastUnheard < MS_TO_STAY_AWAY;
}

function noGm() {
  return SkillkeeperError.saying("offline", "error.noGm");
}

/**
 * @param {Request} request
 * @returns {Promise<any>} A `View` for an address, and a `Reply` for a command. Only a GM may pass on rolls.
 */
export function askTheGm(request) {
  const id = foundry.utils.randomID();
  const started = Date.now();
  let heard = false;
  /** @type {ReturnType<typeof setInterval>} */
  let timer;
  const answered = new Promise((resolve, reject) => {
    // Asked again until it is heard, since the GM's tab may be between connections just now.
    timer = setInterval(() => {
      const patience = heard ? MS_TO_BE_ANSWERED : game.users.activeGM ? MS_TO_BE_HEARD : MS_BETWEEN_ASKS;
      if (Date.now() - started > patience) reject(noGm());
      else if (!heard) emit({ id, request }, gmsOnline());
    }, MS_BETWEEN_ASKS);
    waiting.set(id, ({ answer, failure }) => {
      heard = true;
      if (answer) resolve(answer);
      else if (failure) reject(new SkillkeeperError(failure));
    });
  });
  emit({ id, request }, gmsOnline());
  return answered.finally(() => {
    lastUnheard = heard || !game.users.activeGM ? 0 : Date.now();
    clearInterval(timer);
    waiting.delete(id);
  });
}

/** @param {(request: Request, sender: User) => Promise<object>} serve */
export function listenToOtherUsers(serve) {
  game.socket.on(SOCKET_NAME, async (/** @type {Note} */ note, /** @type {string} */ senderId) => {
    const sender = game.users.get(senderId);
    if (!sender || typeof note?.id !== "string") return;
    const { id, request } = note;
    if (!request) return sender.isGM && waiting.get(id)?.(note);
    if (!connection.lease || taken.has(id)) return;
    taken.add(id);
    setTimeout(() => taken.delete(id), MS_TO_BE_ANSWERED);
    emit({ id, heard: true }, [sender]);
    try {
      emit({ id, answer: await serve(request, sender) }, [sender]);
    } catch (error) {
      const forPlayers =
        error instanceof SkillkeeperError && hasCode(error, "refused", "stale", "unreadable", "too_large");
      emit({ id, failure: (forPlayers ? error : noGm()).failure }, [sender]);
    }
  });
}
