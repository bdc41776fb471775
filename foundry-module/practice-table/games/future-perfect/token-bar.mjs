// Monk's TokenBar. The GM posts one card with no speaker, and writes each token's roll into it as it comes.

import { el } from "../../../src/dom.mjs";
import { actionButton } from "../widgets.mjs";
import { asMarkup, chosenVisibility } from "./chat.mjs";
import { postTrait, rollTrait } from "./swade.mjs";
import { skillRequest } from "./traits.mjs";

const FLAGS = "monks-tokenbar";
/** @type {Record<string, string>} Its own names for the roll modes, from Foundry 13's and 14's. */
const MODES = { publicroll: "roll", public: "roll", gm: "gmroll", blind: "blindroll", self: "selfroll" };

/** Stands in for its socket channel, since only the card's author may update it. */
const openChannel = () => new BroadcastChannel(`${game.world.id}/${FLAGS}`);

/** @type {(card: Source) => Source[]} */
const partsOf = (card) => Object.entries(card).flatMap(([key, part]) => (key.startsWith("token") ? part : []));

/** @type {(skill: string) => Source[]} */
const requestsFor = (skill) => [{ type: "skill", key: skill.toLowerCase(), name: `${skill} Check` }];

/** @returns {PracticeActor[]} */
const party = () => game.actors.filter((/** @type {Source} */ actor) => actor.hasPlayerOwner);

/**
 * A private card is whispered to nobody, and a blind one is not marked blind. The card hides the totals as it is drawn.
 * @type {(title: string, actors: PracticeActor[], card: Source, inEachPart?: Source) => Promise<unknown>}
 */
function postCard(title, actors, card, inEachPart) {
  const [chosen] = Object.values(chosenVisibility());
  const rollmode = MODES[chosen] ?? chosen;
  const parts = actors.map(({ id, name }) => ({ id: foundry.utils.randomID(), actorid: id, name, ...inEachPart }));
  const owners = game.users.filter((/** @type {Source} */ user) =>
    actors.some((actor) => actor.testUserPermission(user, "OWNER")),
  );
  return ChatMessage.create({
    content: `<strong>${asMarkup(title)}</strong>`,
    whisper: rollmode === "selfroll" ? [game.userId] : rollmode === "blindroll" ? owners : [],
    flags: { [FLAGS]: { ...card, rollmode, ...Object.fromEntries(parts.map((part) => [`token${part.id}`, part])) } },
  });
}

/** @type {(skill: string, dc?: number) => Promise<unknown>} */
export const requestRoll = (skill, dc) =>
  postCard(`${skill} Check`, party(), { what: "savingthrow", dc: dc ?? "", requests: requestsFor(skill) });

/** @type {(skill: string) => Promise<unknown>} */
export const requestContest = (skill) =>
  postCard(
    `${skill} Contest`,
    party().slice(0, 2),
    { what: "contestedroll" },
    { requests: requestsFor(skill), passed: "waiting" },
  );

/** @param {{messageId: string, partId: string, roll: Source, request: Source}} answer */
async function writeRoll({ messageId, partId, roll, request }) {
  const message = game.messages.get(messageId);
  const card = message.toObject().flags[FLAGS];
  const part = Object.assign(card[`token${partId}`], { roll, total: roll.total, request, reveal: true });
  if (typeof card.dc === "number") part.passed = roll.total >= card.dc;
  const parts = partsOf(card);
  if (card.what === "contestedroll" && parts.every((token) => token.roll)) {
    for (const [one, other] of [parts, [...parts].reverse()]) {
      one.passed = one.total === other.total ? "tied" : one.total > other.total ? "won" : "failed";
    }
  }
  await message.update({ flags: { [FLAGS]: card } });
}

export function listenForRolls() {
  openChannel().onmessage = ({ data }) => game.messages.get(data.messageId)?.isAuthor && writeRoll(data);
}

/**
 * A player goes through SWADE's roll dialog, which posts the same dice as a message too. The GM's quick roll does not.
 * @type {(message: PracticeMessage, part: Source) => Promise<void>}
 */
async function rollPart(message, part) {
  const [request] = part.requests ?? message.flags[FLAGS].requests;
  const actor = game.actors.get(part.actorid);
  const skill = actor.items.find((/** @type {Source} */ item) => item.name.toLowerCase() === request.key);
  const roll = await (game.user.isGM ? rollTrait : postTrait)(skillRequest(actor, skill.name));
  if (!roll) return;
  const channel = openChannel();
  channel.postMessage({ messageId: message.id, partId: part.id, roll: roll.toJSON(), request });
  channel.close();
}

/**
 * One for each token, and none if the message is no request.
 * @param {PracticeMessage} message
 */
export function rows(message) {
  const card = message.flags[FLAGS] ?? {};
  return partsOf(card).map((part) => {
    const owner = game.actors.get(part.actorid)?.isOwner;
    const shown = game.user.isGM || card.rollmode === "roll" || (card.rollmode === "gmroll" && owner);
    const result = part.roll
      ? el("strong", {}, shown ? `${part.total}` : "?")
      : owner && actionButton("Roll", () => rollPart(message, part));
    return el("div", { class: "swade-row", role: "group", "aria-label": part.name }, el("span", {}, part.name), result);
  });
}
