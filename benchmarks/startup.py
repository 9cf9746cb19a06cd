"""How fast the page starts and answers, beside a stock PyScript start and beside Pyodide alone.

Prints a Markdown table. Every visit has a newly started Chromium, and the sites take turns. The server
speaks HTTP/1.1, so on the slow line many small files cost more round trips than they do on Pages.
"""

import argparse
import os
import platform
import sys
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from typing import Any

from playwright.sync_api import BrowserType, Page, sync_playwright

sys.path.append(str(Path(__file__).resolve().parents[1] / "scripts"))

from browsers import chromium_options
from citizens_agent.site.build import build_site
from startup_support import baselines
from startup_support.memory import memory
from startup_support.pages import Line, Pages

SLOW = Line(bits_per_second=20e6, latency=0.040)
PROBE = Path(__file__).with_name("startup_support") / "probe.js"
IN_THE_OFFICE = "?agent=hybrid&on=gateway-lies,shortcut"
CLICKS = 200
FEW_CASES = 10

Figures = dict[str, float]


@contextmanager
def visit(chromium: BrowserType, profile: str, url: str) -> Iterator[Page]:
    """The page, once Python answers. A profile on disk keeps its caches as a reader's browser does."""
    options: dict[str, Any] = {"viewport": {"width": 1440, "height": 900}, "locale": "en-US"}
    with chromium.launch_persistent_context(profile, **chromium_options(), **options) as context:
        context.add_init_script(path=PROBE)
        page = context.pages[0]
        page.wait_for_timeout(1500)  # for the browser's own start to be over
        page.goto(url, wait_until="commit")
        # Waiting by selector would poll the page, and take time from what is measured.
        page.evaluate("""() => new Promise(function wait(done, fail) {
            if (window.readyAt) done();
            else if (document.body?.dataset.state === "failed") fail(new Error("the page did not start"));
            else setTimeout(wait, 250, done, fail);
        })""")
        yield page


def start(page: Page, site: Pages) -> Figures:
    """Seconds since the navigation began, and the bytes that the server had sent by then."""
    # The page paints nothing before it paints the scene.
    painted = "performance.getEntriesByName('first-contentful-paint')[0]?.startTime"
    origin, ready, scene = page.evaluate(f"[performance.timeOrigin, readyAt, {painted}]")
    figures = {
        "ready": ready / 1000,
        "bytes": sum(sent.size for sent in site.log if sent.at <= (origin + ready) / 1000),
    }
    if scene:
        early = (sent for sent in site.log if sent.at <= (origin + scene) / 1000)
        figures["scene"] = scene / 1000
        figures["scene bytes"] = sum(s.size for s in early if not s.name.startswith(("runtime-", "python-")))
    return figures


def visits(chromium: BrowserType, site: Pages, line: Line | None) -> Figures:
    """A first visit on `line`, and if that is unthrottled a second one."""
    site.line, site.log = line, []
    with TemporaryDirectory() as profile:
        with visit(chromium, profile, site.url) as page:
            figures = start(page, site)
            if line:
                return {f"slow {name}": value for name, value in figures.items()}
            page.wait_for_timeout(3000)  # a reader stays a while, and the caches are written
        with visit(chromium, profile, site.url) as page:
            return figures | {"second": start(page, site)["ready"]}


def long_use(chromium: BrowserType, site: Pages, cases: int) -> Figures:
    """Clicks and memory, early in a session and after many cases."""
    site.line = None

    def clicks() -> float:
        return float(quantiles(page.evaluate(f"timeClicks({CLICKS})"), n=20)[-1])

    with TemporaryDirectory() as profile, visit(chromium, profile, site.url + IN_THE_OFFICE) as page:
        page.evaluate(f"runCases({FEW_CASES})")
        figures = {"memory": memory(page), "click": clicks()}
        page.evaluate(f"runCases({cases // 2 - FEW_CASES})")
        figures["late click"] = clicks()
        page.evaluate(f"runCases({cases - cases // 2})")
        return figures | {"late memory": memory(page)}


def table(results: dict[str, Figures], cases: int) -> str:
    ours, stock = results["ours"], results["stock"]
    seconds, megabytes = (1, "{:.2f} s"), (1e6, "{:.1f} MB")
    kilobytes, ms = (1e3, "{:.0f} kB"), (1, "{:.0f} ms")
    columns = ["measure", "this site", *list(results)[1:], "against stock"]
    rows = [f"| {' | '.join(columns)} |", "|---" * len(columns) + "|"]

    def row(label: str, key: str, unit: tuple[float, str], against: str = "") -> None:
        shown = (unit[1].format(each[key] / unit[0]) if key in each else "" for each in results.values())
        ratio = f"{ours[key] / stock[against]:.2f} ×" if against else ""
        if against not in ("", key):
            ratio += " its first visit"
        rows.append(f"| {' | '.join((label, *shown, ratio))} |")

    slow = "20 Mbit/s + 40 ms"
    if "ready" in ours:
        row("first visit, until Python answers", "ready", seconds, "ready")
        row(f"the same at {slow}", "slow ready", seconds, "slow ready")
        row("second visit", "second", seconds, "second")
        row("the scene is drawn", "scene", seconds, "ready")
        row(f"the same at {slow}", "slow scene", seconds, "slow ready")
        row("the page's own files, until the story's first choice", "scene bytes", kilobytes)
        row("transferred until Python answers", "bytes", megabytes, "bytes")
    if "click" in ours:
        row("click to repaint, 95th percentile", "click", ms)
        row(f"the same with {cases // 2:,} stored cases", "late click", ms)
        row(f"memory after {FEW_CASES} cases", "memory", megabytes)
        row(f"memory after {cases:,} cases", "late memory", megabytes)
    return "\n".join(rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=5, help="visits behind each median; 0 skips them")
    parser.add_argument("--cases", type=int, default=1000, help="cases in the long session; 0 skips it")
    parser.add_argument("--quick", action="store_true", help="3 rounds of start-up only, without the floor")
    options = parser.parse_args()
    if options.quick:
        options.rounds, options.cases = 3, 0

    built = build_site()
    if built.slow_because:
        sys.exit(str(built.slow_because))
    files = {"ours": built.files, "stock": baselines.stock(built.files)}
    if not options.quick:
        files["floor"] = baselines.floor(built.files)
    sites = {name: Pages(site) for name, site in files.items()}
    samples: dict[str, dict[str, list[float]]] = {name: defaultdict(list) for name in sites}

    def note(name: str, figures: Figures) -> None:
        print(name, {key: round(value, 2) for key, value in figures.items()}, file=sys.stderr)
        for key, value in figures.items():
            samples[name][key].append(value)

    with sync_playwright() as playwright:
        chromium = playwright.chromium
        for line in (None, SLOW) * options.rounds:
            for name, site in sites.items():
                note(name, visits(chromium, site, line))
        for name in ("ours", "stock") if options.cases else ():
            note(name, long_use(chromium, sites[name], options.cases))
        with chromium.launch(**chromium_options()) as browser:
            version = browser.version

    medians = {name: {key: median(values) for key, values in samples[name].items()} for name in sites}
    print(table(medians, options.cases))
    machine = f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores"
    print(f"\nChromium {version} on {machine}. Start-up figures are medians of {options.rounds}.")


if __name__ == "__main__":
    main()
