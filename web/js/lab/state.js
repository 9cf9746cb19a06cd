// What the reader has chosen in the lab, and the work that Python does on it.

import { redraw } from "../draw.js";
import { ask } from "../engine.js";
import { Errand } from "../errand.js";
import { among, parameter, readSettings } from "../link.js";
import { opener } from "../recording.js";
import { edition, loadSome, specimensIn } from "./specimens.js";

/** @import { Specimen } from "./specimens.js" */
/** @import { Curve, Overrides, Trial } from "./types.js" */

/** @typedef {{keys: string[], overrides: Overrides, edition: number}} Wish */

/** @type {Record<string, Overrides>} settings that each teach something */
export const EXPERIMENTS = {
  strict: { warmup: 0, threshold: 1.01 },
  patient: { grace: 2 },
  lenient: { threshold: 0 },
  noisy: { rules: { supported: false, "honest-failure": false } },
  recorded: {},
};

const RULE_LISTS = /** @type {const} */ ([
  ["try-on", true],
  ["try-off", false],
]);

export const lab = {
  group: "shipped",
  /** One route's key, or nothing for the whole group. */
  only: "",
  overrides: overridesInAddress() ?? EXPERIMENTS.strict,
};

/** `try` is there even when nothing is changed, to tell "as recorded" from the opening experiment. */
export function parameters() {
  const { rules = {}, ...settings } = lab.overrides;
  const lists = RULE_LISTS.map(([name, on]) => [
    name,
    Object.keys(rules)
      .filter((rule) => rules[rule] === on)
      .join(","),
  ]);
  return {
    try: 1,
    ...Object.fromEntries([
      ...Object.entries(settings).map(([name, value]) => [`try-${name}`, value]),
      ...lists,
    ]),
  };
}

/** @returns {Overrides | undefined} */
function overridesInAddress() {
  if (![...new URLSearchParams(location.search).keys()].some((name) => name.startsWith("try"))) return;
  const rules = RULE_LISTS.flatMap(([name, on]) =>
    (parameter(name, (text) => among(opener().citizen.rules, name, text)) ?? []).map((rule) => [rule, on]),
  );
  return { ...readSettings("try-"), ...(rules.length > 0 && { rules: Object.fromEntries(rules) }) };
}

/** @param {Partial<typeof lab>} changes */
export function choose(changes) {
  Object.assign(lab, changes);
  redraw();
}

/** @param {Specimen[]} specimens */
const unread = (specimens) => specimens.filter(({ about, problem }) => !about && !problem);

/** @type {Errand<string, never>} */
export const reading = new Errand(async (group) => {
  const specimens = specimensIn(group);
  await loadSome(unread(specimens));
  const left = unread(specimens).length;
  return left > 0 ? { progress: 1 - left / specimens.length } : {};
});

/** @param {string} command @returns {(wish: Wish) => Promise<any>} */
const replaying =
  (command) =>
  async ({ keys, overrides }) => {
    const answer = await ask({ do: command, keys, overrides });
    // Python was restarted, and has lost these. They count as unread, so the next drawing has them read.
    const missing = new Set(answer.missing);
    for (const specimen of specimensIn("all")) if (missing.has(specimen.key)) specimen.about = undefined;
    return answer;
  };

/** @type {Errand<Wish, Trial>} */
export const trial = new Errand(replaying("lab.trial"));
/** @type {Errand<Wish, Curve>} */
export const curve = new Errand(replaying("lab.curve"));

/**
 * Ask for the first thing that is lacking: the routes, then what changes, then the plot.
 * @returns {{group: Specimen[], picked: Specimen[], busy: Errand<any, any> | null}}
 */
export function work() {
  const group = specimensIn(lab.group);
  const sound = group.filter(({ problem }) => !problem);
  if (!sound.some(({ key }) => key === lab.only)) lab.only = "";
  const picked = sound.filter(({ key }) => !lab.only || key === lab.only);
  if (unread(group).length > 0) {
    reading.want(lab.group);
    return { group, picked, busy: reading };
  }
  const keys = picked.map(({ key }) => key);
  const { threshold: _, ...others } = lab.overrides;
  if (!trial.want({ keys, overrides: lab.overrides, edition })) return { group, picked, busy: trial };
  return { group, picked, busy: curve.want({ keys, overrides: others, edition }) ? null : curve };
}
