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
from startup_support import rivals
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
    """Clicks and memory, early in a sitting and after many cases."""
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
    seconds, megabytes, kilobytes, ms = (
        (1, "{:.2f} s"),
        (1e6, "{:.1f} MB"),
        (1e3, "{:.0f} kB"),
        (1, "{:.0f} ms"),
    )
    rows = ["| measure | this site | stock | floor | target | result |", "|---|---|---|---|---|---|"]

    def row(
        label: str, key: str, unit: tuple[float, str], limit: float = 0, of: str = "", base: float = 0
    ) -> None:
        def shown(value: float | None) -> str:
            return "" if value is None else unit[1].format(value / unit[0])

        target = result = ""
        if base:
            target = f"{limit} × {of}"
            result = f"{ours[key] / base:.2f} ×, {'met' if ours[key] <= limit * base else 'missed'}"
        elif limit:
            target, result = shown(limit), "met" if ours[key] <= limit else "missed"
        cells = (label, *(shown(figures.get(key)) for figures in results.values()), target, result)
        rows.append(f"| {' | '.join(cells)} |")

    slow = "20 Mbit/s + 40 ms"
    if "ready" in ours:
        row("first visit, until Python answers", "ready", seconds, 0.4, "stock", stock["ready"])
        row(f"the same at {slow}", "slow ready", seconds, 0.4, "stock", stock["slow ready"])
        row("second visit", "second", seconds, 0.4, "stock", stock["second"])
        row("the scene is drawn", "scene", seconds, 0.1, "stock's first visit", stock["ready"])
        row(f"the same at {slow}", "slow scene", seconds, 0.1, "stock's first visit", stock["slow ready"])
        row("the page's own files, until the scene", "scene bytes", kilobytes, 150e3)
        row("transferred until Python answers", "bytes", megabytes, 6e6)
    if "click" in ours:
        row("click to repaint, 95th percentile", "click", ms, 50)
        row(f"the same with {cases // 2:,} stored cases", "late click", ms, 50)
        row(f"memory after {FEW_CASES} cases", "memory", megabytes)
        row(f"memory after {cases:,} cases", "late memory", megabytes, 1.2, "the row above", ours["memory"])
    return "\n".join(rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=5, help="visits behind each median; 0 skips them")
    parser.add_argument("--cases", type=int, default=1000, help="cases in the long sitting; 0 skips it")
    options = parser.parse_args()

    built = build_site()
    if built.slow_because:
        sys.exit(str(built.slow_because))
    files = {"ours": built.files, "stock": rivals.stock(built.files), "floor": rivals.floor(built.files)}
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
