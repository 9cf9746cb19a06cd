// The reader's own records: adding them, and the questions that they raise.

import { h } from "../../lib/h.js";
import { percent, t } from "../../lib/i18n.js";
import { Button, DropZone } from "../../ui/widgets/controls.js";
import { addExampleStatement } from "./example.js";
import { addRecords, answerAbout, cancelReading, chat, send } from "./state.js";
import { dayText } from "./text.js";

/** @import { FileQuestion, OwnCase, RecordFile } from "../../python/chat-views.js" */

/** @param {{own: OwnCase}} props */
export function Records({ own: { files, is_example } }) {
  const { work } = chat;
  return h(
    "section.card.chat-records",
    { "aria-label": t("chat.records") },
    is_example &&
      files.length === 0 &&
      h(
        Button,
        { id: "chat-example-statement", class: "primary", off: Boolean(work), onClick: addExampleStatement },
        t("chat.example.add"),
      ),
    files.map((file) => h(FileLine, { key: file.name, file })),
    work &&
      h(
        "div.chat-file",
        { "data-testid": "chat-progress" },
        h(
          "label",
          null,
          t("chat.records.reading", { name: work.name }),
          h("progress", { value: work.progress, "aria-valuetext": percent(work.progress) }),
        ),
        h(Button, { id: "chat-cancel-reading", onClick: cancelReading }, t("chat.cancel")),
      ),
    // With a list of endings, an iPhone would grey out the OFX and EML files that it does not know.
    h(DropZone, {
      id: "records-file",
      label: t("chat.records.add"),
      accept: "",
      multiple: true,
      onFiles: addRecords,
    }),
    files.length === 0 && h("small", null, t("chat.records.hint")),
  );
}

/** @param {{file: RecordFile}} props */
function FileLine({ file: { name, kind, count, first, last, question, is_answered } }) {
  const held = t(`chat.records.${kind}`, { count });
  const span = first && t("chat.records.span", { first: dayText(first), last: dayText(last) });
  return [
    h(
      "div.chat-file",
      { "data-testid": "chat-record" },
      h("p", null, h("b", null, name), h("small", null, [held, span].filter(Boolean).join(", "))),
      is_answered &&
        h(Button, {
          id: "chat-ask-again",
          class: "quiet",
          icon: "undo",
          title: t("chat.records.ask-again"),
          "aria-label": t("chat.records.ask-again"),
          onClick: () => answerAbout(name, null),
        }),
      h(Button, {
        id: "chat-remove-record",
        class: "quiet",
        icon: "close",
        "aria-label": t("chat.records.remove", { name }),
        onClick: () => send("remove-file", { name }),
      }),
    ),
    question && h(Question, { name, question }),
  ];
}

/** @param {{name: string, question: FileQuestion}} props */
function Question({ name, question: { topic, options, rows } }) {
  const [heading, ...body] = rows;
  /** @param {string} tag @param {string[]} cells */
  const row = (tag, cells) =>
    h(
      "tr",
      null,
      cells.map((cell) => h(tag, null, cell)),
    );
  return h(
    "fieldset.chat-question",
    { "data-testid": "records-question", "data-value": topic },
    h("legend", null, t(`chat.ask.${topic}`)),
    h(
      "div.chat-rows",
      { tabindex: 0, role: "group", "aria-label": name },
      h(
        "table",
        null,
        h("thead", null, row("th", heading)),
        h(
          "tbody",
          null,
          body.map((cells) => row("td", cells)),
        ),
      ),
    ),
    h(
      "div.row.chat-wide",
      null,
      options.map((option) =>
        h(
          Button,
          {
            key: option,
            id: "records-answer",
            "data-value": option,
            off: Boolean(chat.work),
            onClick: () => answerAbout(name, { [topic]: option }),
          },
          topic === "column" ? option : t(`chat.ask.${topic}.${option}`),
        ),
      ),
    ),
  );
}
