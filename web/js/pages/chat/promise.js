// One thing that the office said: its words, its verdict, and the reader's say in both.

import { h } from "../../lib/h.js";
import { t } from "../../lib/i18n.js";
import { SIGNS } from "../../ui/citizen/entry.js";
import { Button } from "../../ui/widgets/controls.js";
import { Fold } from "../../ui/widgets/fold.js";
import { Icon } from "../../ui/widgets/icons.js";
import { CorrectionForm } from "./correction.js";
import { chat, send } from "./state.js";
import { showPromise } from "./summary.js";
import { dueText, explanation, placeOf, rowText, spoken, titleOf } from "./text.js";

/** @import { OwnCase, Promised } from "../../python/chat-views.js" */

/** @param {{promise: Promised}} props */
export function PromiseCard({ promise }) {
  const { n, verdict, rule, reference } = promise;
  const isHidden = rule === "stopped";
  const facts = [reference && t("chat.reference", { reference }), dueText(promise)].filter(Boolean);
  return h(
    "article.card.chat-promise",
    {
      id: `promise-${n}`,
      tabindex: -1,
      "data-testid": "chat-claim",
      "data-verdict": verdict,
      "data-rule": rule,
      "aria-label": titleOf(promise),
    },
    h("header", null, h("h3", null, titleOf(promise)), !isHidden && h(Badge, { promise })),
    h("blockquote", null, t("chat.quote", { quote: spoken(promise.quote) })),
    facts.length > 0 && h("small", null, facts.join(" · ")),
    chat.correcting === n
      ? h(CorrectionForm, { promise })
      : [isHidden ? h("p.lead", null, t("chat.in-log")) : h(Finding, { promise }), h(Replies, { promise })],
  );
}

/** @param {{promise: Promised}} props */
function Badge({ promise: { verdict, shown } }) {
  const waits = shown === "not-due";
  return h(
    "span.chat-badge",
    null,
    h(Icon, { name: waits ? "hourglass" : SIGNS[verdict] }),
    waits ? t("chat.not-due") : t(`verdict.${verdict}`),
  );
}

/** @param {{promise: Promised}} props */
export function Finding({ promise }) {
  const { cites, verdict, kind, lacks } = promise;
  return h(
    "div.chat-finding",
    null,
    h("p", { "data-testid": "chat-reason", "data-value": promise.shown }, explanation(promise)),
    cites.map((cite) =>
      h("p.chat-cite", { "data-testid": "chat-cite" }, rowText(cite), h("small", null, placeOf(cite))),
    ),
    verdict === "Unchecked" && h("p.chat-note", null, h(Icon, { name: "lens" }), t(`chat.look.${kind}`)),
    lacks.length > 0 &&
      h(
        "p.chat-note",
        null,
        h(Icon, { name: "alert" }),
        lacks.map((name) => t(`chat.lacks.${name}`)).join(" "),
      ),
  );
}

/** A second tap takes an answer back. @param {{promise: Promised}} props */
function Replies({ promise: { n, came, denied, kind } }) {
  const words = ["cancellation", "booking", "payment"].includes(kind) ? "done" : "came";
  /** @param {boolean} answer */
  const reply = (answer) =>
    h(
      "button",
      {
        type: "button",
        "data-testid": answer ? "chat-came" : "chat-did-not",
        "aria-pressed": String(came === answer),
        onClick: () => send("answer", { n, came: came === answer ? null : answer }),
      },
      t(`chat.${words}.${answer ? "yes" : "no"}`),
    );
  const correct = () => {
    chat.correcting = n;
  };
  return h(
    "div.row.chat-replies",
    null,
    !denied && [reply(true), reply(false)],
    h(Button, { id: "chat-correct", class: "quiet", onClick: correct }, t("chat.correct")),
  );
}

/** The office's other sentences, so that a promise which was missed is never the end. @param {{own: OwnCase}} props */
export function AddPromise({ own: { sentences, promises } }) {
  if (sentences.length === 0) return null;
  /** @param {string} sentence */
  async function add(sentence) {
    const added = (await send("add", { sentence }))?.case?.promises.find(({ quote }) => quote === sentence);
    if (!added) return;
    chat.correcting = added.n;
    requestAnimationFrame(() => showPromise(added.n));
  }
  return h(
    Fold,
    {
      id: "chat-add",
      class: "card",
      title: h("h3", null, t("chat.add")),
      open: promises.length === 0,
      lazy: true,
    },
    h("p.lead", null, t("chat.add.lead")),
    sentences.map((sentence) =>
      h(
        "button.chat-sentence",
        {
          key: sentence,
          type: "button",
          "data-testid": "chat-sentence",
          onClick: () => add(sentence),
        },
        spoken(sentence),
      ),
    ),
  );
}
