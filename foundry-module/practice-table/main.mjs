import { installGlobals } from "./api/globals.mjs";
import { Hooks } from "./api/hooks.mjs";
import { loadModule } from "./api/modules.mjs";
import { receive } from "./api/sync.mjs";
import { SEATS } from "./catalogue.mjs";
import { testControls } from "./controls.mjs";
import { portraitOf } from "./games/portraits.mjs";
import { readOptions, wantsLobby } from "./options.mjs";
import { playEvening } from "./played-evening.mjs";
import { drawInterface } from "./ui/interface.mjs";
import { drawFailure, drawLobby } from "./ui/lobby.mjs";
import { joinTabs } from "./world/peers.mjs";
import { startRun } from "./world/run.mjs";
import { Store } from "./world/store.mjs";

const CHARACTERS_EACH = 3;

/** @param {PracticeGame} definition */
function partyOf(definition) {
  const players = [SEATS.player1, SEATS.player2];
  return definition.actors.map((data, index) => {
    const owner = players[Math.floor(index / CHARACTERS_EACH)];
    const ownership = { default: 0, ...data.ownership, ...(owner && { [owner._id]: 3 }) };
    return { img: portraitOf(data.name), ...data, ownership };
  });
}

/**
 * The documents of a new world.
 * @param {PracticeGame} definition
 */
function newWorld(definition) {
  const actors = (window.practiceActors ?? partyOf(definition)).map((data) => Actor.toStored(data));
  return { User: Object.values(SEATS).map((seat) => ({ ...seat, hotbar: {}, flags: {} })), Actor: actors };
}

/** Foundry is often served over plain http, where browsers withhold these. */
function withholdSecureFeatures() {
  for (const name of ["randomUUID", "subtle"]) Reflect.deleteProperty(Crypto.prototype, name);
  for (const name of ["locks", "clipboard", "storage"]) Reflect.deleteProperty(Navigator.prototype, name);
}

async function play() {
  if (!isSecureContext)
    throw new Error("Open the practice table at 127.0.0.1 on the sidecar's computer, or over https.");
  const options = readOptions();
  const run = await startRun();
  const worldName = `${run}${options.gameId}/${options.worldId}`;
  const store = await Store.open(worldName);
  installGlobals(options, store, `${run}client/${options.userId}/`);
  /** @type {PracticeGame} */
  const definition = (await import(new URL(`games/${options.gameId}.mjs`, location.href).href)).default;
  CONFIG.practiceGame = definition;
  game.system = definition.system;
  game.world.title = definition.title;

  receive(await store.load(() => newWorld(definition)));
  game.socket = await joinTabs(worldName, store);
  withholdSecureFeatures();
  game.settings.preset("skillkeeper.address", options.sidecar);
  const translations = await loadModule("skillkeeper");

  Hooks.callAll("init");
  game.i18n.translations = translations;
  Hooks.callAll("i18nInit");
  Hooks.callAll("setup");
  drawInterface(options);
  game.ready = true;
  store.follow(receive);
  Hooks.callAll("ready");
  Object.assign(window, { practice: testControls(store) });
  if (options.played && options.userId === SEATS.gm._id) await playEvening(options.gameId);
}

if (wantsLobby) {
  drawLobby();
} else {
  play().catch((error) => {
    drawFailure(error);
    throw error;
  });
}
