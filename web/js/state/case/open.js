// The ways in which another case comes in front of the reader.

import { t } from "../../lib/i18n.js";
import { notify } from "../../lib/notices.js";
import { ProblemError } from "../../lib/problem.js";
import { update } from "../../lib/reactive.js";
import { python } from "../../python/client.js";
import { ownStore } from "../storage/own-store.js";
import { preferences } from "../storage/preferences.js";
import { ownWorld } from "../storage/worlds.js";
import { hasFrames, showOwnPlaceholder, showPlaceholder, showStoredPlaceholder } from "./placeholder.js";
import { plugins, runnable } from "./plugins.js";
import { defaultView } from "./prerendered.js";
import { sendRecordAgain } from "./record.js";
import { latest, OWN, runTask, send, session, switchTo } from "./session.js";
import { shownWorld } from "./shown-world.js";

/** @import { Bridge, Command, Takes } from "../../python/client.js" */
/** @import { Setup, Source, View } from "../../python/views.js" */

/** Open a new case of the reader's own. It is stored once something happens in it. @param {Setup} setup */
export function openOwn(setup) {
  showOwnPlaceholder(setup);
  return runTask((bridge) => openWith(bridge, "office.open", setup));
}

/**
 * The case that the reader is working on, or else a new one.
 * @param {Setup} [asked] a link's set-up: a case with any other will not do
 */
export function resume(asked) {
  const setup = asked ?? defaultView().setup;
  showStoredPlaceholder(asked);
  return openStored((bridge) => openWith(bridge, "office.resume", setup, { exact: Boolean(asked) }), setup);
}

/**
 * Open a stored case.
 * @param {string} id
 * @param {{current?: boolean, setup?: Setup}} [reload] whether this tab was working on it, and what to open if it is gone
 */
export function reopen(id, { current = false, setup = defaultView().setup } = {}) {
  showStoredPlaceholder();
  return openStored((bridge) => switchTo(bridge, { do: "office.reopen", case: id, current }), setup);
}

/**
 * Open a new case on a fresh budget of its own.
 * @param {Source} source
 * @param {Setup} setup
 */
export function openBorrowed(source, setup) {
  showPlaceholder(source, setup, defaultView().owner, true);
  return runTask((bridge) => openWith(bridge, "office.borrow", setup, { source }));
}

/**
 * Open a run that comes from outside, on the budget that it was recorded with.
 * @param {Source} source
 * @param {Command} command
 * @param {Setup} [setup] what to draw meanwhile, and to fall back on
 */
export function openForeign(source, command, setup = defaultView().setup) {
  showPlaceholder(source, setup, defaultView().owner, false);
  return runTask(async (bridge) => {
    try {
      await bridge.loadValidation();
      await switchTo(bridge, command);
    } finally {
      if (!latest.result) await openWith(bridge, "office.open", setup);
    }
  });
}

/** A new case, with any changes to the set-up. @param {(setup: Setup) => Partial<Setup>} [changes] */
export function nextCase(changes = () => ({})) {
  /** @param {View} view */
  const changed = (view) => {
    const setup = view.setup ?? defaultView().setup;
    return runnable({ ...setup, ...changes(setup) });
  };
  const shown = session.view;
  const fresh = hasFrames() && !shown.summary.flags;
  showPlaceholder(OWN, changed(shown), shown.owner, fresh);
  return runTask(async (bridge) => {
    const last = latest.result?.view ?? shown;
    const setup = changed(last);
    if (setup.world === last.setup?.world) setup.world = (await shownWorld(bridge)) ?? setup.world;
    return openWith(bridge, "office.next", setup, { remember: preferences.remember });
  });
}

/** End Python, which a user's agent or judge may have hung, and open the case as it was last stored. */
export function restartPython() {
  python.restart();
  update(plugins, { agent: [], judge: [] });
  notify({ id: "problem", text: () => t("notice.restarted") });
  const { id, past } = latest.result?.place ?? {};
  return runTask(async (bridge) => {
    sendRecordAgain();
    if (!id || !(await send(bridge, { do: "office.reopen", case: id, current: !past })))
      await openWith(bridge, "office.resume", defaultView().setup);
  });
}

/** A damaged case is offered for download. @param {(bridge: Bridge) => Promise<unknown>} open @param {Setup} setup to fall back on */
function openStored(open, setup) {
  return runTask(async (bridge) => {
    try {
      await open(bridge);
    } catch (error) {
      if (!(error instanceof ProblemError && error.problem.key === "error.stored-case")) throw error;
      ownStore.offerDownload("damaged");
    } finally {
      if (!latest.result) await openWith(bridge, "office.open", setup);
    }
  });
}

/**
 * @template {"office.open" | "office.resume" | "office.next" | "office.borrow"} N
 * @param {Bridge} bridge @param {N} name @param {Setup} setup @param {Omit<Takes<N>, "setup" | "text">} [more]
 */
async function openWith(bridge, name, setup, more) {
  const command = { do: name, setup, text: ownWorld(setup.world), ...more };
  if (command.text) await bridge.loadValidation();
  return switchTo(bridge, /** @type {Command} */ (command));
}
