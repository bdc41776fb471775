/**
 * Notices requests that go unanswered, so that the user can be told. None is ever given up: a slow answer, such as a
 * large export, still comes, and a request that was sent may have been carried out.
 */

const PATIENCE_MS = 3500;

/** Fires "start" when a request falls overdue, and "answer" when a late answer has come. */
export const overdueEvents = new EventTarget();
/** @type {Set<Promise<unknown>>} */
const overdue = new Set();

export function isOverdue() {
  return overdue.size > 0;
}

/**
 * @template T
 * @param {Promise<T>} answer
 * @returns {Promise<T>}
 */
export function watchAnswer(answer) {
  const timer = setTimeout(() => {
    overdue.add(answer);
    if (overdue.size === 1) overdueEvents.dispatchEvent(new Event("start"));
  }, PATIENCE_MS);
  return answer.finally(() => {
    clearTimeout(timer);
    if (overdue.delete(answer) && !isOverdue()) overdueEvents.dispatchEvent(new Event("answer"));
  });
}

/** @type {Map<string, Promise<any>>} The answers that their askers have stopped waiting for. */
const uncollected = new Map();
const KEPT_MS = 1000;

/**
 * Waits for an answer only while nothing is overdue. One that comes later fires "answer", and is kept a moment for the
 * next call with the same key: if that asked afresh, a slow answer would never be taken.
 * @template T
 * @param {string} key
 * @param {() => Promise<T>} ask
 * @returns {Promise<T | undefined>}
 */
export async function answerUnlessOverdue(key, ask) {
  const answer = uncollected.get(key) ?? watchAnswer(ask());
  uncollected.delete(key);
  const waiting = new AbortController();
  const tooLate = new Promise((resolve) => {
    if (isOverdue()) resolve(undefined);
    else overdueEvents.addEventListener("start", () => resolve(undefined), { signal: waiting.signal });
  });
  const result = await Promise.race([answer, tooLate]).finally(() => waiting.abort());
  if (result === undefined) keepForCollection(key, answer);
  return result;
}

/**
 * @param {string} key
 * @param {Promise<unknown>} answer
 */
async function keepForCollection(key, answer) {
  uncollected.set(key, answer);
  await Promise.allSettled([answer]);
  const stillHere = () => uncollected.get(key) === answer;
  // If it was the last one overdue, it is being collected already, and a second call would ask afresh.
  setTimeout(() => stillHere() && overdueEvents.dispatchEvent(new Event("answer")));
  setTimeout(() => stillHere() && uncollected.delete(key), KEPT_MS);
}
