"""Each patch in `patches.js` still does its job. `test_snapshot.py` has the snapshot's."""

import json

import pytest

from bare_page import bare, path_of, run
from waiting import expect_state

pytestmark = pytest.mark.variant

COUNT_COMPILED_DATACLASSES = """
import dataclasses, sys
seen = []
sys.addaudithook(lambda what, args: what == "compile" and "__create_fn__" in str(args[0]) and seen.append(1))
del sys.modules["citizens_agent.hotz.events"], sys.modules["_colorize"]
import citizens_agent.hotz.events, _colorize
ours = len(seen)
Unforeseen = dataclasses.make_dataclass("Unforeseen", ["never_built"])
answer = [ours, len(seen), repr(Unforeseen(1))]
"""
COUNT_SMALL_MODULES = b"""
globalThis.made = {Module: 0, Instance: 0};
for (const name in made) {
  const construct = (Made, args) => (made[name]++, new Made(...args));
  WebAssembly[name] = new Proxy(WebAssembly[name], {construct});
}
"""
# Runs first in the worker, and notes what each small module that Pyodide makes by itself exports.
AS_DEVICE = """
for (const [name, value] of Object.entries(%s)) Object.defineProperty(navigator, name, {value});
globalThis.exported = [];
WebAssembly.Instance = new Proxy(WebAssembly.Instance, {
  construct(Instance, args) {
    const instance = new Instance(...args);
    exported.push(...Object.keys(instance.exports));
    return instance;
  },
});
"""
MAC = {"platform": "MacIntel", "userAgent": "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) Safari/605.1.15"}
IPHONE = {"platform": "iPhone", "userAgent": "Mozilla/5.0 (iPhone; CPU iPhone OS 18_3_1) Safari/604.1"}


def test_the_start_repeats_no_work(visit, host):
    files, patches = bare(host.files), path_of(host.files, "/patches.js")
    host.files = files | {patches: COUNT_SMALL_MODULES + files[patches]}
    page = visit("licences.txt", site=host.url, wait=False, allow="404")  # of favicon.ico
    requests = []
    page.context.on("request", lambda request: requests.append(request.url.rpartition("/")[2]))
    page.goto(host.url)
    expect_state(page, "ready")

    assert [name for name in requests if name.endswith((".wasm", ".zip"))] == ["pyodide.asm.wasm"]
    (worker,) = page.workers
    assert worker.evaluate("[fetch, WebAssembly.instantiateStreaming].every((f) => /native code/.test(f))")
    imported = run(page, "import sys; answer = [m for m in sys.modules if m.startswith('pyscript')]")
    assert imported == ["pyscript"]
    assert run(page, "import gc; answer = gc.isenabled()") is True
    assert 0 < 3 * worker.evaluate("made.Module") < worker.evaluate("made.Instance")
    assert run(page, COUNT_COMPILED_DATACLASSES) == [0, 1, "Unforeseen(never_built=1)"]
    assert [each for each in page.evaluate("indexedDB.databases()") if host.url in each["name"]] == []


def test_an_interpreter_that_cannot_be_instantiated_fails_at_once(visit, host):
    wasm_that_traps = "0061736d01000000 010401600000 03020100 080100 0a05010300000b"
    host.files = host.files | {path_of(host.files, ".asm.wasm"): bytes.fromhex(wasm_that_traps)}
    page = visit(site=host.url, wait=False, allow=".")
    expect_state(page, "failed")


def test_python_starts_where_the_reader_blocks_storage(
    browser_type, browser_type_launch_args, host, tmp_path
):
    blocked = {"profile": {"default_content_setting_values": {"cookies": 2}}}
    (tmp_path / "Default").mkdir()
    (tmp_path / "Default" / "Preferences").write_text(json.dumps(blocked))
    with browser_type.launch_persistent_context(tmp_path, **browser_type_launch_args) as context:
        page = context.pages[0]
        page.goto(host.url)
        assert page.evaluate("indexedDB.databases().then(() => 'open', () => 'blocked')") == "blocked"
        expect_state(page, "ready")


@pytest.mark.parametrize(
    ("device", "touch_points", "uses_gc"),
    [(MAC, 0, True), (MAC, 5, False), (IPHONE, 5, False)],
    ids=["Mac", "iPad", "iPhone"],
)
def test_ios_is_spared_the_webassembly_gc_that_crashes_it(visit, host, device, touch_points, uses_gc):
    files = bare(host.files)
    patches, guard = path_of(files, "/patches.js"), path_of(files, "/guard.js")
    touch = f"Object.defineProperty(navigator, 'maxTouchPoints', {{value: {touch_points}}});"
    host.files = files | {
        patches: (AS_DEVICE % json.dumps(device)).encode() + files[patches],
        guard: touch.encode() + files[guard],
    }
    page = visit(site=host.url)
    assert ("trampoline_call" in page.workers[0].evaluate("exported")) == uses_gc
    assert run(page, "answer = sorted('bca')") == ["a", "b", "c"]
