/** @import {Push, Requests, Results, Welcome} from "../protocol.js" */

import { hasCode, SkillkeeperError } from "../errors.mjs";
import { playersCopyOf, playersCopyText } from "../players-copy.mjs";
import { address, describeWorld, savePairing, token, worldState } from "../world.mjs";
import { watchAnswer } from "./overdue.mjs";
import { offline, Socket } from "./socket.mjs";
import { trimActor } from "./trim.mjs";

/** @typedef {Welcome["status"] | "unpaired" | "offline" | "refused"} Status */

const LONGEST_WAIT_MS = 5000;

/**
 * A GM's connection to the sidecar. It reconnects for ever.
 * Fires "status", "opened" (in step with a ledger), "lease" and "changed".
 */
class Connection extends EventTarget {
  /** @type {Status} */
  status = "offline";
  lease = false;
  /** Why the sidecar, or the browser, refused. */
  cause = "";
  /** @type {Promise<void>} Settles when the present attempt to connect has come to something. */
  attempt = Promise.resolve();
  /** @type {Socket | null} */
  #socket = null;
  #waitMs = 250;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;

  get connected() {
    return !["unpaired", "offline", "refused"].includes(this.status);
  }

  connect() {
    clearTimeout(this.#timer);
    const old = this.#socket;
    this.#socket = null;
    old?.close();
    return (this.attempt = this.#connect());
  }

  /** For the moments when waiting out the timer would be felt. A hidden tab's timers run about once a minute. */
  hurry() {
    if (this.status === "offline" && !this.#socket) this.connect();
  }

  /** @param {string} code */
  async pair(code) {
    const socket = dial();
    try {
      await socket.opened;
      await savePairing(await socket.call("pair", { code, campaign: worldState()?.campaign, label: game.user.name }));
    } finally {
      socket.close();
    }
    await this.connect();
  }

  /**
   * @template {keyof Requests} Op
   * @param {Op} op
   * @param {Requests[Op]} request
   * @returns {Promise<Results[Op]>}
   */
  async call(op, request) {
    if (!this.#socket) throw offline();
    return this.#socket.call(op, this.status === "open" ? request : { ...request, copies: copiesInTheWorld() });
  }

  async #connect() {
    const [state, secret] = [worldState(), token()];
    if (!state || !secret) return this.#setStatus("unpaired");
    /** @type {Socket | null} */
    let socket = null;
    try {
      socket = this.#socket = dial({
        onPush: (event) => socket === this.#socket && this.#onPush(event),
        onClose: () => socket === this.#socket && this.#onClose(),
      });
      // Until this attempt comes to something, the status is still that of the last one.
      await (this.connected ? watchAnswer(socket.opened) : socket.opened);
      const welcome = await socket.call("hello", { campaign: state.campaign, token: secret, world: describeWorld() });
      if (socket !== this.#socket) return this.attempt;
      this.#waitMs = 250;
      this.#setStatus(welcome.status, welcome.lease, welcome.state);
    } catch (error) {
      if (socket !== this.#socket || hasCode(error, "offline")) return;
      this.#socket = null;
      socket?.close();
      this.cause = error instanceof Error ? error.message : "";
      if (hasCode(error, "denied")) this.#setStatus("unpaired");
      else this.#setStatus("refused");
      // The sidecar may be upgraded, or started again with the data folder that knows this token.
      this.#timer = setTimeout(() => this.connect(), 3 * LONGEST_WAIT_MS);
    }
  }

  /** @param {Push["event"]} event */
  #onPush(event) {
    if (event === "restart") return void this.connect();
    if (event !== "changed") this.lease = event === "lease";
    this.dispatchEvent(new Event(event));
  }

  #onClose() {
    this.#socket = null;
    this.#setStatus("offline");
    this.#timer = setTimeout(() => this.connect(), this.#waitMs);
    this.#waitMs = Math.min(2 * this.#waitMs, LONGEST_WAIT_MS);
  }

  /**
   * @param {Status} status
   * @param {boolean} [lease]
   * @param {Welcome["state"]} [state]
   */
  #setStatus(status, lease = false, state = null) {
    const changed = status !== this.status;
    this.status = status;
    this.lease = lease;
    if (state) this.dispatchEvent(new CustomEvent("opened", { detail: state }));
    if (changed || state) this.dispatchEvent(new Event("status"));
  }
}

/** @param {ConstructorParameters<typeof Socket>[1]} [handlers] */
export function dial(handlers) {
  try {
    return new Socket(address(), handlers);
  } catch {
    throw SkillkeeperError.saying("address", "offline.badAddress");
  }
}

/** What the remedies for a world that is not open are compared with, and may be taken from. */
function copiesInTheWorld() {
  const { filter, ...state } = { ...worldState() };
  const actors = game.actors.filter((actor) => !!playersCopyText(actor));
  return {
    ...state,
    summaries: Object.fromEntries(actors.map((actor) => [actor.uuid, patchedText(actor)])),
    actors: filter ? actors.map((actor) => trimActor(actor, filter)) : [],
  };
}

/**
 * A copy that cannot be read goes as it is, so that the sidecar can say whose it is.
 * @param {Actor} actor
 */
function patchedText(actor) {
  const copy = playersCopyOf(actor);
  return copy ? JSON.stringify(copy) : playersCopyText(actor);
}

export const connection = new Connection();
