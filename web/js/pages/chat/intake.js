// The box for the chat, and what must be asked before it can be read.

import { useEffect, useRef } from "preact/hooks";
import { h } from "../../lib/h.js";
import { t } from "../../lib/i18n.js";
import { Button, DropZone, Field, Input } from "../../ui/widgets/controls.js";
import { Icon } from "../../ui/widgets/icons.js";
import { tryExample } from "./example.js";
import { chat, openChatFile, readChat, setText } from "./state.js";
import { dayText, today } from "./text.js";

/** @import { ChatQuestions } from "../../python/chat-views.js" */

export function Intake() {
  const { questions, reading } = chat;
  return h(
    "section.card.chat-intake",
    null,
    h("h2", null, t("chat.title")),
    h("p.lead", null, t("chat.lead")),
    h(
      Field,
      { label: t("chat.text") },
      h("textarea", {
        "data-testid": "chat-text",
        "data-keeps-notices": true, // or leaving the box would move the button from under the finger
        rows: 5,
        value: chat.text,
        placeholder: t("chat.text.placeholder"),
        spellcheck: false,
        autocomplete: "off",
        onInput: (/** @type {any} */ { target }) => setText(target.value),
      }),
    ),
    questions && h(Questions, { questions }),
    h(
      "div.row.chat-wide",
      null,
      h(
        Button,
        { id: "chat-check", class: "primary", icon: "lens", off: reading, onClick: () => readChat() },
        t(reading ? "chat.reading" : "chat.check"),
      ),
      !questions && h(Button, { id: "chat-example", off: reading, onClick: tryExample }, t("chat.example")),
    ),
    h("p.chat-note", null, h(Icon, { name: "lock" }), t("chat.private")),
    h(DropZone, {
      id: "chat-file",
      label: t("chat.file"),
      accept: "",
      onFiles: ([file]) => openChatFile(file),
    }),
  );
}

/** It goes on by itself once all is answered with a tap. @param {{questions: ChatQuestions}} props */
function Questions({ questions: { speakers, days } }) {
  const box = useRef(/** @type {HTMLElement | null} */ (null));
  useEffect(() => box.current?.focus(), [Boolean(speakers), Boolean(days)]);
  /** @param {"office" | "day"} name @param {string} value @param {string} label */
  const choice = (name, value, label) =>
    h(
      Button,
      {
        key: value,
        id: `chat-${name}-choice`,
        "aria-pressed": String(chat[name] === value),
        onClick() {
          chat[name] = value;
          if ((!speakers || chat.office) && (!days || chat.day)) readChat();
        },
      },
      label,
    );
  return h(
    "div.chat-question",
    { ref: box, tabindex: -1, "data-testid": "chat-question" },
    speakers &&
      h(
        "fieldset",
        null,
        h("legend", null, t("chat.ask.office")),
        h(
          "div.row",
          null,
          speakers.map((name) => choice("office", name, name)),
        ),
      ),
    days &&
      h(
        "fieldset",
        null,
        h("legend", null, t("chat.ask.day")),
        h(
          "div.row",
          null,
          days.length
            ? days.map((day) => choice("day", day, dayText(day)))
            : [choice("day", today(), t("chat.today")), choice("day", today(1), t("chat.yesterday"))],
          h(Input, {
            type: "date",
            value: chat.day,
            max: today(),
            "aria-label": t("chat.ask.day"),
            "data-testid": "chat-date",
            onInput: (/** @type {any} */ { target }) => {
              chat.day = target.value;
            },
            onKeyDown: (/** @type {KeyboardEvent} */ { key }) => key === "Enter" && readChat(),
          }),
        ),
      ),
  );
}
