// The address: what a link asks for, and the link to what is on the page.

import { language, t } from "../lib/i18n.js";
import { notify } from "../lib/notices.js";
import { defaultView, prerendered } from "./case/prerendered.js";
import { session } from "./case/session.js";
import { ownWorld } from "./storage/worlds.js";

/** @import { Settings, Setup } from "../python/views.js" */

const SETTINGS = /** @type {const} */ (["warmup", "threshold", "grace"]);

const QUOTE_LIMIT = 40;

/** Say that a parameter was not used. @param {string} name @param {string} value */
function badParameter(name, value) {
  const quoted = value.length > QUOTE_LIMIT ? `${value.slice(0, QUOTE_LIMIT)}…` : value;
  notify({ id: `parameter ${name}`, text: () => t("notice.bad-parameter", { name, value: quoted }) });
}

/**
 * A parameter's value, or undefined if it is not there or `read` makes nothing of it.
 * @template T
 * @param {string} name
 * @param {(text: string) => T | false | undefined} read
 */
export function parameter(name, read) {
  const text = new URLSearchParams(location.search).get(name);
  if (text === null) return undefined;
  const value = read(text.trim());
  if (value !== false && value !== undefined) return value;
  badParameter(name, text);
}

/** @param {number} least @param {number} most @param {boolean} [whole] */
export const between =
  (least, most, whole = true) =>
  (/** @type {string} */ text) => {
    const value = Number(text.replace(",", "."));
    return (whole ? /^\d+$/ : /^\d*[.,]?\d+$/).test(text) && value >= least && value <= most && value;
  };

/** @param {string} key */
export const knownWorld = (key) => Boolean(Object.hasOwn(prerendered.stills, key) || ownWorld(key)) && key;

/** The settings that the address gives, under these names or with a prefix. @param {string} [prefix] */
export function readSettings(prefix = "") {
  /** @type {Partial<Settings>} */
  const settings = {};
  for (const name of SETTINGS) {
    // Only the lab meets routes whose grace is in seconds.
    const whole = name === "warmup" || (name === "grace" && !prefix);
    const value = parameter(prefix + name, between(0, prerendered.limits[name], whole));
    if (value !== undefined) settings[name] = value;
  }
  return settings;
}

/** The case that the address asks for. `setup` is undefined if it names none. */
export function readLink() {
  const world = parameter("world", knownWorld);
  const agent = parameter("agent", (name) => prerendered.agents.includes(name) && name);
  const stage = parameter("stage", between(1, prerendered.stages.length));
  const switches = parameter("on", (text) => switchesIn(world ?? defaultView().setup.world, "on", text));
  const settings = readSettings();
  const usual = defaultView().setup;
  /** @type {Setup | undefined} */
  const setup =
    (world || agent || switches || stage) === undefined
      ? undefined
      : {
          world: world ?? usual.world,
          agent: agent ?? usual.agent,
          switches: switches ?? [],
          stage: stage ?? usual.stage,
          judge: null,
        };
  const hash = new URLSearchParams(location.hash.slice(1));
  const at = between(0, Number.MAX_SAFE_INTEGER)(hash.get("at") ?? "");
  return { setup, settings, run: hash.get("run"), at: at === false ? null : at };
}

/** The switches that the world has, of those named. @param {string} world @param {string} name @param {string} text */
export function switchesIn(world, name, text) {
  const own = ownWorld(world);
  /** @type {string[]} */
  const valid = own
    ? (JSON.parse(own).switches ?? []).map((/** @type {any} */ { id }) => id)
    : prerendered.stills[world].world?.switches;
  return among(valid, name, text);
}

/** Those of `valid` that a parameter lists. @param {string[]} valid @param {string} name @param {string} text */
export function among(valid, name, text) {
  const named = text
    .split(",")
    .map((name) => name.trim())
    .filter(Boolean);
  const unknown = named.filter((name) => !valid.includes(name));
  if (unknown.length) badParameter(name, unknown.join(","));
  return valid.filter((name) => named.includes(name));
}

/** Whether anyone's page can set this up from its names alone. @param {Setup | null} setup */
export const isBuiltIn = (setup) =>
  Boolean(
    setup &&
      Object.hasOwn(prerendered.stills, setup.world) &&
      prerendered.agents.includes(setup.agent) &&
      !setup.judge,
  );

/** The query that sets up what is on the page. @param {Record<string, string | number | undefined>} place the chapter, or the view and its own choices */
export function query(place) {
  const { setup, owner } = session.view;
  const office = setup &&
    (session.source.kind === "own" || isBuiltIn(setup)) &&
    !place.chapter && {
      world: setup.world,
      agent: setup.agent,
      on: setup.switches.join(","),
      ...Object.fromEntries(SETTINGS.map((name) => [name, owner[name]])),
      stage: setup.stage,
    };
  const given = Object.entries({ lang: language(), ...place, ...office }).filter(
    ([, value]) => value || value === 0,
  );
  return `?${new URLSearchParams(given.map(([name, value]) => [name, String(value)]))}`.replaceAll(
    "%2C",
    ",",
  );
}
