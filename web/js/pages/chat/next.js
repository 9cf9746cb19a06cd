// What to do next: a message to send, reminders, and a page to print. The agent itself sends nothing.

import { useState } from "preact/hooks";
import { saveFile } from "../../lib/files.js";
import { h } from "../../lib/h.js";
import { t } from "../../lib/i18n.js";
import { Button, Field } from "../../ui/widgets/controls.js";
import { chat, task } from "./state.js";
import { caseName } from "./summary.js";
import {
  dayText,
  draftMessage,
  dueText,
  explanation,
  placeOf,
  rowText,
  spoken,
  titleOf,
  today,
} from "./text.js";

/** @import { OwnCase, Promised } from "../../python/chat-views.js" */

/** @param {{own: OwnCase}} props */
export function NextSteps({ own: { promises } }) {
  if (promises.length === 0) return null;
  const ahead = promises.filter(({ is_open, is_overdue, due }) => is_open && due && !is_overdue);
  return h(
    "section.card.chat-next",
    null,
    h("h2", null, t("chat.next")),
    h(Message, { draft: draftMessage(promises) }),
    h(
      "div.row.chat-wide",
      null,
      ahead.length > 0 &&
        h(
          Button,
          { id: "chat-reminders", icon: "calendar", onClick: () => saveReminders(ahead) },
          t("chat.reminders", { count: ahead.length }),
        ),
      h(Button, { id: "chat-print", icon: "papers", onClick: () => print() }, t("chat.print")),
    ),
    h("small", null, t("chat.no-advice")),
  );
}

/** @param {{draft: string}} props */
function Message({ draft }) {
  const text = chat.message ?? draft;
  const [outcome, setOutcome] = useState({ text: "", key: "" });
  if (!draft && chat.message === null) return null;
  async function copy() {
    try {
      await navigator.clipboard.writeText(text);
      setOutcome({ text, key: "chat.message.copied" });
    } catch {
      document.querySelector("textarea")?.select();
      setOutcome({ text, key: "chat.message.copy-by-hand" });
    }
  }
  /** @param {string | null} message */
  const write = (message) => {
    chat.message = message;
  };
  return [
    h(
      Field,
      { label: t("chat.message") },
      h("textarea", {
        "data-testid": "chat-message",
        "data-keeps-notices": true,
        rows: 9,
        value: text,
        onInput: (/** @type {any} */ { target }) => write(target.value),
      }),
    ),
    h(
      "div.row.chat-wide",
      null,
      h(Button, { id: "chat-copy", class: "primary", icon: "letter", onClick: copy }, t("chat.message.copy")),
      text !== draft &&
        h(Button, { id: "chat-redraft", icon: "undo", onClick: () => write(null) }, t("chat.message.again")),
    ),
    h(
      "p",
      { role: "status", "data-testid": "chat-copied" },
      outcome.key && outcome.text === text && t(outcome.key),
    ),
  ];
}

/** @param {Promised[]} promises */
async function saveReminders(promises) {
  /** @type {[number, string, string][]} */
  const texts = promises.map((promise) => [
    promise.n,
    t("chat.reminder.title", { what: titleOf(promise) }),
    [t("chat.quote", { quote: spoken(promise.quote) }), t(`chat.look.${promise.kind}`)].join("\n"),
  ]);
  const file = await task(async (bridge) => {
    await bridge.load("chat-calendar");
    return bridge.call({ do: "chat.reminders", texts });
  });
  if (file) saveFile(t("chat.reminder.file"), file.text, "text/calendar");
}

/** All that is on paper. @param {{own: OwnCase}} props */
export function PrintedSummary({ own: { office, promises, is_example } }) {
  return h(
    "section.chat-printed",
    { "data-testid": "chat-printed" },
    h("h2", null, caseName({ office, day: promises[0]?.day ?? null })),
    h("p", null, is_example && `${t("chat.example.mark")} `, t("chat.printed.on", { day: dayText(today()) })),
    h(
      "ol",
      null,
      promises.map((promise) =>
        h(
          "li",
          { key: promise.n },
          h("b", null, `${titleOf(promise)}: ${t(`verdict.${promise.verdict}`)}`),
          [promise.reference && t("chat.reference", { reference: promise.reference }), dueText(promise)]
            .filter(Boolean)
            .map((fact) => ` · ${fact}`),
          h("p", null, t("chat.quote", { quote: spoken(promise.quote) })),
          h(
            "p",
            null,
            explanation(promise),
            promise.cites.map((cite) => ` ${rowText(cite)} (${placeOf(cite)})`),
          ),
        ),
      ),
    ),
    h("p", null, t("chat.printed.note")),
  );
}
