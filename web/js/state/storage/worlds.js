// The reader's own worlds, kept between visits and shared between tabs.

import { computed } from "@preact/signals";
import { reactive, withEntry } from "../../lib/reactive.js";
import { RECORD_NAME } from "./database.js";
import { ownStore } from "./own-store.js";

/** Each holds the text of worlds by their ids. */
const worlds = reactive({
  stored: /** @type {ReadonlyMap<string, string>} */ (new Map()),
  /** Storage refused these, so they last for the visit. */
  refused: /** @type {ReadonlyMap<string, string>} */ (new Map()),
  /** These came with a link or a run, and are not the reader's. */
  linked: /** @type {ReadonlyMap<string, string>} */ (new Map()),
});

const tabs = new BroadcastChannel(`${RECORD_NAME} worlds`);
tabs.onmessage = readWorlds;

/** @type {import("@preact/signals").ReadonlySignal<ReadonlyMap<string, string>>} */
export const ownWorlds = computed(() => new Map([...worlds.stored, ...worlds.refused]));

/** The text of a world that is not built in. @param {string} key `own:` and its id */
export function ownWorld(key) {
  const id = key.slice("own:".length);
  return key.startsWith("own:") ? (ownWorlds.value.get(id) ?? worlds.linked.get(id)) : undefined;
}

/** The keys of all the worlds that `ownWorld` has. */
export const runnableWorlds = () =>
  [...ownWorlds.value.keys(), ...worlds.linked.keys()].map((id) => `own:${id}`);

/** Whether a world will still be there on the next visit. @param {string} id */
export const isStored = (id) => worlds.stored.has(id) && !worlds.refused.has(id);

/** Take in what the database holds. What cannot be read stays there, and is offered for download. */
export async function readWorlds() {
  const stored = await ownStore.read("worlds");
  const sound = [...stored].filter(([id, text]) => typeof id === "string" && typeof text === "string");
  worlds.stored = new Map(sound);
  if (sound.length < stored.size) ownStore.offerDownload("damaged");
}

/** For whoever has written to the table. */
export function worldsChanged() {
  tabs.postMessage("changed");
  return readWorlds();
}

/** @param {string} id @param {string | null} text null removes the world */
export async function storeWorld(id, text) {
  const written = await ownStore.write((table) =>
    text ? table("worlds").put(text, id) : table("worlds").delete(id),
  );
  if (written) await worldsChanged();
  worlds.refused = withEntry(worlds.refused, id, written ? null : text);
}

/**
 * Make a world that is not the reader's runnable in this tab. It takes another id if one of theirs has its own.
 * @param {string} text throws unless it is a JSON object with an id; Python checks the rest
 * @param {boolean} [apart] it takes another id in any case
 * @returns {string} its key
 */
export function borrowWorld(text, apart = false) {
  const world = JSON.parse(text);
  if (typeof world.id !== "string") throw new TypeError("A world has an id");
  let id = apart ? `${world.id}-link` : world.id;
  while ((ownWorlds.value.get(id) ?? text) !== text) id += "-link";
  worlds.linked = withEntry(worlds.linked, id, id === world.id ? text : renamed(world, id));
  return `own:${id}`;
}

/** The world's name goes by its id, so it is copied to the new one. @param {{id: string, labels?: Record<string, Record<string, string>>}} world @param {string} id */
function renamed(world, id) {
  for (const names of Object.values(world.labels ?? {}))
    if (Object.hasOwn(names, world.id)) names[id] = names[world.id];
  return JSON.stringify({ ...world, id });
}
