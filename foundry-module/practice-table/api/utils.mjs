const ID_LETTERS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";

export function randomID(length = 16) {
  return Array.from(crypto.getRandomValues(new Uint32Array(length)), (n) => ID_LETTERS[n % ID_LETTERS.length]).join("");
}

/**
 * What is left of a value after a trip to Foundry's server.
 * @param {unknown} value
 */
export function asJson(value) {
  return JSON.parse(JSON.stringify(value ?? null));
}

/**
 * @param {unknown} value
 * @returns {value is Source}
 */
function isRecord(value) {
  return typeof value === "object" && value !== null && Object.getPrototypeOf(value) === Object.prototype;
}

/**
 * @param {any} object
 * @param {string} path
 * @returns {any}
 */
export function getProperty(object, path) {
  return path.split(".").reduce((found, key) => (typeof found === "object" ? found?.[key] : undefined), object);
}

/**
 * @param {Source} object
 * @param {string} path
 * @param {unknown} value
 */
export function setProperty(object, path, value) {
  const keys = path.split(".");
  if (keys.includes("__proto__")) throw new Error(`${path} is not a safe key.`);
  const last = /** @type {string} */ (keys.pop());
  keys.reduce((parent, key) => (Object.hasOwn(parent, key) ? parent[key] : (parent[key] = {})), object)[last] = value;
}

/**
 * Dotted keys become nested objects, at any depth: inside a flag's value too.
 * @param {any} value
 * @returns {any}
 */
export function expandObject(value) {
  if (Array.isArray(value)) return value.map(expandObject);
  if (!isRecord(value)) return value;
  const expanded = {};
  for (const [path, inner] of Object.entries(value)) setProperty(expanded, path, expandObject(inner));
  return expanded;
}

/**
 * Merges in place. Objects merge and lists are replaced; `-=key` deletes and `==key` replaces.
 * @param {Source} target
 * @param {Source} changes
 */
export function applyChanges(target, changes, recursive = true) {
  for (const [key, value] of Object.entries(changes)) {
    if (key.startsWith("-=")) delete target[key.slice(2)];
    else if (key.startsWith("==")) target[key.slice(2)] = value;
    else if (isRecord(value)) target[key] = applyChanges(recursive && isRecord(target[key]) ? target[key] : {}, value);
    else target[key] = value;
  }
  return target;
}

/**
 * The part of `changes` that would alter `source`.
 * @param {Source} source
 * @param {Source} changes
 */
export function diffObject(source, changes) {
  /** @type {Source} */
  const diff = {};
  for (const [key, value] of Object.entries(changes)) {
    if (key.startsWith("-=")) {
      if (key.slice(2) in source) diff[key] = value;
    } else if (isRecord(value) && isRecord(source[key])) {
      const inner = diffObject(source[key], value);
      if (Object.keys(inner).length) diff[key] = inner;
    } else if (JSON.stringify(value) !== JSON.stringify(source[key])) {
      diff[key] = value;
    }
  }
  return diff;
}

/** @param {unknown} text */
export function escapeHTML(text) {
  return String(text).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

/**
 * Markup without scripts or event handlers. Other tags survive, so unescaped text still shows up as a fault.
 * @param {string} html
 */
export function cleanHTML(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  for (const element of template.content.querySelectorAll("*")) {
    if (element.matches("script, iframe, object, embed")) element.remove();
    for (const name of element.getAttributeNames()) if (name.startsWith("on")) element.removeAttribute(name);
  }
  return template.innerHTML;
}

/**
 * @param {BlobPart} data
 * @param {string} type
 * @param {string} filename
 */
export function saveDataToFile(data, type, filename) {
  const href = URL.createObjectURL(new Blob([data], { type }));
  Object.assign(document.createElement("a"), { href, download: filename }).click();
}

/**
 * @param {(...args: any[]) => unknown} callback
 * @param {number} delay
 */
export function debounce(callback, delay) {
  let timer = 0;
  return (/** @type {unknown[]} */ ...args) => {
    clearTimeout(timer);
    timer = setTimeout(() => callback(...args), delay);
  };
}
