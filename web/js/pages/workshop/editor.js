// The world editor, and the drawing of what it holds.

import { signal } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";
import { MB, saveFile } from "../../lib/files.js";
import { h } from "../../lib/h.js";
import { language, t } from "../../lib/i18n.js";
import { useWidth } from "../../lib/use-width.js";
import { prerendered } from "../../state/case/prerendered.js";
import { isStored, ownWorlds } from "../../state/storage/worlds.js";
import { WORLD_LIMIT } from "../../state/world-link.js";
import { Scene } from "../../ui/scene/scene.js";
import { worldName } from "../../ui/text/names.js";
import { Button, DropZone } from "../../ui/widgets/controls.js";
import { Fold } from "../../ui/widgets/fold.js";
import { Icon } from "../../ui/widgets/icons.js";
import { inForm } from "./form/findings.js";
import { WorldForm } from "./form/form.js";
import { openItem } from "./form/state.js";
import { Reference } from "./reference.js";
import { runInOffice } from "./run.js";
import { CodeBox } from "./widgets/code-box.js";
import { Confirmation } from "./widgets/confirm.js";
import { Diagnostic, FindingLine } from "./widgets/diagnostic.js";
import { Tabs } from "./widgets/tabs.js";
import {
  begin,
  draft,
  keep,
  loadBlank,
  loadBuiltin,
  loadFile,
  loadStarter,
  markTried,
  translateStarter,
  write,
} from "./world/draft.js";
import { formWorld } from "./world/shape.js";

/** @import { TextRange } from "../../python/views.js" */
/** @import { Mark } from "./widgets/diagnostic.js" */
/** @import { Checked } from "./world/draft.js" */

const tab = signal("form");
const starting = signal(false);
/** The part of the text to go to. */
const wanted = signal(/** @type {TextRange | null} */ (null));

export function EditorCard() {
  useLayoutEffect(() => void begin(), []);
  useLayoutEffect(translateStarter, [language()]);
  const { text, checked } = draft;
  const fresh = checked?.text === text;
  const faulty = fresh && checked.faults.length > 0;
  const id = checked?.view?.world.id;
  const kept = fresh && id !== undefined && isStored(id) && ownWorlds.value.get(id) === text;
  return h(
    "section.card.editor",
    { onDropCapture: takeFile },
    h("h2", null, t("workshop.world")),
    h("p.lead", null, t("workshop.world.lead")),
    h(Starts),
    h(
      Tabs,
      {
        id: "world",
        label: t("workshop.world"),
        chosen: tab,
        tabs: { form: t("workshop.tab.form"), json: t("workshop.tab.json") },
      },
      tab.value === "form"
        ? h(WorldForm, { marks: marksOf(checked) })
        : h(CodeBox, {
            id: "world-text",
            label: t("workshop.text"),
            language: "json",
            text,
            marks: fresh ? marksOf(checked) : undefined,
            wanted,
            onChange: write,
          }),
    ),
    h(
      "div.diagnosis",
      {
        role: "status",
        "data-testid": "findings",
        "data-value": fresh ? (faulty ? "faulty" : "sound") : "checking",
      },
      checked ? h(Diagnostics, { checked }) : h("p.empty", null, t("workshop.checking")),
    ),
    tab.value === "json" && h(Reference),
    h(
      "div.row.actions",
      null,
      h(
        Button,
        {
          id: "run-world",
          class: "primary",
          icon: "play",
          off: faulty || starting.value,
          onClick: keepAndRun,
        },
        t("workshop.run"),
      ),
      h(
        Button,
        { id: "keep-world", icon: kept ? "check" : "tray", off: faulty || kept, onClick: keep },
        t(kept ? "workshop.is-kept" : "workshop.keep"),
      ),
      h(
        Button,
        {
          id: "download-world",
          icon: "download",
          onClick: () => saveFile(`${id ?? "world"}.json`, draft.text),
        },
        t("workshop.download"),
      ),
    ),
    h(Confirmation),
  );
}

/** A second click would find nothing newly changed, and so turn on other switches than the first. */
async function keepAndRun() {
  if (starting.value) return;
  starting.value = true;
  try {
    const id = await keep();
    if (id) await runInOffice({ world: `own:${id}` }, markTried());
  } finally {
    starting.value = false;
  }
}

function Starts() {
  return h(
    Fold,
    { id: "starts", title: h("h3", null, t("workshop.start")) },
    h(
      "div.starts",
      null,
      h(
        Button,
        {
          id: "start-blank",
          onClick: async () => (await loadBlank()) && openItem({ part: "steps", index: 0 }),
        },
        t("workshop.blank"),
      ),
      h(Button, { id: "start-starter", onClick: loadStarter }, t("workshop.starter")),
      Object.keys(prerendered.stills).map((key) =>
        h(Button, { id: `start-${key}`, onClick: () => loadBuiltin(key) }, worldName(key)),
      ),
    ),
    h(DropZone, {
      id: "world-file",
      label: t("workshop.drop", { limit: WORLD_LIMIT / MB }),
      accept: ".json",
      onFiles: ([file]) => loadFile(file),
    }),
  );
}

export function PreviewCard() {
  const room = useWidth();
  const { lastGood: view, checked } = draft;
  return h(
    "section.card.preview",
    { "data-testid": "preview" },
    h(
      "h2",
      null,
      view
        ? t("workshop.preview.of", { name: worldName(view.world.key, view.world) })
        : t("workshop.preview"),
    ),
    view &&
      checked &&
      !checked.view &&
      h("p.aside", null, h(Icon, { name: "clock" }), t("workshop.preview.stale")),
    view
      ? h(
          "div.canvas",
          { ref: room.ref, tabindex: view.scene.lines.length > 20 && 0 },
          h(Scene, { view, width: room.width }),
        )
      : h("p.empty", null, t("workshop.preview.none")),
  );
}

/** Move the focus to the editor, after another world has been put in it. */
export function focusEditor() {
  document.getElementById(`world-tab-${tab.value}`)?.focus();
}

/** @param {TextRange} selection */
function goToText(selection) {
  tab.value = "json";
  wanted.value = { ...selection };
}

/** A file that misses the drop zone by a little would else be opened by the browser. @param {DragEvent} event */
function takeFile(event) {
  const file = event.dataTransfer?.files[0];
  if (!file) return;
  event.preventDefault();
  event.stopPropagation();
  loadFile(file);
}

/** @param {Checked | undefined} checked @returns {Mark[]} */
function marksOf(checked) {
  if (!checked) return [];
  const kind = checked.view ? "doubt" : "fault";
  return [...checked.faults, ...checked.doubts].map((found) => ({ kind, found }));
}

/** @param {{checked: Checked}} props */
function Diagnostics({ checked }) {
  const { doubts, tools = 0, view } = checked;
  const world = tab.value === "form" ? formWorld(checked.text) : undefined;
  const parts = [
    t("workshop.tools", { count: tools }),
    t("workshop.switches", { count: view?.world.switches.length ?? 0 }),
  ];
  return [
    view &&
      doubts.length === 0 &&
      h(Diagnostic, { key: "sound", kind: "sound" }, t("workshop.sound", { parts })),
    doubts.length > 0 && h("p", { key: "doubted" }, t("workshop.doubted", { parts })),
    marksOf(checked).map((mark) => {
      const { item, text } = (world && inForm(world, mark.found)) ?? {};
      if (!item) return h(FindingLine, { ...mark, onGo: goToText });
      const action = h(Button, { id: "go-to", onClick: () => openItem(item) }, t("workshop.show"));
      return h(Diagnostic, { kind: mark.kind, action }, text);
    }),
  ];
}
