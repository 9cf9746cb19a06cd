// The world editor, and the drawing of what it holds.

import { h } from "../dom.js";
import { ruler } from "../draw.js";
import { MB, saveFile } from "../files.js";
import { worldName } from "../names.js";
import { ownShelf } from "../record/stored-shelf.js";
import { recording } from "../recording.js";
import { icon } from "../scene/icons.js";
import { scene } from "../scene/scene.js";
import { button, dropZone } from "../widgets.js";
import { problemText, t } from "../words.js";
import { begin, draft, keep, loadBuiltin, loadFile, WORLD_LIMIT, write } from "./draft.js";
import { runInOffice } from "./office.js";
import { question } from "./question.js";

/** @import { Checked, Finding, Spot } from "./draft.js" */

const room = ruler();

/** @type {HTMLTextAreaElement | undefined} */
let box;

export function editorCard() {
  const { text, checked } = draft;
  const fresh = checked?.text === text;
  const faulty = fresh && Boolean(checked.fault);
  const id = checked?.view?.world.id;
  const kept = fresh && id !== undefined && ownShelf.worlds.get(id) === text;
  const run = async () => {
    const id = await keep();
    if (id) runInOffice({ world: `own:${id}` });
  };
  return h(
    "section.card.editor",
    { ref: begin },
    h("h2", null, t("make.world")),
    h("p.lead", null, t("make.world.lead")),
    h(
      "fieldset",
      null,
      h("legend", null, t("make.start")),
      h(
        "div.starts",
        null,
        Object.keys(recording.stills).map((key) =>
          button({ id: `start-${key}`, onclick: () => loadBuiltin(key) }, worldName(key)),
        ),
      ),
    ),
    dropZone({
      id: "world-file",
      label: t("make.drop", { limit: WORLD_LIMIT / MB }),
      accept: ".json",
      onfiles: ([file]) => loadFile(file),
    }),
    h("label.field", null, h("span.name", null, t("make.text")), textBox(text, faulty)),
    h(
      "div.diagnosis",
      {
        id: "findings",
        role: "status",
        "data-testid": "findings",
        "data-value": fresh ? (faulty ? "faulty" : "sound") : "checking",
      },
      checked ? findings(checked) : h("p.empty", null, t("make.checking")),
    ),
    h(
      "div.row",
      null,
      button({ id: "run-world", class: "primary", icon: "play", off: faulty, onclick: run }, t("make.run")),
      button(
        { id: "keep-world", icon: kept ? "check" : "tray", off: faulty || kept, onclick: keep },
        t(kept ? "make.is-kept" : "make.keep"),
      ),
      button(
        {
          id: "download-world",
          icon: "download",
          onclick: () => saveFile(`${id ?? "world"}.json`, draft.text),
        },
        t("make.download"),
      ),
    ),
    question(),
  );
}

export function previewCard() {
  const { lastGood: view, checked } = draft;
  return h(
    "section.card.preview",
    { "data-testid": "preview" },
    h(
      "h2",
      null,
      view ? t("make.preview.of", { name: worldName(view.world.key, view.world) }) : t("make.preview"),
    ),
    view && checked?.fault && h("p.aside", null, icon("clock"), t("make.preview.stale")),
    view
      ? h(
          "div.canvas",
          { ref: room.ref, tabindex: view.scene.lines.length > 20 && 0 },
          scene(view, room.width),
        )
      : h("p.empty", null, t("make.preview.none")),
  );
}

/** Move the focus to the text, and select a spot in it. @param {Pick<Spot, "start" | "end">} spot */
export function goTo({ start, end }) {
  // A browser scrolls to the cursor when the box takes the focus, but not to a selection.
  box?.blur();
  box?.setSelectionRange(start, start);
  box?.focus();
  box?.setSelectionRange(start, end);
}

/** Tab leaves it, as it leaves any field. @param {string} text @param {boolean} faulty */
function textBox(text, faulty) {
  return h("textarea", {
    value: text,
    wrap: "off",
    translate: "no",
    spellcheck: "false",
    autocapitalize: "off",
    autocomplete: "off",
    autocorrect: "off",
    "aria-describedby": "findings",
    "aria-invalid": faulty && "true",
    "data-testid": "world-text",
    oninput: (/** @type {any} */ event) => write(event.target.value),
    ondrop: takeFile,
    ref: (/** @type {HTMLTextAreaElement} */ element) => {
      box = element;
    },
  });
}

/** A file that misses the drop zone by a little would else be opened by the browser. @param {DragEvent} event */
function takeFile(event) {
  const file = event.dataTransfer?.files[0];
  if (!file) return;
  event.preventDefault();
  loadFile(file);
}

/** @param {Checked} checked */
function findings({ fault, doubts, tools = 0, view }) {
  if (fault) return finding("fault", fault);
  const parts = [
    t("make.tools", { count: tools }),
    t("make.switches", { count: view?.world.switches.length ?? 0 }),
  ];
  return [
    h("div.finding.sound", { key: "sound" }, icon("check"), h("p", null, t("make.sound", { parts }))),
    doubts.map((doubt) => finding("doubt", doubt)),
  ];
}

/** @param {"fault" | "doubt"} kind @param {Finding} found */
function finding(kind, found) {
  const { spot } = found;
  return h(
    "div.finding",
    { class: kind, "data-testid": kind },
    icon(kind === "fault" ? "close" : "alert"),
    h("p", null, h("b", null, t(`make.${kind}`)), " ", problemText(found)),
    spot && button({ id: "go-to", onclick: () => goTo(spot) }, t("make.go-to", { line: spot.line })),
  );
}
