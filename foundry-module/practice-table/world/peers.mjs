// The other tabs of this world: who is connected, and the messages that modules send each other.

import { Hooks } from "../api/hooks.mjs";
import { asJson, randomID } from "../api/utils.mjs";

const locks = navigator.locks;

/**
 * Each tab holds a lock for as long as it lives, so the others learn of its end however it comes.
 * @param {string} worldName
 * @param {import("./store.mjs").Store} store
 * @returns The stand-in for `game.socket`.
 */
export async function joinTabs(worldName, store) {
  const channel = new BroadcastChannel(`${worldName}/socket`);
  const prefix = `${worldName}/tab/`;
  const ownTab = `${prefix}${game.userId}/${randomID()}`;
  const tabs = new Set([ownTab]);
  /** @type {{name: string, handler: Function}[]} */
  const listeners = [];

  function markActiveUsers() {
    for (const user of game.users) {
      const active = [...tabs].some((tab) => tab.startsWith(`${prefix}${user.id}/`));
      if (active === user.active) continue;
      user.active = active;
      if (game.ready) Hooks.callAll("userConnected", user, active);
    }
  }

  /** @param {string} tab */
  function watch(tab) {
    if (tabs.has(tab)) return;
    tabs.add(tab);
    locks.request(tab, { mode: "shared" }, () => {
      tabs.delete(tab);
      markActiveUsers();
    });
  }

  channel.onmessage = async ({ data: { tab, userId, name, payload, recipients } }) => {
    watch(tab);
    markActiveUsers();
    if (recipients && !recipients.includes(game.userId)) return;
    // Foundry has one socket, so a message never overtakes a document change that was made before it.
    await store.sync();
    for (const listener of listeners) if (listener.name === name) listener.handler(payload, userId);
  };

  await new Promise((held) => locks.request(ownTab, () => new Promise(held)));
  for (const { name = "" } of (await locks.query()).held ?? []) if (name.startsWith(prefix)) watch(name);
  markActiveUsers();
  channel.postMessage({ tab: ownTab });

  return {
    /**
     * @param {string} name
     * @param {Function} handler
     */
    on: (name, handler) => void listeners.push({ name, handler }),
    /**
     * @param {string} name
     * @param {unknown} payload
     * @param {{recipients?: string[]}} [options] Without `recipients`, every other client gets it.
     */
    emit(name, payload, { recipients } = {}) {
      const allowed = game.modules.some((/** @type {Source} */ { id, socket }) => socket && name === `module.${id}`);
      if (!allowed) throw new Error(`No module with "socket": true owns the channel ${name}.`);
      channel.postMessage({ tab: ownTab, userId: game.userId, name, payload: asJson(payload), recipients });
    },
  };
}
