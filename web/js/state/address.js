// Keeps the address bar true to what is on the page.

import { effect } from "@preact/signals";
import { isBusy } from "../lib/busy.js";
import { rateLimited } from "../lib/rate-limit.js";
import { session } from "./case/session.js";
import { query } from "./link.js";
import { router } from "./router.js";
import { currentChapterNumber, story } from "./story.js";

// WebKit throws past 100 writes in 10 seconds, and before version 16 in 30. A dragged slider makes more.
const WRITE_LIMIT = { burst: 30, interval: 500 };

/** The query of what is on the page. The address bar may be a moment behind it. */
export function currentQuery() {
  const { name, module } = router;
  return query(
    name === "office" ? { chapter: currentChapterNumber() || "" } : { view: name, ...module.parameters?.() },
  );
}

/** @param {string} firstHash the hash that the page was opened with */
export function followAddress(firstHash) {
  function wanted() {
    const { source, place, serial } = session;
    const hash = source.kind === "link" && serial <= 1 ? firstHash : ""; // while the link's own case is shown
    // After a reload, each tab goes on with its own case.
    const state = {
      case: place ? place.id : history.state?.case,
      past: place ? place.past : history.state?.past,
      offered: story.offered,
      screen: story.screen,
      choices: story.choices,
    };
    const url = currentQuery() + (router.module.hash?.() || hash);
    const same =
      url === location.search + location.hash && JSON.stringify(state) === JSON.stringify(history.state);
    return same ? null : { url, state };
  }

  // A link pasted over this page may differ only after the #, and then the browser loads nothing by itself.
  let written = history.state !== null;
  const isPasted = () => written && history.state === null && /^#(run|world)=/.test(location.hash);

  const write = rateLimited(() => {
    const change = !isPasted() && wanted();
    if (change) history.replaceState(change.state, "", change.url);
    written = true;
  }, WRITE_LIMIT);
  for (const event of ["popstate", "hashchange"])
    addEventListener(event, () => isPasted() && location.reload());
  effect(() => {
    // Back and Forward bring an old address, and the page is busy for a moment after each.
    if (router.wanted === router.name || !isBusy.value) void (wanted() && write());
  });
}
