// A checks file and what it reads, so that calls too can be checked.

import { h } from "../../lib/h.js";
import { t } from "../../lib/i18n.js";
import { Button, Field } from "../../ui/widgets/controls.js";
import { Fold } from "../../ui/widgets/fold.js";
import { Picker } from "./intake.js";
import { withDatabases } from "./sorting.js";
import { audit, read } from "./state.js";

const PICKS = /** @type {const} */ ({ checks: undefined, databases: "files", folder: "folder" });

export function Registry() {
  /** @param {any} event */
  const onChange = ({ target }) => read({ values: target.value });
  const box = { rows: 2, spellcheck: false, defaultValue: audit.inputs.values, onChange };
  const { checks, databases, folder } = audit.inputs;
  const given = [checks, databases, folder].some((files) => files.length > 0);
  return h(
    Fold,
    { id: "registry", class: "card", open: given || undefined, title: h("b", null, t("audit.registry")) },
    h("p.lead", null, t("audit.registry.lead")),
    h(
      "div.choices",
      null,
      h(Slot, { kind: "checks" }),
      h(Slot, { kind: "databases" }),
      h(Slot, { kind: "folder" }),
    ),
    h(
      Field,
      { label: t("audit.registry.values"), hint: t("audit.registry.values.hint") },
      h("textarea", { ...box, "data-testid": "registry-values" }),
    ),
  );
}

/** @param {{kind: keyof typeof PICKS}} props */
function Slot({ kind }) {
  const files = audit.inputs[kind];
  const names = [...new Set(files.map(({ name }) => name.split("/").at(kind === "folder" ? 0 : -1) ?? name))];
  return h(
    "div.field",
    null,
    h(
      Picker,
      {
        id: `registry-${kind}`,
        class: "audit-pick",
        kind: PICKS[kind],
        onPick: (picked) => read({ [kind]: kind === "databases" ? withDatabases(files, picked) : picked }),
      },
      t(`audit.registry.${kind}`),
    ),
    names.length === 0
      ? h("small", null, t(`audit.registry.${kind}.hint`))
      : h(
          "p.audit-given",
          null,
          h("code", { translate: false }, names.join(", ")),
          h(Button, {
            id: `remove-${kind}`,
            class: "quiet",
            icon: "close",
            "aria-label": t("audit.registry.remove", { names }),
            onClick: () => read({ [kind]: [] }),
          }),
        ),
  );
}
