/**
 * Applies a patch from the sidecar, whose `core/patches.py` gives the format.
 * @param {any} target It is changed in place.
 * @param {Record<string, any>} patch
 */
export function applyPatch(target, patch) {
  const isList = Array.isArray(target);
  if (isList) for (const [index, removed, ...entries] of patch.splice ?? []) target.splice(index, removed, ...entries);
  for (const [path, change] of Object.entries(patch)) {
    if (isList && path === "splice") continue;
    const keys = path.split("/").map((key) => key.replaceAll("~1", "/").replaceAll("~0", "~"));
    const last = `${keys.pop()}`;
    const parent = keys.reduce((part, key) => part[key], target);
    if (!Array.isArray(change)) applyPatch(parent[last], change);
    else if (change.length) parent[last] = change[0];
    else delete parent[last];
  }
}
