// "Copy link": the address, and with it whatever of the reader's own the page shows: a run, or a world.

import { whileBusy } from "../lib/busy.js";
import { language, t } from "../lib/i18n.js";
import { notify, report } from "../lib/notices.js";
import { python } from "../python/client.js";
import { currentQuery } from "./address.js";
import { session } from "./case/session.js";
import { isBuiltIn } from "./link.js";
import { router } from "./router.js";
import { currentChapterNumber } from "./story.js";
import { worldHash } from "./world-link.js";

const SETUP_PARAMETERS = ["world", "agent", "on", "stage"];

export async function copyLink() {
  const making = whileBusy(makeLink());
  const copied = await copy(making.then(({ href }) => href)).then(
    () => true,
    () => false,
  );
  const link = await making.catch(report);
  if (!link) return;
  notify({
    id: "link",
    text: () => (copied ? t(link.notice) : t("notice.copy-by-hand", { link: link.href })),
  });
}

/** WebKit allows only a write that starts inside the click, so it starts before the text is known. @param {Promise<string>} text */
async function copy(text) {
  const blob = text.then((value) => new Blob([value], { type: "text/plain" }));
  blob.catch(() => {}); // `copyLink` reports it
  if (!globalThis.ClipboardItem) return navigator.clipboard.writeText(await text);
  return navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
}

/** @returns {Promise<{href: string, notice: string}>} `notice` is the key of the message that says what it holds */
async function makeLink() {
  const { summary, setup, owner } = session.view;
  const link = new URL(currentQuery(), location.href);
  const { world, notice = "notice.copied" } = router.module.shared?.() ?? {};
  // The parameters alone say all there is to say about a built-in case in which nothing has happened.
  const isPlain = () => summary.blank && isBuiltIn(setup) && !owner.stopped && !owner.rules_off.length;
  if (router.name === "office" && !currentChapterNumber() && !isPlain()) {
    const { run, at } = await python.ask({ do: "share.pack" });
    link.hash = at === null ? `run=${run}` : `run=${run}&at=${at}`;
    if (!isBuiltIn(setup)) link.search = `lang=${language()}`;
    return { href: link.href, notice: "notice.copied-run" };
  }
  // Nobody else could set up the case that waits in the office.
  if (!isBuiltIn(setup)) for (const name of SETUP_PARAMETERS) link.searchParams.delete(name);
  if (!world) return { href: link.href, notice };
  link.hash = await worldHash(world);
  return { href: link.href, notice: "notice.copied-world" };
}
