// What the reader has chosen to compare, and the work that Python does on it.

import { report } from "../../lib/notices.js";
import { reactive, update } from "../../lib/reactive.js";
import { python } from "../../python/client.js";
import { Job } from "../../python/job.js";
import { defaultView } from "../../state/case/prerendered.js";
import { session } from "../../state/case/session.js";
import { shownWorld } from "../../state/case/shown-world.js";
import { knownWorld, parameter, switchesIn } from "../../state/link.js";
import { borrowWorld, ownWorld } from "../../state/storage/worlds.js";
import { linkedWorld } from "../../state/world-link.js";

/** @import { Description, Grid, Race } from "../../python/views.js" */

/** @typedef {{world: string, source?: string}} Place */

const UNCHOSEN = {
  /** @type {string[] | null} the switches to combine; null for the world's usual ones */
  over: null,
  /** @type {string[] | null} those that are on side by side; null for all of `over` */
  on: null,
  /** @type {number | null} null is the end */
  tick: 0,
  playing: false,
  /** The row and column of the grid that the keyboard is on. */
  cursor: [0, 0],
};

const linkedKey = await linkedWorld(borrowWorld);
const linkedHash = location.hash;
/** It begins where the address says, or else in the world that the office is showing. */
const firstWorld = linkedKey ?? (await unlinkedWorld());
// Python has yet to read a link's world. The page keeps only the switches that it then finds.
const firstOver = parameter("over", (text) =>
  linkedKey ? text.split(",") : knownWorld(firstWorld) && switchesIn(firstWorld, "over", text),
);

export const comparing = reactive({ ...UNCHOSEN, world: firstWorld, over: firstOver ?? null });

/** Only Python has a world that came with a run. A built-in one need not wait for Python. */
async function unlinkedWorld() {
  const { world } = session.view.setup ?? defaultView().setup;
  const named = [world, new URLSearchParams(location.search).get("in")];
  const unsure = session.source.kind === "link" || named.some((key) => key?.startsWith("own:"));
  const shown = unsure ? await python.enqueue(shownWorld).catch(report) : undefined;
  return parameter("in", knownWorld) ?? shown ?? world;
}

/** A lone comma stands for no switch at all, which is not the same as the usual ones. */
export const parameters = () => ({
  in: place().world,
  over: comparing.over ? comparing.over.join(",") || "," : "",
});

export const hash = () => (comparing.world === linkedKey ? linkedHash : "");

export const shared = () => ({ world: place().source });

/** @param {Partial<typeof comparing>} changes */
export function choose(changes) {
  update(comparing, changes);
}

/** Other cases altogether. @param {string} world @param {string[] | null} [over] */
export const startOver = (world, over = null) => choose({ ...UNCHOSEN, world, over });

/** The chosen world, as Python is told of it. One that the reader has since deleted gives way. @returns {Place} */
export function place() {
  const source = ownWorld(comparing.world);
  const gone = !source && comparing.world.startsWith("own:");
  return { world: gone ? defaultView().setup.world : comparing.world, source };
}

/** @param {Place} place */
const validating = ({ source }) => ({ validate: Boolean(source) });

/** @type {Job<Place, Description>} */
export const description = new Job((request) =>
  python.ask({ do: "compare.describe", ...request }, validating(request)),
);
/** @type {Job<Place & {switches: string[], tick: number | null}, Race>} */
export const race = new Job((request) => python.ask({ do: "compare.race", ...request }, validating(request)));
/** @type {Job<Place & {over: string[]}, Grid>} */
export const grid = new Job((request) => python.ask({ do: "compare.grid", ...request }, validating(request)));
