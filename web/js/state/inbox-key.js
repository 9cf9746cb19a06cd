// The key of an inbox's owner. It comes after the `#` of the printed address, and stays in this tab only.

import { signal } from "@preact/signals";

const NAME = "citizens-agent inbox key";

// An inbox listens nowhere else, so a published site asks for nothing, whatever a link says.
const isLoopback = ["127.0.0.1", "localhost"].includes(location.hostname);

export const key = signal(isLoopback ? readKey() : "");

// A new address that is pasted over this page may differ only after the #.
if (isLoopback) {
  addEventListener("hashchange", ({ newURL }) => {
    key.value = readKey(new URL(newURL).hash) || key.value;
  });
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
