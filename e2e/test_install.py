"""A wheel and a git URL, installed far from the checkout, both serve the page."""

import json
import os
import re
import shutil
import subprocess
import sys
import venv
from contextlib import contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.variant

ROOT = Path(__file__).resolve().parents[1]
PIP = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]


def as_wheel(source):
    subprocess.run([*PIP, "wheel", "--no-deps", "--wheel-dir", source.parent, source], check=True)
    return next(source.parent.glob("*.whl"))


def as_git_url(source):
    git = ["git", "-C", source, "-c", "user.name=test", "-c", "user.email=test@example.org"]
    for step in (["init", "-q"], ["add", "."], ["commit", "-q", "--no-gpg-sign", "--no-verify", "-m", "All"]):
        subprocess.run([*git, *step], check=True)
    return f"git+{source.as_uri()}"


@contextmanager
def served_from(home):
    program = home / ("Scripts" if os.name == "nt" else "bin") / "citizens-agent"
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    command = [program, "serve", "--port", "0", "--no-open"]
    with subprocess.Popen(command, cwd=home, env=environment, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield next(found[0] for line in server.stdout if (found := re.search(r"http://\S+", line)))
        finally:
            server.terminate()


def test_an_installed_copy_serves_the_page(visit, tmp_path):
    home = tmp_path / "environment"
    venv.create(home)
    pip = [*PIP, "--python", home]
    pinned = ["--constraint", ROOT / "requirements-dev.txt"]

    def install(package):
        source = tmp_path / package.__name__ / "source"
        for folder in ("agents", "web", "routes", "samples"):
            shutil.copytree(ROOT / folder, source / folder, ignore=shutil.ignore_patterns("__pycache__"))
        for file in ("pyproject.toml", "README.md", ".gitignore"):
            shutil.copy(ROOT / file, source)
        subprocess.run([*pip, "install", "--no-compile", *pinned, package(source)], check=True)
        source.rename(source.with_name("gone"))

    install(as_wheel)
    with served_from(home) as address:
        page = visit("?agent=hybrid&on=gateway-lies", site=address)
        page.get_by_test_id("finish").click()
        expect(page.get_by_test_id("flag").first).to_be_visible()
        build = json.loads(page.locator("#site").text_content())["build"]  # the hash of the whole site
        page.goto("about:blank")
    subprocess.run([*pip, "uninstall", "--yes", "citizens-agent"], check=True)  # its dependencies stay
    install(as_git_url)
    with served_from(home) as address:
        assert build in page.request.get(address).text()
