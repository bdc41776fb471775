/** Does in the world what the sidecar asks. Only the tab with the lease does, and all of it is safe to do twice. */

/** @import {Announcement, Write} from "../protocol.js" */

import { MODULE_ID } from "../constants.mjs";
import { diceToLand, throwDice } from "../dice-so-nice.mjs";
import { el } from "../dom.mjs";
import { messageOf, report, SkillkeeperError } from "../errors.mjs";
import { summaryText, writeQuietly } from "../summary.mjs";
import { show, t } from "../text.mjs";
import { atMost, oneAtATime } from "../turns.mjs";
import { actorAt, saveStamp } from "../world.mjs";
import { currentFilter, follow, sync } from "./forward.mjs";
import { link } from "./link.mjs";
import { trimActor } from "./trim.mjs";

const SECONDS_FOR_A_WRITE = 15;

export const doWork = oneAtATime(async () => {
  while (link.lease) {
    await sync();
    const work = await link.call("work", {});
    const rosterChanged = follow(work.stamp);
    await saveStamp(work.stamp);
    for (const step of work.steps) if (!game.messages.has(step.id)) await throwDice(step.dice);
    const actors = Object.entries(work.settle);
    await Promise.all(actors.map(([uuid, ticket]) => settle(uuid, ticket)));
    for (const step of work.steps) await announce(step);
    await copySummaries(work.summaries);
    if (work.steps.length || actors.length) link.dispatchEvent(new Event("changed"));
    else if (!rosterChanged) return;
  }
});

/**
 * Shows the sidecar the sheet, writes what it answers, and shows it again, until it has nothing more.
 * @param {string} uuid
 * @param {string} ticket
 */
async function settle(uuid, ticket) {
  let readBack = false;
  for (;;) {
    const [actor, filter] = [actorAt(uuid), currentFilter()];
    if (!actor || !filter) return;
    const envelope = trimActor(actor, filter);
    const shown = JSON.stringify(envelope);
    const { writes, ticket: next } = await link.call("settle", { actor: envelope, ticket, read_back: readBack });
    ticket = next;
    if (!writes.length) return;
    // Paths are positional, so they hold only for the sheet that they were worked out from.
    readBack = link.lease && JSON.stringify(trimActor(actor, filter)) === shown;
    if (readBack) await atMost(Promise.all(writes.map((each) => write(actor, each))), SECONDS_FOR_A_WRITE);
  }
}

/**
 * @param {Actor} actor
 * @param {Write} write
 */
async function write(actor, { action, embedded, data }) {
  try {
    if (action === "create") await actor.createEmbeddedDocuments("Item", [/** @type {any} */ (data)], { keepId: true });
    else if (action === "delete") await actor.deleteEmbeddedDocuments("Item", [`${data._id}`]);
    else await embedded.reduce((/** @type {any} */ parent, [list, id]) => parent[list].get(id), actor).update(data);
  } catch (error) {
    // Reading back decides what happened; this only tells the GM why.
    report(SkillkeeperError.saying("write", "error.write", { name: actor.name, cause: messageOf(error) }));
  }
}

/** @param {Announcement} step */
async function announce({ seq, id, kind, title, card, clock, undoes }) {
  if (clock) {
    const [from, to] = clock;
    const now = game.time.worldTime;
    if (now === from || (from < now && now < to)) await game.time.set(to).catch(report);
  }
  if (undoes) await game.messages.get(undoes)?.update({ flags: { [MODULE_ID]: { undone: true } } });
  if (!game.messages.has(id)) {
    const data = {
      _id: id,
      speaker: { alias: t("name") },
      // Only the title, since Foundry and game systems read brackets in a message's content as commands.
      content: el("p", {}, show(title)).outerHTML,
      flags: { [MODULE_ID]: { card: JSON.stringify({ kind, title, blocks: card }) } },
    };
    await ChatMessage.create(data, { keepId: true }).catch((error) => {
      if (!game.messages.has(id)) throw error;
    });
  }
  await link.call("announced", { seq });
}

/** @param {Record<string, string>} summaries */
async function copySummaries(summaries) {
  await diceToLand();
  if (!link.lease) return;
  const updates = Object.entries(summaries).map(([uuid, summary]) => {
    const actor = actorAt(uuid);
    return actor && summaryText(actor) !== summary && writeQuietly(actor, { summary });
  });
  await atMost(Promise.all(updates), SECONDS_FOR_A_WRITE);
}
