// A made-up chat and statement, dated from today. They go the same way as the reader's own.

import { t } from "../../lib/i18n.js";
import { addRecords, chat, readChat, setText } from "./state.js";
import { dayText, today } from "./text.js";

const DAYS_AGO = 21;

/** What the reader had typed is back in the box afterwards. */
export async function tryExample() {
  if (chat.reading) return;
  const typed = chat.text;
  setText(t("chat.example.chat", { day: dayText(today(DAYS_AGO)) }));
  await readChat(true);
  setText(typed);
}

export function addExampleStatement() {
  const days = Object.fromEntries([25, 19, 16, 12, 6, 1].map((ago, index) => [`day${index}`, today(ago)]));
  return addRecords([new File([t("chat.example.statement", days)], t("chat.example.file"))]);
}
