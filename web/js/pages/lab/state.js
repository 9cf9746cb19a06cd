// What the reader has chosen in the lab, and the work that Python does on it.

import { reactive, update } from "../../lib/reactive.js";
import { python } from "../../python/client.js";
import { Job } from "../../python/job.js";
import { defaultView } from "../../state/case/prerendered.js";
import { among, parameter, readSettings } from "../../state/link.js";
import { GROUPS, loadSome, routesIn } from "./routes.js";

/** @import { Curve, Overrides, Trial } from "../../python/views.js" */
/** @import { LabRoute } from "./routes.js" */

/** @typedef {{keys: string[], overrides: Overrides, edition: number}} Replay */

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

export const lab = reactive({
  group: parameter("routes", (text) => GROUPS.some((name) => name === text) && text) ?? "shipped",
  /** One route's key, or nothing for the whole group. */
  only: parameter("route", String) ?? "",
  overrides: overridesInAddress() ?? EXPERIMENTS.strict,
});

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
    routes: lab.group === "shipped" ? "" : lab.group,
    route: lab.only,
    try: 1,
    ...Object.fromEntries([
      ...Object.entries(settings).map(([name, value]) => [`try-${name}`, value]),
      ...lists,
    ]),
  };
}

export const shared = () => (lab.group === "shipped" ? {} : { notice: "notice.copied-settings" });

/** @returns {Overrides | undefined} */
function overridesInAddress() {
  if (![...new URLSearchParams(location.search).keys()].some((name) => name.startsWith("try"))) return;
  const rules = RULE_LISTS.flatMap(([name, on]) =>
    (parameter(name, (text) => among(defaultView().citizen.rules, name, text)) ?? []).map((rule) => [
      rule,
      on,
    ]),
  );
  return { ...readSettings("try-"), ...(rules.length > 0 && { rules: Object.fromEntries(rules) }) };
}

/** @param {Partial<typeof lab>} changes */
export function choose(changes) {
  update(lab, changes);
}

/** @param {LabRoute[]} routes */
export const unread = (routes) => routes.filter(({ about, problem }) => !about && !problem);

/** @type {Job<string, never>} */
export const reading = new Job(async (group) => {
  const routes = routesIn(group);
  await loadSome(unread(routes));
  const left = unread(routes).length;
  return left > 0 ? { progress: 1 - left / routes.length } : {};
});

/** @param {"lab.trial" | "lab.curve"} command @returns {(request: Replay) => Promise<any>} */
const replaying =
  (command) =>
  async ({ keys, overrides }) => {
    const answer = await python.ask({ do: command, keys, overrides });
    // Python was restarted, and has lost these. They count as unread, and so are read again.
    const missing = new Set(answer.missing);
    for (const route of routesIn("all")) if (missing.has(route.key)) route.about = undefined;
    return answer;
  };

/** @type {Job<Replay, Trial>} */
export const trial = new Job(replaying("lab.trial"));
/** @type {Job<Replay, Curve>} */
export const curve = new Job(replaying("lab.curve"));
