const PREFIX = "practice/";

/** @returns {Promise<string>} */
async function fetchRun() {
  return (await (await fetch("run.json", { cache: "no-store" })).json()).run;
}

/**
 * Practice campaigns die with the sidecar, so worlds and client settings from its earlier runs are dropped too.
 * @returns {Promise<string>} What the names of this run's storage start with.
 */
export async function startRun() {
  const run = await fetchRun();
  // Coming back from the terminal is when the sidecar may have restarted. If it is away, play goes on without it.
  addEventListener("focus", async () => (await fetchRun().catch(() => run)) !== run && location.reload());
  const current = `${PREFIX}${run}/`;
  const isOld = (name = "") => name.startsWith(PREFIX) && !name.startsWith(current);
  for (const key of Object.keys(localStorage).filter(isOld)) localStorage.removeItem(key);
  for (const { name = "" } of await indexedDB.databases()) if (isOld(name)) indexedDB.deleteDatabase(name);
  return current;
}
