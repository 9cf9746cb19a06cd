"""The README's commands and code, run as a reader would, and the links between the docs."""

import json
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
README = (ROOT / "README.md").read_text("utf-8")


def command(name):
    [line] = re.findall(rf"(?m)^(?:\$ |uvx --from \S+ )?citizens-agent ({name} .*)", README)
    return ["-m", "citizens_agent", *shlex.split(line, comments=True)]


@pytest.fixture
def python(tmp_path):
    """With an empty home, and nothing from this environment."""

    def run(*args, cwd=tmp_path, given=""):
        environment = {"HOME": str(tmp_path), "USERPROFILE": str(tmp_path), "PYTHONUTF8": "1"}
        return subprocess.run(
            [sys.executable, *args],
            cwd=cwd,
            env=environment,
            input=given,
            capture_output=True,
            encoding="utf-8",
        )

    return run


@pytest.mark.slow
class TestWaysIn:
    def test_checking_a_log(self, python):
        [shown] = re.findall(r"\$ citizens-agent audit .*\n(.*\n)", README)
        assert python(*command("audit"), cwd=ROOT).stdout.startswith(shown)

    def test_installing_the_hook(self, python, tmp_path):
        assert python(*command("hook")).returncode == 0
        assert "Stop" in json.loads((tmp_path / ".codex/hooks.json").read_bytes())["hooks"]

    def test_the_proxy(self, python):
        """`outside/` runs the real server. This one says back what it hears."""
        proxy = command("proxy")
        echo = [sys.executable, "-c", "print(input())"]
        line = '{"jsonrpc": "2.0", "method": "notifications/initialized"}\n'
        done = python(*proxy[: proxy.index("--") + 1], *echo, given=line)
        assert (done.returncode, done.stdout) == (0, line)

    def test_watching_your_own_code(self, python, tmp_path):
        guide = (ROOT / "docs/watch.md").read_text("utf-8")
        for name, text in re.findall(r"[Ss]ave this as `(.+?)`.*?```\w+\n(.*?)```", guide, re.DOTALL):
            (tmp_path / name).write_text(text, "utf-8")
        [code] = re.findall(r"```python\n(.*?)```", README, re.DOTALL)
        assert python("-c", code).stdout.count("registry lacks fee.paid") == 3


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text("utf-8"))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_link_leads_somewhere_and_every_page_is_listed():
    pages = sorted((ROOT / "docs").glob("*.md"))
    broken = []
    for page in (ROOT / "README.md", *pages):
        for path, anchor in re.findall(r"\]\((?!http)([^)#\s]*)#?([^)\s]*)\)", page.read_text("utf-8")):
            target = page.parent / path if path else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append(f"{page.name}: {path}#{anchor}")
    assert not broken, broken
    assert [page.name for page in pages if f"(docs/{page.name})" not in README] == []
