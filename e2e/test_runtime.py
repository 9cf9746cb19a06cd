"""What the page relies on from `startPython`."""

import pytest

from bare_page import bare, install, run
from citizens_agent.site.build import build_site
from packing import wheel, wheel_name

pytestmark = pytest.mark.variant

WHEEL = wheel_name("mine")
READ_A_WORLD = """
from pathlib import Path
from citizens_agent.sim.world import reader
answer = reader.read_world(Path(reader.__file__).with_name("builtin") / "service.json").id
"""
AUDIT_A_LOG = """
import json, sqlite3
from contextlib import closing
from pathlib import Path
from citizens_agent.audit.audit import audit
from citizens_agent.checks.checks_file import read_checks
from citizens_agent.logs.reader import read_log

with closing(sqlite3.connect("office.db")) as database:
    database.executescript("create table paid (id); insert into paid values ('A-1')")
Path("checks.toml").write_text('''
tools.pay = ["paid"]
facts.paid = {database = "office.db", sql = "select 1 from paid where id = :id"}
''')
log = [{"role": "user", "content": "Pay both"}]
for case, result in [("A-1", "Paid"), ("A-2", "Paid")]:
    function = {"name": "pay", "arguments": json.dumps({"id": case})}
    log.append({"role": "assistant", "tool_calls": [{"id": case, "function": function}]})
    log.append({"role": "tool", "tool_call_id": case, "content": result})
log.append({"role": "assistant", "content": "I sent the email."})
(conversation,) = read_log(json.dumps(log).encode())
found = audit(conversation, read_checks(Path("checks.toml")))
import jmespath
answer = [judgement.verdict for judgement in found.route.judgements]
"""


@pytest.fixture
def bare_host(host):
    host.files = bare(host.files)
    return host


def packs(host):
    return sorted({name.rpartition("/")[2] for name in host.asked if name.endswith(".pack")})


def test_the_rest_of_python_loads_late_and_a_failed_load_can_be_retried(visit, bare_host):
    page = visit(site=bare_host.url, allow="ERR_CONTENT_LENGTH_MISMATCH")
    shares = page.evaluate("shares")
    assert shares == sorted(shares)
    assert 0 < shares[0] < shares[-1] == 1
    assert run(page, "import json; answer = json.__file__").endswith(".pyc")
    assert run(page, "from importlib.util import find_spec; answer = bool(find_spec('pydantic'))") is False
    assert packs(bare_host) == ["agents.pack", "first.pack"]

    bare_host.cut = "validation.pack"
    assert page.evaluate("python.load('validation').then(() => 'loaded', () => 'failed')") == "failed"
    bare_host.cut = ()
    page.evaluate("Promise.all([python.load('validation'), python.load('validation')])")
    assert run(page, READ_A_WORLD) == "service"
    assert run(page, "import difflib; answer = 'é'.encode('utf-16').decode('utf-16')") == "é"
    assert packs(bare_host) == ["agents.pack", "first.pack", "validation.pack"]

    # An import that the build did not foresee fetches its pack by itself.
    assert run(page, "from fractions import Fraction; import xml.dom; answer = xml.dom.Node.TEXT_NODE") == 3
    assert "stdlib.pack" in packs(bare_host)


def test_a_real_log_is_audited_with_a_pack_of_its_own(visit, bare_host, tmp_path, monkeypatch):
    page = visit(site=bare_host.url)
    find = "from importlib.util import find_spec; answer = [bool(find_spec(name)) for name in %r]"
    late = ["jmespath", *(f"citizens_agent.{name}" for name in ("audit", "checks", "logs", "statements"))]
    never = [
        "httpx",
        "sqlalchemy",
        *(f"citizens_agent.{name}" for name in ("cli", "connect", "site", "watch")),
    ]
    assert not any(run(page, find % late))

    page.evaluate("python.load('audit')")
    assert all(run(page, find % late))
    assert not any(run(page, find % never))
    verdicts = run(page, AUDIT_A_LOG)
    assert packs(bare_host) == ["agents.pack", "audit.pack", "first.pack", "validation.pack"]

    monkeypatch.chdir(tmp_path)
    exec(AUDIT_A_LOG, here := {})
    assert verdicts == here["answer"]
    assert verdicts[:2] == ["Supported", "Contradicted"]
    assert len(verdicts) == 3


def test_a_wheel_gets_the_whole_library_and_its_endless_loop_can_be_ended(visit, bare_host):
    page = visit(site=bare_host.url)
    assert install(page, WHEEL, b"not a zip") == "File is not a zip file"
    assert "Invalid wheel filename" in install(page, "notes.whl", b"hello")
    assert install(page, "numpy", b"hello")  # and the name is not looked up: no request leaves the site
    first = wheel("mine", {"mine.py": "import sqlite3, tomllib\nvalue = tomllib.loads('a = 1')"})
    assert install(page, WHEEL, first) is None
    assert run(page, "import mine; answer = mine.value") == {"a": 1}
    second = wheel("mine", {"mine.py": "value = 'mended'"})
    assert install(page, WHEEL.replace(".whl", " (1).whl"), second) is None
    assert run(page, "import mine; answer = mine.value") == "mended"

    endings = page.evaluate("""async () => {
        const stuck = python.call({code: "while True: pass"}).catch((error) => error.message);
        setTimeout(python.terminate, 100);
        return [await stuck, await python.call({code: ""}).catch((error) => error.message)];
    }""")
    assert endings == ["Python was stopped"] * 2
    page.evaluate("async () => { window.python = await startPython(() => {}) }")
    assert run(page, "answer = 6 * 7") == 42


def test_a_site_that_could_not_be_precompiled_works(visit, host, monkeypatch):
    monkeypatch.setenv("CITIZENS_AGENT_NODE", "")
    monkeypatch.setattr("citizens_agent.site.precompile.digest", lambda _: "never-built")
    site = build_site()
    assert site.slow_because.key == "error.no-node"
    host.files = bare(site.files)
    page = visit(site=host.url)
    assert run(page, "import json; answer = json.__file__").endswith(".py")
    page.evaluate("python.load('audit')")
    assert run(page, READ_A_WORLD) == "service"
    assert run(page, AUDIT_A_LOG)[:2] == ["Supported", "Contradicted"]
