// Following the server's view of the store, and the owner's acts on it.

import { effect } from "@preact/signals";
import { whileBusy } from "../../lib/busy.js";
import { report } from "../../lib/notices.js";
import { ProblemError } from "../../lib/problem.js";
import { reactive, update } from "../../lib/reactive.js";
import { address } from "../../python/runtime/site.js";
import { key } from "../../state/inbox-key.js";

/** @import { Problem } from "../../lib/problem.js" */
/** @import { InboxView } from "./view.js" */

const PATIENCE = 15_000; // the server answers within a second or two, unless it waits 10 for the store
const RETRY = 1000;

export const inbox = reactive({
  view: /** @type {InboxView | null} */ (null),
  /** Why the view is not today's, if it is not. */
  trouble: /** @type {Problem | null} */ (null),
  list: "shown",
  /** For each list, where every page that was turned to starts. With none, it is the newest. */
  flags: /** @type {number[]} */ ([]),
  log: /** @type {number[]} */ ([]),
  /** The office's attempt to stop it was the last thing done here. */
  refused: false,
});

/** It goes on behind the site's other pages, for the sake of notifications. */
export function followStore() {
  effect(() => {
    if (!key.value) return;
    const query = new URLSearchParams({ flags: inbox.list });
    if (inbox.flags.length) query.set("flags_before", String(inbox.flags.at(-1)));
    if (inbox.log.length) query.set("log_before", String(inbox.log.at(-1)));
    const controller = new AbortController();
    follow(query, controller.signal);
    return () => controller.abort();
  });
}

/** @param {string} list */
export const chooseList = (list) => update(inbox, { list, flags: [] });

/** @param {string} id @param {string} reply */
export const answer = (id, reply) => act(`flags/${encodeURIComponent(id)}/${reply}`);

/** @param {boolean} stopped */
export const setStopped = (stopped) => act(stopped ? "stop" : "resume");

/** @param {string} name of a rule of statements @param {boolean} on */
export const switchRule = (name, on) => act(`rules/${encodeURIComponent(name)}/${on ? "on" : "off"}`);

/** The same request as the owner's, less the key. */
export function officeTriesToStop() {
  return whileBusy(request("stop", { method: "POST", headers: {} })).catch((error) => {
    if (isRefusal(error)) inbox.refused = true;
    else report(error);
  });
}

/** @param {string} path */
function act(path) {
  inbox.refused = false;
  return whileBusy(request(path, { method: "POST" })).catch(report);
}

/**
 * Each request is held until something changes. No timer is involved, which a hidden tab would slow down.
 * @param {URLSearchParams} query
 * @param {AbortSignal} ended
 */
async function follow(query, ended) {
  while (!ended.aborted) {
    try {
      /** @type {InboxView | null} */
      const view = await request(`view?${query}`);
      if (!view || ended.aborted) continue;
      query.set("seen", view.revision);
      update(inbox, { view, trouble: null });
    } catch (error) {
      if (ended.aborted) return;
      inbox.trouble = /** @type {ProblemError} */ (error).problem;
      if (isRefusal(error)) return;
      query.delete("seen");
      await new Promise((resolve) => setTimeout(resolve, RETRY));
    }
  }
}

/** Whatever goes wrong is a `ProblemError`. @param {string} path @param {RequestInit} [options] */
async function request(path, options) {
  let response;
  let value;
  try {
    response = await fetch(address(`api/${path}`), {
      headers: { Authorization: `Bearer ${key.peek()}` },
      signal: AbortSignal.timeout(PATIENCE),
      ...options,
    });
    value = await response.json();
  } catch {
    throw new ProblemError({ key: "error.inbox-lost" });
  }
  if (response.ok) return value;
  if (response.status === 403) throw new ProblemError({ key: "error.inbox-key" });
  throw new ProblemError(value?.key ? value : { key: "error.inbox-lost" });
}

/** @param {unknown} error */
const isRefusal = (error) => error instanceof ProblemError && error.problem.key === "error.inbox-key";
