// What Python found, told by the form's names for things and not by places in the JSON.

import { t } from "../../../lib/i18n.js";
import { factName, switchName, toolName } from "../../../ui/text/names.js";
import { idsOf } from "../world/shape.js";

/** @import { Finding } from "../../../python/views.js" */
/** @import { Part, WorldFile } from "../world/shape.js" */
/** @import { Item } from "./state.js" */

const IDLE_FAULTS = ["error.fault-on-nothing", "error.fault-off-the-way", "error.fault-behind-another"];
const NAMERS = { steps: factName, tools: toolName, switches: switchName };

/** @param {WorldFile} world @param {Part} part @param {string} id */
export const nameOf = ({ labels = {} }, part, id) => NAMERS[part]({ labels }, id);

/** @param {WorldFile} world @param {Finding} found @returns {{item: Item, text: string} | undefined} undefined: only the JSON shows it */
export function inForm(world, found) {
  const [, list, at, rest] = found.place.match(/^(steps|goal|tools|switches)\[(\d+)\](.*)/) ?? [];
  if (!list || !/^$|^\.(needs|grants|faults\[\d+\]($|\.(tool|kind|times|after|lands)))/.test(rest)) return;
  if (found.key.startsWith("error.unknown-key") || found.key === "error.fault-as-key") return;
  const part = /** @type {Part} */ (list === "goal" ? "steps" : list);
  const index = list === "goal" ? world.steps.indexOf(world.goal[Number(at)]) : Number(at);
  const id = idsOf(world, part)[index];
  if (id === undefined) return;
  const name = nameOf(world, part, id);
  return {
    item: { part, index },
    text: t("workshop.form.finding", { name, cause: cause(world, part, found) }),
  };
}

/** @param {WorldFile} world @param {Part} part @param {Finding} found */
function cause(world, part, { key, values }) {
  if (key === "error.nothing-grants" || (key === "error.nothing-to-name" && part !== "switches"))
    return part === "steps"
      ? t("workshop.form.not-given")
      : t("workshop.form.need-not-given", { name: nameOf(world, "steps", String(values.name)) });
  if (key === "error.all-lands" || (key === "error.fault-needs" && values.name === "lands"))
    return t("workshop.form.not-partial");
  if (key === "error.circle-of-needs") {
    const facts = String(values.facts)
      .split(", ")
      .map((fact) => nameOf(world, "steps", fact));
    return t(key, { ...values, facts: facts.join(", ") });
  }
  if (IDLE_FAULTS.includes(key)) return t(key, { name: nameOf(world, "tools", String(values.name)) });
  return t(key, values);
}
