// The text in the world editor: where it comes from, what Python finds in it, and keeping it.

import { whileBusy } from "../../../lib/busy.js";
import { readFile } from "../../../lib/files.js";
import { language, t } from "../../../lib/i18n.js";
import { announce, report } from "../../../lib/notices.js";
import { ProblemError } from "../../../lib/problem.js";
import { reactive, update } from "../../../lib/reactive.js";
import { python } from "../../../python/client.js";
import { address, site } from "../../../python/runtime/site.js";
import { prerendered } from "../../../state/case/prerendered.js";
import { Drafts } from "../../../state/storage/drafts.js";
import { isStored, ownWorlds, readWorlds } from "../../../state/storage/worlds.js";
import { linkedWorld, WORLD_LIMIT } from "../../../state/world-link.js";
import { keptName } from "../../../ui/text/names.js";
import { confirmed } from "../widgets/confirm.js";
import { freeId, withId } from "./ids.js";
import { laidOut } from "./json-text.js";
import { formWorld } from "./shape.js";
import { BLANK, starter } from "./starter.js";
import { changeWorld } from "./world-store.js";

/** @import { View, World, WorldCheck } from "../../../python/views.js" */
/** @import { Draft } from "../../../state/storage/drafts.js" */

/** @typedef {WorldCheck & {text: string, view?: View & {world: World}}} Checked */
/**
 * Where a draft comes from. It is stored with the draft.
 * @typedef {object} Origin
 * @property {string} text as it was last loaded or kept
 * @property {string} id the kept world that it then was, if any
 * @property {string} tried the text as it was last loaded or run
 */

const PAUSE = 300;

/** The starter in one language, which need not be the page's. @param {string} code */
const starterIn = async (code) =>
  starter(code, await (await fetch(address(`${site.app}parts/workshop/${code}.json`))).json());

const STARTERS = await Promise.all(Object.keys(site.languages).map(starterIn));

const starterNow = () => STARTERS.find(({ labels }) => language() in labels) ?? STARTERS[0];

/** As the editor offers it to a reader who keeps no world. @param {{id: string}} world */
const offered = (world) => copyOf(world, new Map());

/** A starter's id takes a number when a kept world has the plain one. @param {string} text */
function unnumbered(text) {
  const world = formWorld(text);
  if (!world || !/^my-.*-\d+$/.test(world.id) || laidOut(world) !== text) return text;
  return laidOut(withId(world, world.id.replace(/-\d+$/, "")));
}

export const drafts = new Drafts("draft");
const first = await drafts.open();

export const draft = reactive({
  text: first.text,
  /** The latest answer, which may be about an earlier text. */
  checked: /** @type {Checked | undefined} */ (undefined),
  /** The office of the last text that had no fault. */
  lastGood: /** @type {Checked["view"]} */ (undefined),
  origin: originOf(first),
  timer: 0,
  /** The built-in worlds, as the editor offers them. */
  builtins: /** @type {string[]} */ ([]),
  /** A world that came with the link, until it has been offered. */
  linked: await linkedWorld(String),
});

/** The link's world; else the reader's draft; else, on a first visit, the starter. */
export async function begin() {
  const { linked } = draft;
  draft.linked = undefined;
  if (!linked && !draft.text) {
    draft.text = copyOf(starterNow());
    draft.origin = originOf({ text: draft.text });
  }
  try {
    if (draft.builtins.length === 0)
      draft.builtins = (await Promise.all(Object.keys(prerendered.stills).map(builtin))).map(offered);
    if (linked) await load(linked);
  } catch (error) {
    report(error);
  }
  check();
}

/** A starter that is neither changed nor kept follows the page's language. */
export function translateStarter() {
  const others = STARTERS.filter((world) => world !== starterNow()).map(offered);
  if (!draft.origin.id && others.includes(unnumbered(draft.text))) loadStarter();
}

/** @param {string} text */
export const isStarter = (text) =>
  [...[BLANK, ...STARTERS].map(offered), ...draft.builtins].includes(unnumbered(text));

/** Whether a text holds work that is nowhere else. @param {string} text */
export const isUnkept = (text) =>
  Boolean(text.trim()) && !isStarter(text) && ![...ownWorlds.value.values()].includes(text);

