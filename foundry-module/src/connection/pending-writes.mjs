/** Does in the world what the sidecar asks. Only the tab with the lease does, and all of it is safe to do twice. */

/** @import {RollEffects, StepToPost, Write} from "../protocol.js" */

import { MODULE_ID } from "../constants.mjs";
import { throwDice } from "../dice-so-nice.mjs";
import { el, inertHtml } from "../dom.mjs";
import { messageOf, report, reportUnlessAway, SkillkeeperError } from "../errors.mjs";
import { oweMoments } from "../owed-moments.mjs";
import { show, t } from "../text.mjs";
import { atMost, oneAtATime, SECONDS_FOR_A_WRITE } from "../turns.mjs";
import { actorAt, lastRoll, saveWorldState } from "../world.mjs";
import { answersToRolls, currentFilter, sync, takeWorldState } from "./forward.mjs";
import { connection } from "./connection.mjs";
import { heldVersions, writeCopies } from "./copies.mjs";
import { trimActor } from "./trim.mjs";

const RETRY_MS = 3000;

/** @type {RollEffects[]} Oldest first. */
const rollsToWrite = [];
let mustAsk = false;

/** Asks the sidecar what there is to write, until there is nothing. */
export function writePending() {
  mustAsk = true;
  return write();
}

/**
 * Writes what came with a roll's answer. It asks the sidecar nothing, unless something has gone wrong.
 * @param {RollEffects} effects
 */
export function writeRoll(effects) {
  if (connection.lease) rollsToWrite.push(effects);
  return write();
}

/** For a page that is closing: the sidecar may not have been told yet that the world has the last few rolls. */
export function reportLastRoll() {
  if (connection.lease) connection.call("record", { messages: [], last_roll: lastRoll() }).catch(reportUnlessAway);
}

const write = oneAtATime(async () => {
  try {
    await writeRolls();
    if (mustAsk) await askAndWrite();
  } catch (error) {
    mustAsk = true;
    throw error;
  }
});

async function writeRolls() {
  for (let roll; (roll = rollsToWrite.shift());) {
    if ((await writeCopies(roll.copies, roll.last_roll)).failed) mustAsk = true;
  }
}

async function askAndWrite() {
  /** @type {number | null | undefined} */
  let serverTime;
  while (connection.lease) {
    mustAsk = false;
    await sync();
    // The sidecar would take a patch that is still on its way for a lost one, and send the whole copy.
    while (rollsToWrite.length || answersToRolls()) {
      await answersToRolls();
      await writeRolls();
    }
    const receipt = { held: heldVersions(), last_roll: lastRoll(), server_time: serverTime };
    const { state, steps, sheets, copies } = await connection.call("pending_writes", receipt);
    const rosterChanged = takeWorldState(state);
    await saveWorldState({ ...state, writer: game.user.id });
    for (const step of steps) if (!game.messages.has(step.id)) await throwDice(step.dice);
    const actors = Object.entries(sheets);
    await Promise.all(actors.map(([uuid, ticket]) => syncSheet(uuid, ticket)));
    for (const step of steps) await postStep(step);
    const result = await writeCopies(copies, state.lastRoll);
    serverTime = result.serverTime;
    if (result.failed) tryAgainLater();
    if (steps.length || actors.length) connection.dispatchEvent(new Event("changed"));
    else if (!rosterChanged && !result.landed && receipt.last_roll === lastRoll()) return;
  }
}

/**
 * Shows the sidecar the sheet, writes what it answers, and shows it again, until it has nothing more.
 * @param {string} uuid
 * @param {string} ticket
 */
async function syncSheet(uuid, ticket) {
  let readBack = false;
  for (;;) {
    const [actor, filter] = [actorAt(uuid), currentFilter()];
    if (!actor || !filter) return;
    const envelope = trimActor(actor, filter);
    const shown = JSON.stringify(envelope);
    const { writes, ticket: next } = await connection.call("sync_sheet", {
      actor: envelope,
      ticket,
      read_back: readBack,
    });
    ticket = next;
    if (!writes.length) return;
    // Paths are positional, so they hold only for the sheet that they were worked out from.
    readBack = connection.lease && JSON.stringify(trimActor(actor, filter)) === shown;
    if (readBack) await atMost(Promise.all(writes.map((write) => applyWrite(actor, write))), SECONDS_FOR_A_WRITE);
  }
}

/**
 * @param {Actor} actor
 * @param {Write} write
 */
async function applyWrite(actor, { action, embedded, data }) {
  try {
    if (action === "create") await actor.createEmbeddedDocuments("Item", [/** @type {any} */ (data)], { keepId: true });
    else if (action === "delete") await actor.deleteEmbeddedDocuments("Item", [`${data._id}`]);
    else await embedded.reduce((/** @type {any} */ parent, [list, id]) => parent[list].get(id), actor).update(data);
  } catch (error) {
    // Reading back decides what happened; this only tells the GM why.
    report(SkillkeeperError.saying("write", "error.write", { name: actor.name, cause: messageOf(error) }));
  }
}

/** @param {StepToPost} step */
async function postStep({ seq, id, kind, title, card, clock, undoes, undone_for: undoneFor, characters, moments }) {
  if (clock) {
    const [from, to] = clock;
    const now = game.time.worldTime;
    if (now === from || (from < now && now < to)) await game.time.set(to).catch(report);
  }
  if (undoes) await markUndone(game.messages.get(undoes), undoneFor);
  if (!game.messages.has(id)) {
    const data = {
      _id: id,
      speaker: { alias: t("name") },
      // Only the title, since Foundry and game systems read brackets in a message's content as commands.
      content: inertHtml(el("p", {}, show(title))),
      flags: { [MODULE_ID]: { card: JSON.stringify({ kind, title, blocks: card, characters }) } },
    };
    await ChatMessage.create(data, { keepId: true }).catch((error) => {
      if (!game.messages.has(id)) throw error;
    });
  }
  await atMost(oweMoments(id, moments), SECONDS_FOR_A_WRITE);
  await connection.call("step_posted", { seq });
}

/**
 * @param {ChatMessage | undefined} card
 * @param {string | null} name The one character that it was undone for, if not for all.
 */
async function markUndone(card, name) {
  const earlier = card?.flags[MODULE_ID]?.undoneFor ?? [];
  await card?.update({
    flags: { [MODULE_ID]: name ? { undoneFor: [...new Set([...earlier, name])] } : { undone: true } },
  });
}

/** @type {ReturnType<typeof setTimeout> | undefined} */
let retryTimer;

function tryAgainLater() {
  clearTimeout(retryTimer);
  retryTimer = setTimeout(() => writePending().catch(reportUnlessAway), RETRY_MS);
}
