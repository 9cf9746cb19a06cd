// One tab at a time reads the record, has Python change it, and stores it.

import { answered, RECORD_NAME } from "./database.js";

/** A tab whose Python has hung, in a user's agent say, must not keep the owner from their switch. */
const PATIENCE = 5000;

/** Resolves once this tab holds the lock. @returns {Promise<() => void>} what releases it */
export function lockRecord() {
  return new Promise((granted) => {
    const withoutLock = () => granted(() => {}); // where storage is blocked
    const hold = () => new Promise((release) => granted(() => release(undefined)));
    if (!navigator.locks) {
      setTimeout(withoutLock, PATIENCE);
      return void holdTransaction(granted).catch(withoutLock);
    }
    navigator.locks
      .request(RECORD_NAME, { signal: AbortSignal.timeout(PATIENCE) }, hold)
      .catch(
        (error) =>
          error.name === "TimeoutError" && navigator.locks.request(RECORD_NAME, { steal: true }, hold),
      )
      .then(withoutLock, withoutLock);
  });
}

/**
 * Over plain HTTP a browser offers no locks. But it runs a table's writing transactions one at a time, and keeps
 * one open for as long as it makes requests.
 * @param {(release: () => void) => void} granted
 */
async function holdTransaction(granted) {
  const request = indexedDB.open(`${RECORD_NAME}:lock`);
  request.onupgradeneeded = () => request.result.createObjectStore("lock");
  const database = await answered(request);
  const table = database.transaction("lock", "readwrite").objectStore("lock");
  database.close(); // once the transaction has ended
  await answered(table.count());
  let until = performance.now() + PATIENCE;
  granted(() => {
    until = 0;
  });
  while (performance.now() < until) await answered(table.count());
}
