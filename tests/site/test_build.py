import gzip
import json
import re
import shutil
import sys

import pytest

from citizens_agent.cli import main
from citizens_agent.site.archives import untar
from citizens_agent.site.build import build_site
from citizens_agent.site.output import write_site
from citizens_agent.site.page import static_imports
from citizens_agent.support.assets import ROUTES, WEB
from citizens_agent.support.problem import Problem

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def files():
    return build_site().files


@pytest.fixture
def web(tmp_path):
    return shutil.copytree(WEB, tmp_path / "web")


@pytest.fixture
def nothing_precompiled(monkeypatch):
    monkeypatch.setattr("citizens_agent.site.precompile.digest", lambda _: "never-built")


def settings(files):
    return json.loads(re.search(r'id="site">(.*?)</script>', files["index.html"].decode())[1])


def folders(files):
    return {name.partition("/")[0] for name in files if "/" in name}


def test_the_page_names_only_files_of_the_site_by_relative_paths(files):
    head = files["index.html"].decode().partition("</head>")[0]
    named = re.findall(r'(?:href|src)="([^"]+)"', head)
    assert len(named) > 5
    assert set(named) - {"data:,"} <= files.keys()
    assert "'unsafe-eval'" not in head
    assert "'unsafe-inline'" not in head


def test_the_site_has_the_routes_and_the_notices_and_no_terminal_words(files):
    site = settings(files)
    assert site["routes"] == sorted(path.name for path in ROUTES.glob("*.json"))
    assert {f"{site['app']}routes/{name}" for name in site["routes"]} <= files.keys()
    assert "help.main" not in json.loads(files[f"{site['app']}i18n/es.json"])
    for licence in (b"Mozilla Public License", b"Apache License", b"PYTHON SOFTWARE FOUNDATION", b"Pydantic"):
        assert licence in files["licences.txt"]
    assert files["licences.txt"].count(b"/preact-") == 1
    assert ".nojekyll" in files


def test_the_packs_hold_bytecode_and_no_file_twice(files):
    packs = {name: untar(files[path]) for name, path in settings(files)["packs"].items()}
    names = [name for part, pack in packs.items() if not part.startswith("chat") for name in pack]
    assert len(names) == len(set(names))
    assert [name for name in names if re.search("/chat[/.]|openpyxl|pypdf|icalendar", name)] == []
    names += [name for part, pack in packs.items() if part.startswith("chat") for name in pack]
    assert [name for name in names if name.endswith(".py")] == []
    assert [name for name in packs["first"] if re.search("pydantic|micropip|sqlite3|difflib", name)] == []
    assert [name for name in names if re.search("citizens_agent/(cli|site|watch)/", name)] == []


def test_the_page_starts_from_a_few_files_and_the_other_pages_come_later(files):
    app = settings(files)["app"]
    first = static_imports(files, f"{app}js/main.js")
    assert len(first) < 10
    lab = [name for name, data in files.items() if name.endswith(".js") and b'"lab-changes"' in data]
    assert len(lab) == 1
    assert lab[0] not in first


def test_a_parts_words_come_later_but_not_the_reasons_that_any_route_may_give(files):
    app = settings(files)["app"]
    first, later = (json.loads(files[f"{app}{folder}/es.json"]) for folder in ("i18n", "parts/audit-page"))
    logs = json.loads((WEB / "i18n" / "audit" / "es.json").read_bytes())
    assert {key for key in logs if key.startswith("error.")} <= later.keys() - first.keys()
    assert {key for key in logs if key.startswith("reason.")} <= first.keys()


def test_the_scene_is_drawn_on_under_150_kb(files):
    app = settings(files)["app"]
    named = re.findall(rf'(?:href|src)="({app}[^"]+)"', files["index.html"].decode())
    first = {"index.html", f"{app}i18n/es.json", *named}
    assert sum(len(gzip.compress(files[name])) for name in first) < 150_000


def test_an_import_of_a_missing_module_is_named(web):
    with (web / "js" / "main.js").open("a") as module:
        module.write('import "./gone.js";\n')
    with pytest.raises(Problem, match=r"js/main\.js: it imports “\./gone\.js”"):
        build_site(web)


def test_an_edit_renames_only_what_it_changes(files, web):
    assert build_site(web).files == files
    (web / "css" / "zz.css").write_text("a {}")
    edited = build_site(web).files
    assert folders(edited) - folders(files) == {settings(edited)["app"].rstrip("/")}
    assert settings(edited)["build"] != settings(files)["build"]
    assert edited["sw.js"] != files["sw.js"]


def test_a_language_is_one_file_and_its_words_stay_text(web):
    words = json.loads((web / "i18n" / "en.json").read_bytes()) | {"language.name": "</script>Xx"}
    (web / "i18n" / "xx.json").write_text(json.dumps(words), encoding="utf-16")
    files = build_site(web, "https://example.org/agent").files
    assert settings(files)["languages"] == {"en": "English", "es": "Español", "xx": "</script>Xx"}
    assert b'"og:url" content="https://example.org/agent/"' in files["index.html"]


@pytest.mark.parametrize(("text", "cause"), [('{"a": ', "cut short"), ("[]", "“language.name” is missing")])
def test_a_broken_language_file_is_named(web, text, cause):
    (web / "i18n" / "xx.json").write_text(text)
    with pytest.raises(Problem, match=rf"xx\.json: .*{cause}"):
        build_site(web)


def test_only_static_imports_are_preloaded():
    main = """/** @import {T} from "./types.js" */
import {
  a,
} from "./panels/a.js";
import "./b.js";
export const lab = () => import("./lab.js");
"""
    files = {"js/main.js": main.encode(), "js/panels/a.js": b'export * from "../c.js";', "js/b.js": b""}
    files["js/c.js"] = b'import * as main from "./main.js";'
    assert static_imports(files, "js/main.js") == ["js/main.js", "js/panels/a.js", "js/b.js", "js/c.js"]


def test_a_build_replaces_an_earlier_one_and_spares_the_rest(tmp_path):
    (tmp_path / "CNAME").write_text("example.org")
    write_site({"index.html": b"1", "app-000000000001/a.js": b"1"}, tmp_path)
    (tmp_path / "notes.txt").write_text("mine")
    write_site({"index.html": b"2", "app-000000000002/a.js": b"2"}, tmp_path)
    assert {path.name for path in tmp_path.iterdir()} == {
        "CNAME",
        "notes.txt",
        "index.html",
        "app-000000000002",
    }
    assert (tmp_path / "index.html").read_bytes() == b"2"


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["."], ".: this folder holds other files"),
        (["index.html"], "index.html: this is not a folder"),
        (["out", "--address", "example.org"], "--address: “example.org” is not a site’s address"),
    ],
)
def test_bad_arguments_touch_nothing(args, message, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "index.html").write_text("mine")
    assert main(["build", *args]) == 2
    assert capsys.readouterr().err.startswith(message)
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("index.html", "mine")]


@pytest.mark.usefixtures("nothing_precompiled")
@pytest.mark.parametrize(("node", "cause"), [("", "needs Node.js"), (sys.executable, "could not precompile")])
def test_without_a_working_node_the_build_says_it_is_slower(node, cause, tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("CITIZENS_AGENT_NODE", node)
    assert main(["build", str(tmp_path / "fast"), "--require-precompiled"]) == 2
    assert not (tmp_path / "fast").exists()
    assert main(["build", str(tmp_path / "slow")]) == 0
    said = capsys.readouterr().err
    assert "start slower" in said
    assert cause in said
    assert b'"precompiled":false' in (tmp_path / "slow" / "index.html").read_bytes()
