// The citizen's own case: a chat with an office, against the reader's own records.

import { effect, untracked } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { h } from "../../lib/h.js";
import { recordChanges } from "../../state/case/record.js";
import { AgentCard } from "./agent.js";
import { tryExample } from "./example.js";
import { Intake } from "./intake.js";
import { KeptCases } from "./kept.js";
import { NextSteps, PrintedSummary } from "./next.js";
import { AddPromise, PromiseCard } from "./promise.js";
import { Records } from "./records.js";
import { chat, send } from "./state.js";
import { Summary } from "./summary.js";

/** @import { OwnCase } from "../../python/chat-views.js" */

let wantsExample = new URLSearchParams(location.search).has("example");

/** A kept case opens on arrival, but not over what the reader has pasted while Python was starting. */
const UNLESS_TYPING = {
  get arriving() {
    return !chat.text;
  },
};

/** A link to this page holds nothing of the case. */
export const shared = () => ({ notice: "chat.link" });

export function Page() {
  useEffect(follow, []);
  const own = chat.desk?.case;
  const start = () => h("div.chat-start", null, h(Intake), h(KeptCases));
  return h("div", { onClickCapture: ignoreSecondClick }, own ? h(OpenCase, { own }) : start());
}

/** It would take an answer back, or press the button that the first click has put there. @param {MouseEvent} event */
function ignoreSecondClick(event) {
  if (event.detail > 1 && /** @type {Element} */ (event.target).closest("button")) event.stopPropagation();
}

/** Draw it afresh when the record changes, here or in another tab, and when the reader comes back another day. */
function follow() {
  if (wantsExample) tryExample();
  else send("show", UNLESS_TYPING);
  wantsExample = false;
  const refresh = () => chat.desk && !document.hidden && send("show");
  const stop = effect(() => {
    void recordChanges.value;
    untracked(refresh);
  });
  document.addEventListener("visibilitychange", refresh);
  return () => {
    stop();
    document.removeEventListener("visibilitychange", refresh);
  };
}

/** @param {{own: OwnCase}} props */
function OpenCase({ own }) {
  return [
    h(
      "div.chat-case",
      { key: own.id },
      h("div.chat-lead", null, h(Summary, { own }), h(Records, { own })),
      h(
        "div.chat-promises",
        null,
        own.promises.map((promise) => h(PromiseCard, { key: promise.n, promise })),
        h(AddPromise, { own }),
      ),
      h("div.chat-rest", null, h(NextSteps, { own }), h(AgentCard, { own }), h(KeptCases)),
    ),
    h(PrintedSummary, { own }),
  ];
}
