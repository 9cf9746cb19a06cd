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

/** A link to this page holds nothing of the case. */
export const shared = () => ({ notice: "chat.link" });

export function Page() {
  useEffect(follow, []);
  const own = chat.desk?.case;
  return own ? h(OpenCase, { own }) : h("div.chat-start", null, h(Intake), h(KeptCases));
}

/** Draw it afresh when the record changes, here or in another tab, and when the reader comes back another day. */
function follow() {
  let arriving = !wantsExample;
  if (wantsExample) tryExample();
  wantsExample = false;
  const refresh = () => {
    if (!document.hidden || arriving) send("show", { arriving: arriving && !chat.text });
    arriving = false;
  };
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
