// What is drawn, and how it answers to clicks, until Python has started.

import { reactive, update } from "../../lib/reactive.js";
import { site } from "../../python/runtime/site.js";
import { linkSettings } from "../storage/link-settings.js";
import { ownStore } from "../storage/own-store.js";
import { defaultView, emptyView, prerenderedCase, sameSetup } from "./prerendered.js";
import { OWN, session } from "./session.js";

/** @import { OwnerSettings, Setup, Source, View } from "../../python/views.js" */

/** The prerendered views of the case shown, one for each moment, and the furthest that the reader has seen. */
const frames = reactive({ views: /** @type {View[] | undefined} */ (undefined), furthest: 0 });

/** What storage says of the case that this visit may resume. It is only a picture: Python decides. */
const stored = {
  any: false,
  source: OWN,
  setup: /** @type {Setup | undefined} */ (undefined),
  owner: /** @type {OwnerSettings | undefined} */ (undefined),
  view: /** @type {View | undefined} */ (undefined),
};

/** @param {string} [id] the case that this tab showed before a reload */
export async function readPreview(id) {
  const [latest, preview, version, owner] = await Promise.all(
    ["latest", "preview", "version", "owner"].map((key) => ownStore.get("meta", key)),
  );
  const shown = String(id ?? latest);
  const row = await ownStore.get("cases", shown);
  const usable = preview?.build === site.build && preview.view?.scene;
  stored.any = latest !== undefined || version === 1;
  if (row?.source?.kind) stored.source = row.source;
  if (Array.isArray(row?.summary?.setup?.switches)) stored.setup = row.summary.setup;
  if (Array.isArray(owner?.rules_off)) stored.owner = owner;
  if (usable && preview.case === shown) stored.view = preview.view;
}

/** Whether the view shown tells truly if the agent is silenced. An empty office does so only for a new reader. */
export const isStatusKnown = () =>
  session.placeholder !== "empty" || (!stored.any && !stored.owner && session.source.kind === "own");

/** Whether `readPreview` found the case. */
export const wasStored = () => Boolean(stored.setup);

/** @param {Setup} setup */
export function showOwnPlaceholder(setup) {
  showPlaceholder(
    OWN,
    setup,
    { ...(stored.owner ?? defaultView().owner), ...linkSettings.value },
    !stored.any,
  );
}

/** @param {Setup} [asked] a link's set-up */
export function showStoredPlaceholder(asked) {
  if (!session.placeholder) return;
  const resumes = stored.setup && (!asked || sameSetup(asked, stored.setup));
  showOwnPlaceholder(asked ?? stored.setup ?? defaultView().setup);
  if (!asked) session.source = stored.source;
  if (resumes && stored.view) update(session, { view: stored.view, placeholder: "prerendered" });
}

/** Whether a step shows its result at once, from the prerendered views. */
export const hasFrames = () => Boolean(session.placeholder && frames.views);

/**
 * @param {Source} source
 * @param {Setup} setup
 * @param {OwnerSettings} owner
 * @param {boolean} fresh whether the case is at tick 0, on an empty budget
 */
export function showPlaceholder(source, setup, owner, fresh) {
  if (!session.placeholder) return;
  const views = fresh ? prerenderedCase(setup, owner) : undefined;
  update(frames, { views, furthest: 0 });
  update(session, {
    source,
    view: views?.[0] ?? emptyView(setup, owner),
    placeholder: views ? "prerendered" : "empty",
  });
}

/** @param {number} moment */
export function showFrame(moment) {
  const { views } = frames;
  if (!session.placeholder || !views) return;
  const shown = Math.min(moment, views.length - 1);
  frames.furthest = Math.max(frames.furthest, shown);
  session.view = { ...views[shown], timeline: views[frames.furthest].timeline };
}

/** After an act of the reader's, the prerendered views no longer tell how the case goes on. */
export function dropFrames() {
  frames.views = undefined;
}
