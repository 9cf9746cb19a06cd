// The settings to replay under. Each may also stay as it was recorded.

import { h } from "../dom.js";
import { ProblemError, report, withdraw } from "../notices.js";
import { opener, recording } from "../recording.js";
import { button, field, fold, select } from "../widgets.js";
import { number, t } from "../words.js";
import { choose, EXPERIMENTS, lab } from "./state.js";

/** @import { Settings } from "../types.js" */
/** @import { Trial } from "./types.js" */

/** How far each slider goes, as the value is typed: the threshold as a percentage. More can be typed in. */
const DIALS = {
  warmup: { reach: 12, scale: 1 },
  threshold: { reach: 110, scale: 100 },
  grace: { reach: 10, scale: 1 },
};
const SECONDS_REACH = 60;

export function experiments() {
  const chosen = Object.keys(EXPERIMENTS).find((name) => EXPERIMENTS[name] === lab.overrides);
  return h(
    "div.experiments",
    { role: "group", "aria-label": t("lab.try") },
    h(
      "div.row",
      null,
      Object.entries(EXPERIMENTS).map(([name, overrides]) =>
        button(
          {
            id: `try-${name}`,
            "aria-pressed": String(name === chosen),
            onclick: () => choose({ overrides }),
          },
          t(`lab.try.${name}`),
        ),
      ),
    ),
    h("p", null, t(chosen ? `lab.try.${chosen}.lesson` : "lab.try.own")),
  );
}

/** @param {Trial | undefined} trial */
export function dials(trial) {
  const { rules = {} } = lab.overrides;
  return [
    dial("warmup", trial),
    dial("threshold", trial),
    dial("grace", trial),
    fold(
      { id: "lab-rules", title: t("lab.rules", { count: Object.keys(rules).length }) },
      opener().citizen.rules.map((rule) => ruleChoice(rule, rules)),
    ),
  ];
}

/** @param {keyof Settings} name @param {Trial | undefined} trial */
function dial(name, trial) {
  const { scale } = DIALS[name];
  const clocks = trial?.clocks.length ? trial.clocks : ["ticks"];
  const seconds = name === "grace" && clocks.includes("seconds");
  const whole = name === "warmup" || (name === "grace" && !seconds);
  const [usual = opener().standing[name], other] = trial?.recorded[name] ?? [];
  const given = lab.overrides[name];
  const asRecorded = given === undefined;
  const value = Number(((given ?? usual) * scale).toFixed(4));
  const most = recording.limits[name] * scale;
  const label = t(`settings.${name}`);
  const recorded =
    other === undefined ? t("lab.recorded", { value: usual * scale }) : t("lab.recorded.varies");
  const hint =
    name === "grace"
      ? clocks.length > 1
        ? "lab.grace.both"
        : `settings.grace.${clocks[0]}`
      : `settings.${name}.hint`;

  /** @param {number} [typed] */
  const set = (typed) => {
    const next = typed === undefined ? undefined : Number((typed / scale).toFixed(6));
    choose({ overrides: { ...lab.overrides, [name]: next } });
  };
  /** An empty box means "as recorded". @param {any} event */
  const onchange = ({ target }) => {
    withdraw("problem");
    if (target.validity.valid) return set(target.value === "" ? undefined : target.valueAsNumber);
    const key = whole ? "error.whole-number-between" : "error.number-between";
    report(new ProblemError({ key, place: label, values: { value: target.value, least: 0, most } }));
    target.value = asRecorded ? "" : value;
  };
  return h(
    "div.dial",
    { role: "group", "aria-labelledby": `dial-${name}`, "data-recorded": asRecorded },
    h("p", null, h("b", { id: `dial-${name}` }, label), h("small", null, recorded)),
    h("input", {
      type: "range",
      min: 0,
      max: Math.max(seconds ? SECONDS_REACH : DIALS[name].reach, Math.ceil(value)),
      value,
      oninput: (/** @type {any} */ { target }) => set(target.valueAsNumber),
      "aria-label": label,
      "aria-valuetext": asRecorded ? recorded : number(value),
      "aria-describedby": `dial-${name}-hint`,
      "data-testid": `lab-${name}-slider`,
    }),
    h("input", {
      type: "number",
      min: 0,
      max: most,
      step: whole ? 1 : "any",
      value: asRecorded ? "" : value,
      placeholder: "–",
      onchange,
      "aria-label": t("lab.exactly", { setting: label }),
      "data-testid": `lab-${name}`,
    }),
    button({
      id: `lab-${name}-reset`,
      class: "quiet",
      icon: "undo",
      off: asRecorded,
      "aria-label": t("lab.reset", { setting: label }),
      title: t("lab.reset", { setting: label }),
      onclick: () => set(),
    }),
    h("small", { id: `dial-${name}-hint` }, t(hint)),
  );
}

/** @param {string} rule @param {Record<string, boolean>} rules */
function ruleChoice(rule, rules) {
  const { [rule]: on, ...others } = rules;
  /** @param {string} value */
  const onchange = (value) =>
    choose({
      overrides: {
        ...lab.overrides,
        rules: value === "recorded" ? others : { ...others, [rule]: value === "on" },
      },
    });
  const control = select({
    id: `lab-rule-${rule}`,
    value: on === undefined ? "recorded" : on ? "on" : "off",
    options: ["recorded", "on", "off"].map((value) => [value, t(`lab.rule.${value}`)]),
    onchange,
  });
  return field(t(`rule.${rule}`), control, t(`rule.${rule}.hint`));
}
