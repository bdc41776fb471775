/** Who sees a roll: the choices, and what each generation of Foundry calls them. */
const MODES = [
  { label: "Public roll", 13: "publicroll", 14: "public", audience: "all" },
  { label: "Private GM roll", 13: "gmroll", 14: "gm", audience: "gm" },
  { label: "Blind GM roll", 13: "blindroll", 14: "blind", audience: "gm", blind: true },
  { label: "Self roll", 13: "selfroll", 14: "self", audience: "self" },
];

/** The name of both the core setting and the option that carry the choice. */
export const modeKey = () => (game.release.generation === 13 ? "rollMode" : "messageMode");

export const modes = () =>
  MODES.map((mode) => ({ ...mode, id: mode[/** @type {13 | 14} */ (game.release.generation)] }));

/**
 * The choice among a call's options. The other generation's option is refused: Foundry 13 would ignore it and show a
 * secret roll to everyone, and Foundry 14 has deprecated it.
 * @param {Source} options
 * @returns {string | undefined}
 */
export function chosenMode(options) {
  const wrong = ["rollMode", "messageMode"].find((key) => key !== modeKey() && options[key] !== undefined);
  if (wrong) throw new Error(`Foundry ${game.release.generation} takes ${modeKey()}, not ${wrong}.`);
  return options[modeKey()];
}

/**
 * Sets `whisper` and `blind` in a message's data.
 * @param {Source} data
 * @param {string} [id] The user's own choice, if not given.
 */
export function applyMode(data, id) {
  if (id === undefined || id === "roll") id = game.settings.get("core", modeKey());
  const mode = modes().find((candidate) => candidate.id === id);
  if (!mode) throw new Error(`${id} is not a ${modeKey()} in Foundry ${game.release.generation}.`);
  const gms = ChatMessage.getWhisperRecipients("GM").map((user) => user.id);
  const whisper = { gm: gms, self: [game.userId] }[mode.audience] ?? [];
  return Object.assign(data, { whisper, blind: mode.blind ?? false });
}
