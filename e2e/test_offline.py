"""After one visit the site works with no network, and a new deploy arrives whole."""

import json
import re
import shutil

from playwright.sync_api import expect

from bare_page import path_of
from citizens_agent.site.build import build_site
from citizens_agent.support.assets import WEB
from waiting import expect_state, until

IN_THE_OFFICE = "?agent=hybrid&on=gateway-lies"
NEIGHBOUR = "another site's cache"
KEPT = "navigator.serviceWorker.controller !== null"  # it holds the whole site, and answers for the page


def look_for_updates(page, expression):
    """Again until `expression` is true, since the browser merges a look with one that is under way."""
    until(page, f"dispatchEvent(new Event('online')) && {expression}")


def build_of(page):
    return json.loads(page.locator("#site").text_content())["build"]


def statuses(page, paths):
    """Past the browser's own cache, so that only the service worker or the server can answer."""
    ask = "(paths) => Promise.all(paths.map(async (path) => (await fetch(path, {cache: 'no-store'})).status))"
    return set(page.evaluate(ask, paths))


def finish(page):
    page.get_by_test_id("finish").click()
    expect(page.get_by_test_id("flag").first).to_be_visible()
    expect(page.locator("body[data-busy]")).to_have_count(0)


def test_after_one_visit_all_of_it_works_offline_though_the_first_try_broke_off(visit, host):
    late = [name for name in host.files if "/" in name and not re.search(r"/chat[\w-]*\.pack$", name)]
    host.cut = "stdlib.pack"
    broken = "ERR_CONTENT_LENGTH_MISMATCH|ERR_INTERNET_DISCONNECTED"  # the second is a look for updates
    page = visit(site=host.url, service_workers="allow", allow=broken)
    until(page, "caches.keys().then((names) => names.some((name) => name.startsWith('citizens-agent ')))")
    until(page, "navigator.serviceWorker.getRegistration().then((found) => !found?.installing)")
    assert page.evaluate("navigator.serviceWorker.controller") is None
    host.cut = ()
    look_for_updates(page, KEPT)
    assert [path for path in host.asked if re.search(r"/chat[\w-]*\.pack$", path)] == []
    late.append(path_of(host.files, "/chat.pack"))  # it is stored once it is used
    assert statuses(page, late[-1:]) == {200}
    until(page, f"caches.match('{late[-1]}').then(Boolean)")

    host.cut = ""  # the line is down: every file breaks off
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    page.context.set_offline(True)
    offline = visit(f"{IN_THE_OFFICE}&lang=es", site=host.url, context=page.context)
    finish(offline)
    assert statuses(offline, late) == {200}


def test_an_upgrade_keeps_the_run_and_the_old_tab_and_the_neighbours(visit, host, tmp_path):
    web = shutil.copytree(WEB, tmp_path / "web")
    (web / "css" / "zz.css").write_text("body { --deploy: second }")
    first_files, second_files = host.files, build_site(web).files

    page = visit(IN_THE_OFFICE, site=host.url, service_workers="allow", allow="404")  # of favicon.ico
    page.evaluate("(name) => caches.open(name).then(() => {})", NEIGHBOUR)
    until(page, KEPT)
    finish(page)
    first = build_of(page)
    old_tab = page.context.new_page()
    old_tab.goto(f"{host.url}licences.txt")

    host.files, host.asked = second_files, []
    look_for_updates(page, "document.querySelector('[data-kind=update]') !== null")
    with page.expect_navigation():
        page.locator("[data-kind=update]").get_by_test_id("notice-action").click()
    expect_state(page, "ready")
    assert build_of(page) != first
    assert page.evaluate("getComputedStyle(document.body).getPropertyValue('--deploy')") == "second"
    expect(page.get_by_test_id("flag").first).to_be_visible()
    assert [name for name in host.asked if name.startswith(("runtime-", "python-"))] == []

    old_file = path_of(first_files, "/guard.js")
    assert old_file not in second_files
    assert statuses(old_tab, [old_file]) == {200}

    old_tab.close()
    listed = "caches.keys().then((names) => names.filter((name) => !name.includes('snapshot')))"
    look_for_updates(page, f"{listed}.then((names) => names.length <= 2)")
    names = page.evaluate(listed)
    assert sorted(names) == [NEIGHBOUR, f"citizens-agent {host.url} {build_of(page)}"]


def test_it_can_be_installed(browser_type, browser_type_launch_args, site_url, tmp_path):
    # A private window, which is what a plain test context is, may not install anything.
    with browser_type.launch_persistent_context(tmp_path, **browser_type_launch_args) as context:
        page = context.pages[0]
        page.goto(site_url)
        session = context.new_cdp_session(page)
        assert session.send("Page.getAppManifest")["manifest"]["scope"] == site_url
        assert session.send("Page.getInstallabilityErrors")["installabilityErrors"] == []
