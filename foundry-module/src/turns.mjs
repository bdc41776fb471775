export const SECONDS_FOR_A_WRITE = 15;

/**
 * Makes a job run one at a time. Calls made while it runs share one further run, so none sees a stale result.
 * @param {() => Promise<void>} job
 * @returns {() => Promise<void>}
 */
export function oneAtATime(job) {
  /** @type {Promise<unknown>} */
  let running = Promise.resolve();
  /** @type {Promise<void> | null} */
  let next = null;
  return () => {
    next ??= running.then(() => {
      next = null;
      return job();
    });
    running = next.catch(() => {});
    return next;
  };
}

/**
 * Waits for something that Foundry or another module may never finish.
 * @param {unknown} promise
 * @param {number} seconds
 */
export async function atMost(promise, seconds) {
  let timer;
  await Promise.race([promise, new Promise((resolve) => (timer = setTimeout(resolve, seconds * 1000)))]);
  clearTimeout(timer);
}
