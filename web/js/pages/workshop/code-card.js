// Type an agent or a judge, and run it.

import { signal } from "@preact/signals";
import { saveFile } from "../../lib/files.js";
import { h } from "../../lib/h.js";
import { t } from "../../lib/i18n.js";
import { Button } from "../../ui/widgets/controls.js";
import { Icon } from "../../ui/widgets/icons.js";
import { EXAMPLES } from "./examples.js";
import { LeftBehind } from "./left-behind.js";
import { Protocol } from "./protocol.js";
import { typedCode } from "./typed-code.js";
import { CodeBox } from "./widgets/code-box.js";
import { FindingLine } from "./widgets/diagnostic.js";
import { Tabs } from "./widgets/tabs.js";

/** @import { TextRange } from "../../python/views.js" */
/** @import { Mark } from "./widgets/diagnostic.js" */
/** @import { Kind } from "./wheels.js" */

const chosen = signal(/** @type {Kind} */ ("agent"));
const wanted = signal(/** @type {TextRange | null} */ (null));

export function CodeCard() {
  const kind = chosen.value;
  const tabs = { agent: t("workshop.kind.agent"), judge: t("workshop.kind.judge") };
  return h(
    "section.card",
    { "data-testid": "code" },
    h("h2", null, t("workshop.plugin")),
    h("p.lead", null, t("workshop.plugin.lead")),
    h(
      Tabs,
      { id: "code", label: t("workshop.plugin"), chosen, tabs },
      h("div.pair", null, h(Code, { key: kind, kind }), h(Protocol, { kind })),
    ),
  );
}

/** @param {{kind: Kind}} props */
function Code({ kind }) {
  const code = typedCode[kind];
  const { text, checked, running, printed } = code.state;
  /** @type {Mark[]} */
  const marks = checked?.fault ? [{ kind: "fault", found: checked.fault }] : [];
  /** @param {TextRange} selection */
  const onGo = (selection) => {
    wanted.value = { ...selection };
  };
  return h(
    "div.stack",
    null,
    h(CodeBox, {
      id: "code-text",
      label: t(`workshop.code.${kind}`),
      language: "python",
      text,
      marks: checked?.text === text ? marks : undefined,
      wanted,
      onChange: (text) => code.write(text),
    }),
    h(
      "div.diagnosis",
      { role: "status" },
      marks.map((mark) => h(FindingLine, { ...mark, onGo })),
    ),
    h(
      "div.row",
      null,
      h(
        Button,
        { id: "run-code", class: "primary", icon: "play", off: running, onClick: () => code.run() },
        t(running ? "workshop.working" : "workshop.plugin.run"),
      ),
      h(
        Button,
        { id: "download-code", icon: "download", onClick: () => saveFile(`my_${kind}.py`, text) },
        t("workshop.download"),
      ),
      h(
        Button,
        { id: "reset-code", icon: "undo", off: code.isExample, onClick: () => code.reset() },
        t("workshop.code.reset"),
      ),
    ),
    printed && [
      h("h3", { id: "printed-title" }, t("workshop.printed")),
      h(
        "pre.printed",
        {
          id: "printed",
          role: "region",
          tabindex: 0,
          "aria-labelledby": "printed-title",
          "data-testid": "printed",
        },
        printed,
      ),
    ],
    h("p.aside", null, h(Icon, { name: "alert" }), t("workshop.code.trust")),
    h(LeftBehind, {
      id: "code",
      drafts: code.drafts,
      isOffered: (left) => ![text, EXAMPLES[kind], ""].includes(left),
      describe: (left) => describeCode(left, text),
      onTake: (left) => code.write(left.text),
    }),
  );
}

/** Its last class or function, and its last line that the editor does not hold. @param {string} code @param {string} present */
function describeCode(code, present) {
  const held = new Set(present.split("\n"));
  const line = code.split("\n").findLast((line) => line.trim() && !held.has(line));
  const name = [...code.matchAll(/^(?:class|def) +([^\s(:]+)/gm)].at(-1)?.[1];
  return [name, line ?? code].flatMap((text) => (text ? [text.trim().slice(0, 80)] : []));
}
