// The controls that steps, tools and switches share.

import { h } from "../../../lib/h.js";
import { language, t } from "../../../lib/i18n.js";
import { site } from "../../../python/runtime/site.js";
import { ownLabel } from "../../../ui/text/names.js";
import { Checkbox, Field, Input } from "../../../ui/widgets/controls.js";
import { labelOf, nameAfter, setLabel } from "../world/labels.js";
import { idsOf } from "../world/shape.js";
import { nameOf } from "./findings.js";
import { edit } from "./state.js";

/** @import { Part, WorldFile } from "../world/shape.js" */
/** @import { Item } from "./state.js" */

/** A thing's name in each of the site's languages, the page's first. @param {{world: WorldFile, item?: Item}} props no item: the world's */
export function Labels({ world, item }) {
  /** @param {WorldFile} world */
  const idIn = (world) => (item ? idsOf(world, item.part)[item.index] : world.id);
  const id = idIn(world);
  const shownAs = (/** @type {string} */ code) =>
    item && code === language()
      ? nameOf(world, item.part, id)
      : ownLabel({ labels: world.labels ?? {} }, id) || id;
  return [...new Set([language(), ...Object.keys(site.languages)])].map((code) =>
    h(
      Field,
      { key: code, label: t("workshop.form.label", { language: site.languages[code] }) },
      h(Input, {
        type: "text",
        lang: code,
        maxlength: 1000,
        autocomplete: "off",
        value: labelOf(world, code, id),
        placeholder: labelOf(world, code, id) ? undefined : shownAs(code),
        "data-testid": `${item ? "label" : "world-label"}-${code}`,
        onInput: (/** @type {any} */ { target }) =>
          edit((world) => setLabel(world, code, idIn(world), target.value)),
        onChange: (/** @type {any} */ { target }) =>
          item && edit((world) => nameAfter(world, item.part, idIn(world), target.value)),
      }),
    ),
  );
}

/** @param {{id: string, legend: string, world: WorldFile, facts: string[], chosen?: string[], onChange: (chosen: string[]) => unknown}} props */
export function FactPicker({ id, legend, world, facts, chosen = [], onChange }) {
  return h(
    "fieldset.facts",
    { "data-testid": id },
    h("legend", null, legend),
    facts.map((fact) =>
      h(Checkbox, {
        id: "fact",
        label: nameOf(world, "steps", fact),
        checked: chosen.includes(fact),
        onChange: (on) => onChange(on ? [...chosen, fact] : chosen.filter((other) => other !== fact)),
      }),
    ),
  );
}

/** @param {{id: string, label: string, value?: number, placeholder?: string, onChange: (value?: number) => unknown}} props */
export function Count({ id, label, value, placeholder, onChange }) {
  const onInput = (/** @type {any} */ { target }) =>
    onChange(target.value === "" ? undefined : Number(target.value));
  return h(
    Field,
    { label },
    h(Input, { type: "number", min: 1, value: value ?? "", placeholder, onInput, "data-testid": id }),
  );
}
