// The ways to hand over a log, and where to find one.

import { useEffect, useRef } from "preact/hooks";
import { whileBusy } from "../../lib/busy.js";
import { MB } from "../../lib/files.js";
import { h } from "../../lib/h.js";
import { percent, t } from "../../lib/i18n.js";
import { report } from "../../lib/notices.js";
import { Button, Field } from "../../ui/widgets/controls.js";
import { Fold } from "../../ui/widgets/fold.js";
import { Icon } from "../../ui/widgets/icons.js";
import { fromContent, fromDrop, fromFiles, LIMIT } from "./picked.js";
import { sortFiles } from "./sorting.js";
import { audit, cancel, read } from "./state.js";

/** @import { Child } from "../../lib/h.js" */
/** @import { Picked } from "./picked.js" */

const LOG_FOLDERS = [
  ["Claude Code", "~/.claude/projects/"],
  ["Codex", "~/.codex/sessions/"],
  ["Gemini CLI", "~/.gemini/tmp/*/chats/"],
  ["Copilot CLI", "~/.copilot/session-state/"],
  ["OpenCode", "~/.local/share/opencode/"],
  ["pi", "~/.pi/agent/sessions/"],
  ["OpenClaw", "~/.openclaw/agents/*/sessions/"],
  ["Claude Desktop, macOS", "~/Library/Logs/Claude/"],
  ["Claude Desktop, Windows", "%APPDATA%\\Claude\\logs\\"],
];

/** A checks file and a database may come along with the logs. @param {Picked[]} files */
const readLogs = (files) => whileBusy(sortFiles(files, audit.inputs).then(read)).catch(report);

/** @param {string} text */
const readText = (text) => readLogs(fromContent(t("audit.pasted"), text));

/** A log may be dropped anywhere on the page. One that is pasted must not push out findings by accident. */
export function useDropAndPaste() {
  useEffect(() => {
    const listening = new AbortController();
    const { signal } = listening;
    /** @param {DragEvent} event */
    function onDrag(event) {
      if (event.defaultPrevented || !event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      if (event.type === "drop") whileBusy(fromDrop(event.dataTransfer).then(readLogs)).catch(report);
    }
    /** @param {ClipboardEvent} event */
    function onPaste({ target, clipboardData: data }) {
      if (!data || audit.findings || /** @type {Element} */ (target).closest("input, textarea")) return;
      if (data.files.length) readLogs(fromFiles(data.files));
      else if (data.getData("text").trim()) readText(data.getData("text"));
    }
    addEventListener("dragover", onDrag, { signal });
    addEventListener("drop", onDrag, { signal });
    document.addEventListener("paste", onPaste, { signal });
    return () => listening.abort();
  }, []);
}

/**
 * A label that opens the browser's picker.
 * @param {{id: string, class: string, kind?: "files" | "folder", onPick: (files: Picked[]) => unknown, children?: Child}} props
 */
export function Picker({ id, kind, onPick, children, ...props }) {
  /** @param {any} event */
  const onChange = ({ target }) => {
    if (target.files.length) onPick(fromFiles(target.files));
    target.value = ""; // so that the same file can be picked again
  };
  /** @param {DragEvent} event */
  const onDrop = (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    whileBusy(fromDrop(event.dataTransfer).then(onPick)).catch(report);
  };
  const many = kind === "folder" ? { webkitdirectory: true } : { multiple: kind === "files" };
  return h(
    "label",
    { ...props, onDrop },
    h("input.unseen", { type: "file", ...many, onChange, "data-testid": id }),
    children,
  );
}

/** @param {{class: string, children?: Child}} props */
export const LogPicker = (props) => h(Picker, { id: "log-file", kind: "files", onPick: readLogs, ...props });

export function Intake() {
  const text = useRef(/** @type {HTMLTextAreaElement | null} */ (null));
  return [
    h(
      LogPicker,
      { class: "drop audit-drop" },
      h(Icon, { name: "upload" }),
      h("b", null, t("audit.drop")),
      h("small", null, t("audit.drop.hint", { limit: LIMIT / MB })),
    ),
    h(
      "div.row",
      null,
      h(
        Picker,
        { id: "log-folder", class: "audit-pick", kind: "folder", onPick: readLogs },
        t("audit.pick-folder"),
      ),
      h("p.audit-private", null, h(Icon, { name: "lock" }), t("audit.private")),
    ),
    h(
      "div",
      null,
      h(
        Fold,
        { id: "log-places", title: t("audit.where") },
        h(
          "dl.audit-places",
          { translate: false },
          LOG_FOLDERS.map(([agent, folder]) => [
            h("dt", null, agent),
            h("dd", null, h("code", null, folder)),
          ]),
        ),
        h("p", null, t("audit.where.hint")),
        h("p.lead", null, t("audit.where.others")),
      ),
      h(
        Fold,
        { id: "log-paste", title: t("audit.paste") },
        h(
          Field,
          { label: t("audit.paste.label"), hint: t("audit.paste.hint") },
          h("textarea", {
            ref: text,
            rows: 6,
            spellcheck: false,
            autocomplete: "off",
            "data-testid": "log-text",
          }),
        ),
        h(
          "div.row",
          null,
          h(
            Button,
            { id: "check-text", class: "primary", onClick: () => readText(text.current?.value ?? "") },
            t("audit.paste.check"),
          ),
        ),
      ),
    ),
  ];
}

export function Working() {
  if (!audit.work) return null;
  const { progress } = audit.work;
  const label = t("audit.working");
  return h(
    "div.card.audit-working",
    { "data-testid": "audit-progress", "data-value": progress },
    h("span", { role: "status" }, label),
    h("progress", {
      key: progress === undefined,
      "aria-label": label,
      ...(progress !== undefined && { value: progress, "aria-valuetext": percent(progress) }),
    }),
    h(Button, { id: "audit-cancel", onClick: cancel }, t("job.cancel")),
  );
}
