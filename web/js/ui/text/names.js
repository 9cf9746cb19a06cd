// What the things of a world are called: by the world's own labels, else by our words, else by their id.

import { has, language, t } from "../../lib/i18n.js";
import { prerendered } from "../../state/case/prerendered.js";
import { ownWorld, runnableWorlds } from "../../state/storage/worlds.js";

/** @import { World } from "../../python/views.js" */

/** @typedef {Pick<World, "labels"> | null} Labelled null: real tools, whose names are shown as they are */

/** The author's word for a thing: in the page's language if there is one, else in any. @param {Labelled} world @param {string} id */
export function ownLabel(world, id) {
  const labels = world?.labels ?? {};
  const codes = [language(), language().split("-")[0], ...Object.keys(labels).sort()];
  const code = codes.find((code) => Object.hasOwn(labels[code] ?? {}, id) && labels[code][id]);
  return code && labels[code][id];
}

/** @param {"world" | "tool" | "fact" | "switch"} kind */
const namer = (kind) => (/** @type {Labelled} */ world, /** @type {string} */ id) =>
  ownLabel(world, id) || (world && has(`${kind}.${id}`) ? t(`${kind}.${id}`) : id);

export const toolName = namer("tool");
export const factName = namer("fact");
export const switchName = namer("switch");

/** @param {string} key a built-in id, or `own:` and an id @param {Labelled} [world] */
export function worldName(key, world = null) {
  const id = key.replace(/^own:/, "");
  return id === key && has(`world.${id}`) ? t(`world.${id}`) : ownLabel(world, id) || id;
}

/** A world's name, from the text of its file. @param {string} id @param {string} text */
export function keptName(id, text) {
  try {
    return String(ownLabel(JSON.parse(text), id) || id);
  } catch {
    return id;
  }
}

/** A user's own agent goes by its `module:name`. @param {string} id */
export const agentName = (id) => (has(`agent.${id}`) ? t(`agent.${id}`) : id);

/** @param {Labelled} world @param {{tool: string, closure: boolean}} claim */
export const claimName = (world, { tool, closure }) => (closure ? t("claim.closure") : toolName(world, tool));

/** The built-in worlds and the reader's own, for a `select`. @param {World | null} [shown] @returns {[string, string][]} */
export function worldOptions(shown) {
  const keys = new Set([
    ...Object.keys(prerendered.stills),
    ...runnableWorlds(),
    ...(shown ? [shown.key] : []),
  ]);
  const names = [...keys].map((key) => {
    const id = key.replace(/^own:/, "");
    const text = key !== shown?.key && ownWorld(key);
    return { key, id, name: text ? keptName(id, text) : worldName(key, key === shown?.key ? shown : null) };
  });
  // A copy of a world has that world's name.
  const isShared = (/** @type {string} */ name) => names.filter((other) => other.name === name).length > 1;
  return names.map(({ key, id, name }) => [key, id !== key && isShared(name) ? `${name} (${id})` : name]);
}

/** A switch's name, with its one line in a built-in world: in a copy it may do something else. @param {World} world @param {string} id */
export const switchWords = (world, id) => ({
  label: switchName(world, id),
  hint: !world.key.startsWith("own:") && has(`switch.${id}.hint`) && t(`switch.${id}.hint`),
});
