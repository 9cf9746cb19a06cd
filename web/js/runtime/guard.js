// Says what to do when the page's own code cannot run. A classic script, because modules do not
// load from file://, and in old syntax, because an old browser is one of the causes.

(() => {
  const settings = /** @type {HTMLElement} */ (document.getElementById("site"));
  /** @type {import("./site.js").Site} */
  const site = JSON.parse(settings.textContent || "");

  const wanted = [new URLSearchParams(location.search).get("lang") || "", ...navigator.languages];
  const known = Object.keys(site.languages);
  const language =
    wanted.flatMap((code) => [code, code.split("-")[0] || ""]).find((code) => known.includes(code)) || "en";

  /** @param {"file" | "page"} cause */
  function fail(cause) {
    if (document.readyState === "loading") {
      document.addEventListener("DOMContentLoaded", () => fail(cause));
      return;
    }
    const notice = document.getElementById("failure");
    const messages = site.failures[language];
    if (!notice || !messages || document.body.dataset.state !== "loading") return;
    document.body.dataset.state = "failed";
    notice.lang = language;
    notice.textContent = messages[cause];
    notice.hidden = false;
  }

  if (location.protocol === "file:") {
    fail("file");
    return;
  }

  // A script that fails to load tells only those who capture. An extension's errors are not ours.
  addEventListener(
    "error",
    (event) => {
      const unloaded = event.target instanceof HTMLScriptElement && event.target.src.includes(site.app);
      if (unloaded || (event.error && !event.filename.includes("-extension:"))) fail("page");
    },
    true,
  );
  addEventListener("unhandledrejection", () => fail("page"));

  // The words would otherwise wait for the modules that ask for them.
  const words = document.createElement("link");
  Object.assign(words, { rel: "preload", as: "fetch", crossOrigin: "anonymous" });
  words.href = `${site.app}i18n/${language}.json`;
  document.head.append(words);
})();
