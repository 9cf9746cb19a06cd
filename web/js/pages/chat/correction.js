// The form in which the reader corrects a promise, or removes it.

import { useState } from "preact/hooks";
import { h } from "../../lib/h.js";
import { t } from "../../lib/i18n.js";
import { Button, Checkbox, Field, Input, Select } from "../../ui/widgets/controls.js";
import { chat, send } from "./state.js";
import { showPromise } from "./summary.js";

/** @import { Correction, Promised } from "../../python/chat-views.js" */

const MONEY = ["refund", "payout", "payment"];
const KINDS = [...MONEY, "cancellation", "booking", "message", "call"];

/** @param {{promise: Promised}} props */
export function CorrectionForm({ promise }) {
  const { n, kind, amount, currency, reference, due, denied } = promise;
  const [typed, setTyped] = useState(
    /** @type {Correction} */ ({ kind, amount: amount ?? "", currency, reference, due: due ?? "", denied }),
  );
  /** @param {Partial<Correction>} changes */
  const change = (changes) => setTyped((old) => ({ ...old, ...changes }));
  /** @param {"amount" | "currency" | "reference" | "due"} name @param {object} [more] */
  const field = (name, more) =>
    h(
      Field,
      { label: t(`chat.field.${name}`) },
      h(Input, {
        type: "text",
        "data-keeps-notices": true,
        maxlength: 60,
        value: typed[name],
        "data-testid": `chat-${name}`,
        onInput: (/** @type {any} */ { target }) => change({ [name]: target.value }),
        ...more,
      }),
    );
  const close = () => {
    chat.correcting = 0;
    showPromise(n);
  };
  /** @param {Event} event */
  const onSubmit = async (event) => {
    event.preventDefault();
    if (await send("correct", { n, typed })) close();
  };
  return h(
    "form.chat-form",
    { onSubmit },
    h(
      Field,
      { label: t("chat.field.kind") },
      h(Select, {
        id: "chat-kind",
        value: typed.kind,
        options: KINDS.map((each) => /** @type {[string, string]} */ ([each, t(`chat.kind.${each}`)])),
        onChange: (/** @type {string} */ value) => change({ kind: value }),
      }),
    ),
    field("due", { type: "date" }),
    MONEY.includes(typed.kind) && [field("amount", { inputmode: "decimal" }), field("currency")],
    field("reference"),
    h(Checkbox, {
      id: "chat-denied",
      checked: typed.denied,
      label: t("chat.field.denied"),
      onChange: (on) => change({ denied: on }),
    }),
    h(
      "div.row",
      null,
      h("button.primary", { type: "submit", "data-testid": "chat-save" }, t("chat.save")),
      h(Button, { id: "chat-cancel", onClick: close }, t("chat.cancel")),
      h(
        Button,
        { id: "chat-remove", class: "danger", onClick: () => send("remove", { n }) },
        t("chat.remove"),
      ),
    ),
  );
}
