// The key of an inbox's owner. It comes after the `#` of the printed address, and stays in this tab only.

import { signal } from "@preact/signals";

const NAME = "citizens-agent inbox key";

// An inbox listens nowhere else, so a published site asks for nothing, whatever a link says.
const isLoopback = ["127.0.0.1", "localhost"].includes(location.hostname);

export const key = signal(isLoopback ? readKey() : "");

// The address that the command opens holds a ticket instead, which the server exchanges for a key once.
const ticket = /^#ticket=([\w-]+)/.exec(location.hash)?.[1];
if (isLoopback && ticket) exchange(ticket);

// A new address that is pasted over this page may differ only after the #.
if (isLoopback) {
  addEventListener("hashchange", ({ newURL }) => {
    key.value = readKey(new URL(newURL).hash) || key.value;
  });
}

/** @param {string} ticket */
async function exchange(ticket) {
  history.replaceState(history.state, "", location.pathname + location.search);
  const headers = { Authorization: `Bearer ${ticket}` };
  const response = await fetch("/api/key", { method: "POST", headers }).catch(() => null);
  if (response?.ok) key.value = readKey(`#key=${(await response.json()).key}`);
}

function readKey(hash = location.hash) {
  const given = /^#key=([\w-]+)/.exec(hash)?.[1];
  if (given) history.replaceState(history.state, "", location.pathname + location.search);
  try {
    if (given) sessionStorage.setItem(NAME, given);
    return sessionStorage.getItem(NAME) ?? "";
  } catch {
    return given ?? ""; // storage is blocked, so it lasts until a reload
  }
}
