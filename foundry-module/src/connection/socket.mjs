/** @import {Failure, Push, Requests, Results} from "../protocol.js" */

import { Decoder, Encoder } from "@msgpack/msgpack";

import { SkillkeeperError } from "../errors.mjs";
import { watchAnswer } from "./overdue.mjs";

const PROTOCOL = 4;
const GREETINGS = ["ask_to_pair", "pair", "hello"];
const FRAME_MEGABYTES = 16;
const encoder = new Encoder({ ignoreUndefined: true });
const decoder = new Decoder();

export function offline() {
  return SkillkeeperError.saying("offline", "error.offline");
}

/** One websocket to the sidecar, as calls and answers. */
export class Socket {
  #socket;
  #lastId = 0;
  /** @type {Map<number, {resolve: (result: any) => void, reject: (error: Error) => void}>} */
  #waiting = new Map();

  /**
   * Throws if the browser refuses the address.
   * @param {string} address
   * @param {{onPush?: (event: Push["event"]) => void, onClose?: () => void}} [handlers]
   */
  constructor(address, { onPush, onClose } = {}) {
    const socket = (this.#socket = new WebSocket(address));
    socket.binaryType = "arraybuffer";
    // No time limit: the browser may be waiting for the GM to answer its permission prompt.
    this.opened = new Promise((resolve, reject) => {
      socket.onopen = resolve;
      socket.onclose = () => {
        reject(offline());
        for (const call of this.#waiting.values()) call.reject(offline());
        onClose?.();
      };
    });
    socket.onmessage = ({ data }) => {
      const frame = /** @type {Partial<Push> & {id: number, result: unknown, error?: Failure}} */ (
        decoder.decode(data)
      );
      if (frame.event) return onPush?.(frame.event);
      // Answers come in order, so one that could not name its request belongs to the oldest.
      const id = frame.id ?? this.#waiting.keys().next().value;
      const call = this.#waiting.get(id);
      this.#waiting.delete(id);
      if (frame.error) call?.reject(new SkillkeeperError(frame.error));
      else call?.resolve(frame.result);
    };
  }

  /**
   * @template {keyof Requests} Op
   * @param {Op} op
   * @param {Requests[Op]} request
   * @returns {Promise<Results[Op]>}
   */
  async call(op, request) {
    if (this.#socket.readyState !== WebSocket.OPEN) throw offline();
    const id = ++this.#lastId;
    const greeting = GREETINGS.includes(op) ? { protocol: PROTOCOL, version: SKILLKEEPER_VERSION } : {};
    this.#socket.send(encode({ ...request, ...greeting, id, op }));
    return watchAnswer(new Promise((resolve, reject) => this.#waiting.set(id, { resolve, reject })));
  }

  close() {
    this.#socket.close();
  }
}

/**
 * The sidecar would hang up on a frame that is too large, and it would be sent again for ever.
 * @param {object} frame
 */
function encode(frame) {
  try {
    const bytes = encoder.encodeSharedRef(frame);
    if (bytes.length <= FRAME_MEGABYTES * 2 ** 20) return bytes;
  } catch {
    // Nested deeper than the encoder goes, which comes to the same refusal.
  }
  throw SkillkeeperError.saying("too_large", "error.tooLarge", { most: FRAME_MEGABYTES });
}
