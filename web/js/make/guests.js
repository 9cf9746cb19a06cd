// The reader's own agent or judge: pick a wheel, name what is in it, and run it.

import { h } from "../dom.js";
import { redraw } from "../draw.js";
import { MB } from "../files.js";
import { announce } from "../notices.js";
import { icon } from "../scene/icons.js";
import { button, dropZone, field, select } from "../widgets.js";
import { t } from "../words.js";
import { runInOffice } from "./office.js";
import { addWheel, guests, KINDS, plug, WHEEL_LIMIT, wheels, work } from "./wheels.js";

/** @import { Guest, Kind } from "./wheels.js" */

/** @type {Guest} what the form holds */
let named = { spec: "", kind: "agent" };

export function guestsCard() {
  const names = [...wheels.values()].map(({ name }) => name);
  return h(
    "section.card.guests",
    null,
    h("h2", null, t("make.guest")),
    h("p.lead", null, t("make.guest.lead")),
    h("div.finding.doubt", null, icon("alert"), h("p", null, t("make.guest.trust"))),
    dropZone({
      id: "wheel-file",
      label: t("make.wheel.drop", { limit: WHEEL_LIMIT / MB }),
      accept: ".whl",
      onfiles: ([file]) => pick(file),
    }),
    h(
      "p.lead",
      { role: "status", "data-testid": "wheels" },
      work.jobs > 0 ? t("make.working") : names.length > 0 && t("make.wheel.installed", { names }),
    ),
    names.length > 0 && form(),
    guests().length > 0 && [h("h3", null, t("make.plugged")), h("ul.items", null, guests().map(row))],
  );
}

/** @param {Partial<Guest>} changes */
function name(changes) {
  named = { ...named, ...changes };
  redraw();
}

/** @param {File} file */
async function pick(file) {
  const first = (await addWheel(file))?.candidates[0];
  if (first && !named.spec) name(first);
}

/** @param {SubmitEvent} event */
async function submit(event) {
  event.preventDefault();
  const spec = named.spec.trim();
  if (await plug({ ...named, spec })) announce(t("make.plugged.now", { spec }));
}

function form() {
  const candidates = [...wheels.values()].reverse().flatMap((wheel) => wheel.candidates);
  const spec = h("input", {
    type: "text",
    value: named.spec,
    required: true,
    translate: "no",
    spellcheck: "false",
    autocapitalize: "off",
    autocomplete: "off",
    "data-testid": "guest-spec",
    oninput: (/** @type {any} */ event) => name({ spec: event.target.value }),
  });
  const kind = select({
    id: "guest-kind",
    value: named.kind,
    options: KINDS.map((kind) => [kind, t(`make.kind.${kind}`)]),
    onchange: (kind) => name({ kind: /** @type {Kind} */ (kind) }),
  });
  return h(
    "form",
    { onsubmit: submit },
    candidates.length > 0 &&
      h("fieldset", null, h("legend", null, t("make.found")), h("div.row", null, candidates.map(suggestion))),
    h(
      "div.naming",
      null,
      field(t("make.spec"), spec),
      field(t("make.kind"), kind),
      h("button.primary", { type: "submit", "data-testid": "plug" }, t("make.plug")),
    ),
  );
}

/** @param {Guest} guest */
function suggestion(guest) {
  return button(
    { id: "candidate", "aria-pressed": String(guest.spec === named.spec), onclick: () => name(guest) },
    h("code", { translate: "no" }, guest.spec),
  );
}

/** @param {Guest} guest @param {number} index */
function row({ spec, kind }, index) {
  const onclick = () => runInOffice({ [kind]: spec });
  return h(
    "li",
    { key: spec, "data-testid": "guest", "data-kind": kind },
    h(
      "p",
      { id: `guest-${index}` },
      h("code", { translate: "no" }, spec),
      h("small", null, t(`make.kind.${kind}`)),
    ),
    button(
      { id: "run-guest", icon: "play", "aria-describedby": `guest-${index}`, onclick },
      t("make.guest.run"),
    ),
  );
}
