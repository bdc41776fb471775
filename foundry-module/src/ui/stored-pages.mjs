/** A character's pages as its actor's flags hold them, and the requests that a player leaves from them. */

/** @import {Button, View} from "../protocol.js" */
/** @import {PageAddress} from "../requests.mjs" */
/** @import {Block} from "./blocks.mjs" */

import { registerAction } from "../actions.mjs";
import { SkillkeeperError } from "../errors.mjs";
import { clearLeft, leave, leftBy } from "../left-requests.mjs";
import { progressOf, storedPagesOf } from "../players-copy.mjs";
import { show, t } from "../text.mjs";
import { actorAt, worldState } from "../world.mjs";
import { blocksOfKind } from "./buttons.mjs";

const TAKE_BACK = "takeBackRequest";
registerAction(TAKE_BACK, ({ id }) => clearLeft(game.user, id));

/**
 * The character's own page, with what this user has left for the GM.
 * @param {string} character
 * @returns {View | undefined}
 */
export function storedProgress(character) {
  const actor = actorAt(character);
  const view = actor && progressOf(actor)?.view;
  if (!view) return undefined;
  const left = leftBy(game.user).filter(({ command }) => command.character === character);
  const commands = left.map(({ command }) => JSON.stringify(command));
  const dealtWith = (/** @type {Block} */ block) =>
    blocksOfKind("button", block).some(({ command }) => commands.includes(JSON.stringify(command)));
  /** @type {Block[]} */
  const waiting = left
    .filter(({ summary }) => summary)
    .map(({ id, summary }) => ({
      kind: "notice",
      tone: "plain",
      text: t("stored.left", { summary }),
      controls: [
        {
          kind: "command",
          label: t("request.withdraw"),
          command: TAKE_BACK,
          params: { id },
          tone: "plain",
          hotbar: "",
          icon: "xmark",
        },
      ],
    }));
  return { ...view, blocks: [...waiting, ...view.blocks.filter((block) => !dealtWith(block))] };
}

/**
 * @param {PageAddress} at
 * @returns {View | undefined}
 */
export function storedPage({ page, params = {} }) {
  const actor = actorAt(params.character);
  const home = actor && progressOf(actor)?.view;
  const pages = (actor && storedPagesOf(actor)?.pages) ?? [];
  const stored = pages.find((other) => other.page === page && other.params.kind === params.kind);
  if (!stored || !home) return undefined;
  const wanted = JSON.stringify(params);
  const saysWhat = Object.keys(params).some((name) => !(name in stored.params));
  const label = saysWhat && blocksOfKind("link", pages).find((link) => JSON.stringify(link.params) === wanted)?.label;
  /** @type {Block[]} */
  const blocks = label ? [{ kind: "line", text: label, tone: "strong" }] : stored.blocks;
  return {
    ...home,
    title: label || stored.title,
    blocks: [{ kind: "notice", tone: "plain", text: t("stored.notice"), controls: [] }, ...blocks],
    footer: stored.ask ? [stored.ask] : [],
  };
}

/**
 * What a button on a stored page does. Its command is held to the page's character, since co-owners can edit it.
 * @param {Button} button
 * @param {View} view
 * @param {Required<PageAddress>} at
 * @returns {Promise<string>} What to tell the player.
 */
export async function leaveCommand({ command }, view, { page, params, values }) {
  const { character } = params;
  if (!worldState()?.tracked.includes(character)) throw SkillkeeperError.saying("refused", "error.notTracked");
  const id = foundry.utils.randomID();
  if (page === "character") {
    await leave(id, { ...command, character }, "");
    return "";
  }
  const fields = blocksOfKind("field", view.blocks);
  const entries = fields.flatMap(({ name, label, control, options }) => {
    const typed = /** @type {any} */ (values[name]);
    const value = typed && (control === "item" ? itemName(typed.uuid) : chosenText(options, typed));
    return value ? [value === true ? show(label) : t("stored.entry", { label, value })] : [];
  });
  if (fields.length && !entries.length) throw SkillkeeperError.saying("refused", "stored.nothing");
  const summary = entries.length ? t("step.remark", { name: view.title, remark: entries }) : show(view.title);
  await leave(id, { ...command, character, id, params, values }, summary);
  return t("stored.done");
}

/**
 * Half a name is refused now, and not when the GM is back.
 * @param {string} uuid
 */
function itemName(uuid) {
  const name = fromUuidSync(uuid, { strict: false })?.name;
  if (!name) throw SkillkeeperError.saying("refused", "form.item");
  return name;
}

/**
 * @param {unknown[][]} options
 * @param {unknown} typed
 */
function chosenText(options, typed) {
  return options.find(([value]) => value === typed)?.[1] ?? typed;
}