/** Go on with a closed tab's draft. @param {Draft} left */
export function goOnWith(left) {
  draft.origin = originOf(left);
  write(left.text);
}

/** @param {string} text */
export function write(text) {
  draft.text = text.replace(/^\uFEFF+/, "").replace(/\r\n?/g, "\n");
  save();
  clearTimeout(draft.timer);
  draft.timer = setTimeout(check, PAUSE);
}

const save = () => drafts.save({ text: draft.text, about: draft.origin });

/** @param {Partial<Origin>} changes */
function setOrigin(changes) {
  draft.origin = { ...draft.origin, ...changes };
  save();
}

/** A draft that was stored without one is a kept world only if it has that world's very text. @param {Draft} stored @returns {Origin} */
function originOf({ text, about }) {
  const [id] = [...ownWorlds.value].find(([, kept]) => kept === text) ?? [""];
  return /** @type {Origin | undefined} */ (about) ?? { text: id && text, id, tried: text };
}

/** Note that the draft is being run. @returns the world as it was last loaded or run */
export function markTried() {
  const before = formWorld(draft.origin.tried);
  setOrigin({ tried: draft.text });
  return before;
}

/** @param {string} world a built-in one */
export const loadBuiltin = (world) => builtin(world).then((found) => load(copyOf(found)), report);

export const loadStarter = () => load(copyOf(starterNow()));

export const loadBlank = () => load(copyOf(BLANK));

/** @param {File} file */
export async function loadFile(file) {
  try {
    const data = await readFile(file, WORLD_LIMIT);
    const { text, trouble } = await python.ask(
      { do: "editor.read", data, name: file.name },
      { validate: true },
    );
    if ((await load(text)) && trouble) throw new ProblemError(trouble);
  } catch (error) {
    report(error);
  }
}

/**
 * Put another text in the editor. If that would lose what the reader has typed, ask first.
 * @param {string} text
 * @param {string} [id] the kept world that it is
 */
export async function load(text, id = "") {
  const safe =
    draft.text === text || !isUnkept(draft.text) || (!draft.origin.id && draft.text === draft.origin.text);
  if (!safe && !(await confirmed("discard"))) return false;
  write(text);
  setOrigin({ text: draft.text, id, tried: draft.text });
  check();
  return true;
}

/** @returns {Promise<string | undefined>} the world's id, if it can now be run */
export async function keep() {
  const { text, view } = (await check()) ?? {};
  if (!text || !view) return;
  const { id } = view.world;
  await whileBusy(readWorlds()); // another tab's word of a change may still be on its way
  const present = ownWorlds.value.get(id) ?? text;
  const edited = id === draft.origin.id;
  const unseen = present !== text && !(edited && present === draft.origin.text);
  if (unseen && !(await confirmed(edited ? "changed" : "overwrite", { id }))) return;
  setOrigin({ text, id });
  await changeWorld(id, text);
  announce(t(isStored(id) ? "workshop.kept-as" : "workshop.not-kept", { name: keptName(id, text) }));
  return id;
}

/** @param {string} world @returns {Promise<{id: string}>} */
const builtin = async (world) =>
  (await python.ask({ do: "editor.template", world }, { validate: true })).document;

/** A world's text, under an id that is not taken. @param {{id: string}} world @param {ReadonlyMap<string, string>} [taken] */
function copyOf(world, taken = ownWorlds.value) {
  const id = freeId(`my-${world.id}`, taken);
  return laidOut(withId(/** @type {any} */ (world), id));
}

/** Only the latest text is checked. @returns {Promise<Checked | undefined>} undefined if it has changed since */
async function check() {
  clearTimeout(draft.timer);
  const { text } = draft;
  await python
    .enqueue(async (bridge) => {
      await bridge.loadValidation();
      if (text !== draft.text || text === draft.checked?.text) return;
      const checked = /** @type {Checked} */ ({ text, ...(await bridge.call({ do: "editor.check", text })) });
      update(draft, { checked, lastGood: checked.view ?? draft.lastGood });
    })
    .catch(report);
  return draft.checked?.text === draft.text ? draft.checked : undefined;
}
