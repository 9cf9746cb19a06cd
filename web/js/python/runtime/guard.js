// Says what to do when the page's own code cannot run. A classic script, because modules do not
// load from file://, and ECMAScript 5, because an old browser is one of the causes.

// biome-ignore-all lint/complexity/useArrowFunction: ECMAScript 5
// biome-ignore-all lint/complexity/useOptionalChain: ECMAScript 5
// biome-ignore-all lint/style/useTemplate: ECMAScript 5

(function () {
  var settings = /** @type {HTMLElement} */ (document.getElementById("site"));
  /** @type {import("./site.js").Site} */
  var site = JSON.parse(settings.textContent || "");
  var language = chooseLanguage();

  if (!isRecentEnough()) {
    // The page's modules would draw half a page over the message.
    addToHead("meta", { httpEquiv: "Content-Security-Policy", content: "script-src 'none'" });
    fail("browser");
  } else if (location.protocol === "file:") {
    fail("file");
  } else {
    // A script that fails to load tells only those who capture.
    addEventListener("error", onError, true);
    addEventListener("unhandledrejection", onError);
    // The messages would otherwise wait for the modules that ask for them.
    addToHead("link", {
      rel: "preload",
      as: "fetch",
      crossOrigin: "anonymous",
      href: site.app + "i18n/" + language + ".json",
    });
  }

  /** The newest features that the page uses, and what Pyodide cannot do without. docs/page.md has the versions. */
  function isRecentEnough() {
    return (
      typeof WebAssembly === "object" &&
      "Tag" in WebAssembly &&
      "withResolvers" in Promise &&
      CSS.supports("color", "light-dark(red, red)")
    );
  }

  function chooseLanguage() {
    var asked = /[?&]lang=([^&]*)/.exec(location.search);
    var wanted = [(asked && asked[1]) || ""].concat(navigator.languages || [navigator.language]);
    var known = Object.keys(site.languages);
    var matches = wanted.map(function (code) {
      return known[known.indexOf(code)] || known[known.indexOf(code.split("-")[0] || "")];
    });
    return matches.filter(Boolean)[0] || "en";
  }

  /** @param {string} tag @param {Record<string, string>} properties */
  function addToHead(tag, properties) {
    /** @type {any} */
    var element = document.createElement(tag);
    Object.keys(properties).forEach(function (name) {
      element[name] = properties[name];
    });
    document.head.appendChild(element);
  }

  /** @param {Event} event */
  function onError(event) {
    if (!(event.target instanceof HTMLLinkElement)) fail("page");
  }

  /** @param {"browser" | "file" | "page"} cause */
  function fail(cause) {
    if (document.readyState === "loading") {
      document.addEventListener("DOMContentLoaded", fail.bind(null, cause));
      return;
    }
    // Once the page has drawn itself, it reports its own failures.
    if (cause === "page" && performance.getEntriesByName("scene").length) return;
    var notice = /** @type {HTMLElement} */ (document.getElementById("failure"));
    var messages = site.failures[language] || {};
    document.body.setAttribute("data-state", "failed");
    notice.lang = language;
    notice.textContent = messages[cause] || messages.page || "";
    notice.removeAttribute("hidden");
    if (cause !== "page") return;
    // The error may have been that of some script which the browser added. Then the page goes on.
    new MutationObserver(function () {
      notice.hidden = document.body.dataset.state !== "failed";
    }).observe(document.body, { attributeFilter: ["data-state"] });
  }
})();
