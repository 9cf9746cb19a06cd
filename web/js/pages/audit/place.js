// Which of several conversations is open is part of the address, so that Back leads to the list as it was left.

import { update } from "../../lib/reactive.js";
import { audit, showConversation } from "./state.js";

/** Its part of the address. */
export const logParameter = () =>
  audit.open !== null && (audit.findings?.conversations.length ?? 0) > 1 ? audit.open + 1 : undefined;

/** @param {number | null} index null is the list */
export function goTo(index) {
  history.pushState(history.state, ""); // `address.js` then writes the address
  return arrive(index);
}

/** @param {number | null} index */
function arrive(index) {
  if (index === audit.open) return;
  if (audit.open === null) audit.left = { index: index ?? 0, top: scrollY };
  return index === null
    ? update(audit, { open: null, transcript: null, chosen: 0, evidence: null })
    : showConversation(index);
}

// This runs before the address is written again, which the page does as soon as it is busy.
addEventListener(
  "popstate",
  () => {
    const query = new URLSearchParams(location.search);
    const conversations = audit.findings?.conversations ?? [];
    if (query.get("view") !== "audit" || conversations.length < 2) return;
    const index = Number(query.get("log")) - 1;
    arrive(conversations.some((each) => each.index === index) ? index : null);
  },
  { capture: true },
);
