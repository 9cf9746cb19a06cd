// The filter log: all that the citizen's agent kept to itself, with the rule that hid it.

import { useContext } from "preact/hooks";
import { h } from "../../lib/h.js";
import { t } from "../../lib/i18n.js";
import { noteSentence, timeText } from "../text/sentences.js";
import { Checkbox } from "../widgets/controls.js";
import { Fold } from "../widgets/fold.js";
import { Icon } from "../widgets/icons.js";
import { EntryItem, entryKey } from "./entry.js";
import { PanelHost } from "./host.js";
import { Pager } from "./pager.js";

/** @import { Note, View } from "../../python/views.js" */

/** @param {{view: View}} props */
export function LogPanel({ view }) {
  const { switchRule, untimed } = useContext(PanelHost);
  const { log, citizen, owner } = view;
  const rule = (/** @type {string} */ id) =>
    h(Checkbox, {
      id: `rule-${id}`,
      checked: !owner.rules_off.includes(id),
      onChange: (on) => switchRule(id, on),
      label: t(`rule.${id}`),
      hint: t(`rule.${id}.hint`),
    });
  return h(
    "section.card.log",
    { "aria-labelledby": "log-title" },
    h("h2", { id: "log-title" }, t("log.title")),
    h("p.lead", null, t("log.lead")),
    h(
      "div.newest",
      null,
      h(
        "div",
        null,
        h(Pager, { view, items: "log" }),
        log.length > 0 &&
          h(
            "ol.entries",
            null,
            log.map((item) =>
              "note" in item
                ? h(NoteItem, { note: item, when: !untimed && timeText(view, item.at) })
                : h(EntryItem, { key: entryKey(item), view, entry: item }),
            ),
          ),
        log.length === 0 && h("p.none", null, t("log.empty")),
      ),
    ),
    h(
      Fold,
      {
        id: "rules",
        title: t("log.rules", {
          on: citizen.rules.filter((id) => !owner.rules_off.includes(id)).length,
          all: citizen.rules.length,
        }),
      },
      h("p", null, t("log.rules.lead")),
      h("div.choices", null, citizen.rules.map(rule)),
    ),
  );
}

/** @param {{note: Note, when: string | false}} props */
export function NoteItem({ note, when }) {
  const sign = h(Icon, { name: note.note.endsWith("-refused") ? "lock" : "stamp" });
  return h(
    "li.note",
    { "data-testid": "log-note", "data-kind": note.note },
    sign,
    h("span", null, noteSentence(note), " ", when && h("small", null, when)),
  );
}
