/** The pages that the module has to draw by itself: pairing, why there is no answer, and a player's stored copy. */

/** @import {Button, Field, Notice, Screen, View} from "../protocol.js" */
/** @import {Ask} from "../pages.mjs" */

import { MODULE_ID } from "../constants.mjs";
import { hasCode, SkillkeeperError } from "../errors.mjs";
import { likelyCause } from "../link/diagnosis.mjs";
import { link } from "../link/link.mjs";
import { answerUnlessOverdue, isOverdue, watchAnswer } from "../link/overdue.mjs";
import { request } from "../pages.mjs";
import { summaryOf } from "../summary.mjs";
import { t } from "../text.mjs";
import { actorAt, address } from "../world.mjs";

/**
 * Like `request`, but with a page of the module's own where the sidecar's cannot be had.
 * @param {Ask} ask
 * @returns {Promise<Screen>}
 */
export async function requestOrLocal(ask) {
  const { isGM } = game.user;
  if (ask.page === "character" && !ask.press && !(isGM && link.connected)) return localPage(storedCopy(ask));
  if (!isGM || link.connected) {
    if (ask.press) return watchAnswer(request(ask));
    const screen = await answerUnlessOverdue(JSON.stringify(ask), () => request(ask));
    return screen ?? { view: overdueView() };
  }
  if (!ask.press) return localPage(link.status === "unpaired" ? pairingView() : await offlineView());
  if (ask.press !== "pair" && ask.press !== "connect") throw SkillkeeperError.saying("offline", "error.offline");
  const { code = "", address: typed } = ask.values ?? {};
  if (typeof typed === "string") await game.settings.set(MODULE_ID, "address", typed);
  try {
    await watchAnswer(ask.press === "pair" ? link.pair(`${code}`) : link.connect());
  } catch (error) {
    throw hasCode(error, "offline") ? new SkillkeeperError({ code: "offline", text: await whyOffline() }) : error;
  }
  return { saved: true };
}

/** @param {View} view */
function localPage(view) {
  return { view: isOverdue() ? { ...view, blocks: [...overdueView().blocks, ...view.blocks] } : view };
}

function overdueView() {
  return noticeView(t("overdue.title"), game.user.isGM ? t("overdue.gm") : t("overdue.player"), "warning");
}

async function whyOffline() {
  const name = /** @type {PermissionName} */ ("loopback-network");
  const permission = (await navigator.permissions.query({ name }).catch(() => null))?.state;
  const cause = likelyCause({ page: location, address: address(), agent: navigator.userAgent, permission });
  return t(`offline.${cause}`, { address: address() });
}

/** @param {Ask} ask */
function storedCopy({ params }) {
  const actor = actorAt(params?.character);
  return (actor && summaryOf(actor)?.view) ?? noticeView(t("name"), t("character.noCopy"));
}

/**
 * @param {string} title
 * @param {string} text
 * @param {Notice["tone"]} [tone]
 * @returns {View}
 */
export function noticeView(title, text, tone = "plain") {
  return { title, blocks: [{ kind: "notice", text, tone, controls: [] }], tabs: [], footer: [], live: true };
}

function pairingView() {
  const view = noticeView(t("pairing.title"), t("pairing.help"));
  view.blocks.push(textField("code", t("pairing.code"), ""), addressField());
  view.footer.push(button("pair", t("pairing.pair")));
  return view;
}

async function offlineView() {
  const view = noticeView(t("offline.title"), link.status === "refused" ? link.cause : await whyOffline(), "warning");
  view.blocks.push(t("offline.kept"), addressField());
  view.footer.push(button("connect", t("offline.connect")));
  return view;
}

function addressField() {
  return textField("address", t("offline.address"), address(), t("offline.addressHint"));
}

/**
 * @param {string} name
 * @param {string} label
 * @param {string} value
 * @returns {Field}
 */
function textField(name, label, value, hint = "") {
  return {
    kind: "field",
    control: "text",
    name,
    label,
    value,
    hint,
    options: [],
    error: "",
    bare: false,
    disabled: false,
  };
}

/**
 * @param {string} name
 * @param {string} label
 * @returns {Button}
 */
function button(name, label) {
  return { kind: "button", name, label, tone: "strong", disabled: false, pressed: null, confirm: "", accept: "" };
}
