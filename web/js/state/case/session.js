// The case in front of the reader. Each change to it is a task for Python, whose result is stored, then shown.

import { t } from "../../lib/i18n.js";
import { notify, report, withdraw } from "../../lib/notices.js";
import { ProblemError } from "../../lib/problem.js";
import { reactive, update } from "../../lib/reactive.js";
import { python } from "../../python/client.js";
import { linkSettings } from "../storage/link-settings.js";
import { ownStore } from "../storage/own-store.js";
import { askToPersist } from "../storage/persistence.js";
import { onPressElsewhere } from "../storage/switch-press.js";
import { callWithRecord } from "./record.js";

/** @import { Bridge, Command } from "../../python/client.js" */
/** @import { CaseResult, Place, Source, Today, View } from "../../python/views.js" */

/** @type {Source} */
export const OWN = { kind: "own" };

export const session = reactive({
  /** What is drawn. It is set before the first drawing of any page but the inbox. */
  view: /** @type {View} */ ({}),
  source: OWN,
  /** Until Python has caught up, the view is a prerendered one of this very case, or only its empty office. */
  placeholder: /** @type {"prerendered" | "empty" | null} */ ("empty"),
  /** Null until then. */
  place: /** @type {Place | null} */ (null),
  /** Likewise. */
  record: /** @type {Today | null} */ (null),
  /** Goes up with each case that is opened, to tell a new case from a changed one. */
  serial: 0,
});

/** Python's side, which early clicks can leave behind what is drawn. Nothing draws from it. */
export const latest = {
  result: /** @type {CaseResult | undefined} */ (undefined),
  serial: 0,
  /** Tasks asked for before Python had caught up. */
  earlyTasks: 0,
  seeks: 0,
  refreshing: false,
};

/** @param {(bridge: Bridge) => Promise<unknown>} work @returns {Promise<boolean>} whether it went well */
export async function runTask(work) {
  const early = python.status.state !== "ready" || latest.earlyTasks > 0;
  if (early) latest.earlyTasks += 1;
  try {
    await python.enqueue(work);
    return true;
  } catch (error) {
    report(error);
    return false;
  } finally {
    // Python first catches up with every early click, so the picture never jumps back.
    if (early) latest.earlyTasks -= 1;
    const { result, serial, earlyTasks } = latest;
    if (earlyTasks === 0 && result) {
      const { view, place, record } = result;
      update(session, { view, source: place.source, place, record, serial, placeholder: null });
    }
  }
}

/**
 * A command about the case shown.
 * @param {Bridge} bridge
 * @param {Command} command
 * @returns {Promise<boolean>} false if the case that it names is no longer stored
 */
export async function send(bridge, command) {
  const result = /** @type {CaseResult | {gone: true}} */ (await callWithRecord(bridge, command));
  if ("gone" in result) return false;
  const { view, place, record, forked, trouble } = result;
  if (record.damaged && !latest.result?.record.damaged) ownStore.offerDownload("damaged");
  latest.result = result;
  linkSettings.set(record.link_settings);
  if (trouble) report(new ProblemError(trouble));
  const own = place.source.kind === "own";
  if (forked) notify({ id: "forked", text: () => t(own ? "notice.forked" : "notice.forked-borrowed") });
  if (record.budget.raised || (own && view.summary.ended)) askToPersist();
  return true;
}

/** A command that puts another case in front of the reader. @type {typeof send} */
export async function switchTo(bridge, command) {
  if (!(await send(bridge, command))) return false;
  latest.serial += 1;
  withdraw("forked");
  return true;
}

/** Show what other tabs do, as they do it. @param {() => unknown} alsoRead what needs no Python */
export function followOtherTabs(alsoRead) {
  function refresh() {
    alsoRead();
    if (latest.refreshing || python.status.state !== "ready") return; // a new Python reads it all anyway
    latest.refreshing = true;
    runTask(async (bridge) => {
      latest.refreshing = false;
      if (latest.result) await send(bridge, { do: "office.refresh" });
    }).then((went) => went || Object.assign(latest, { refreshing: false }));
  }
  ownStore.onChange = refresh;
  onPressElsewhere(refresh);
  addEventListener("pageshow", ({ persisted }) => persisted && refresh());
}
