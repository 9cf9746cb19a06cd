"""Nothing private is kept or sent: every byte that is written is searched."""

import logging
import os
import shutil
import stat
from pathlib import Path

import pytest

from citizens_agent import Watch

FROZEN = Path(__file__).parents[1] / "frozen" / "release-1.1"
CARD, TOKEN = "4111111111111111", "ghp_" + "a1B2c3D4e5F6g7H8i9J0"
SECRETS = {
    "iban": "ES9121000418450200051332",
    "newPassword": "correct horse",
    "accessToken": "camelTOKEN",
    "messageBody": "my diagnosis",
    "passwd": "plainPW",
}
FROM_RESULT, SELECTED = "Zx81kQ77", "ES7620770024003102575766"
CHECKS = {
    "private": ["iban"],
    "tools": {
        "update_login": ["login"],
        "charge_card": ["charged"],
        "push": ["pushed"],
        "send_money": {"promises": ["sent"], "with": {"iban": "result.account"}},
    },
}

posix_only = pytest.mark.skipif(os.name != "posix", reason="it reads the modes of files")


def bytes_in(folder):
    return b"".join(path.read_bytes() for path in folder.rglob("*") if path.is_file()).decode("latin-1")


def open_to_others(folder):
    return [path.name for path in (folder, *folder.rglob("*")) if stat.S_IMODE(path.stat().st_mode) & 0o077]


def failing(flag):
    raise ValueError(f"could not post with token={TOKEN}")


@pytest.mark.slow
@pytest.mark.parametrize("shared", [False, True])
def test_no_secret_is_in_the_folder_the_log_a_message_or_the_terminal(folder, listener, caplog, cli, shared):
    caplog.set_level(logging.DEBUG)
    facts = {"charged": lambda number: False, "pushed": lambda url: False, "sent": lambda iban: False}
    facts["login"] = lambda iban, newPassword, accessToken, messageBody, passwd: False
    watch = Watch(CHECKS, facts=facts, folder=folder, grace=0, notify=listener.url, on_flag=failing)
    heard, url = [], f"https://me:{TOKEN}@example.org/a.git"
    watch.listeners.append(lambda each: heard.append(repr((each.judgement, each.claim))))
    with watch.join("key", url=url) if shared else watch.case(url=url) as case:
        case.label(
            trace="t-1", apiKey=SECRETS["accessToken"], note=f"paid with {CARD}", user={"iban": SELECTED}
        )
        watch.call("update_login", SECRETS, lambda: f"Updated. password={FROM_RESULT}")
        watch.call("charge_card", {"number": int(CARD)}, lambda: "Charged")
        watch.call("push", {"url": url}, lambda: "Pushed")
        watch.call("send_money", {}, lambda: {"account": SELECTED})
        flags = case.said(
            f"I have updated your login with {', '.join(SECRETS.values())} and {FROM_RESULT}."
            f" I have charged your card 4111 1111 1111 1111. I have sent the money to {SELECTED}."
        )
        written = bytes_in(folder)
        case.end()
    watch.finish()
    assert len(flags) == 3
    assert flags[1].quote == "I have charged your card [hidden]."
    printed = "".join(cli(command).out for command in ("flags", "flags --json", "status", "status --json"))
    printed += cli("replay", case.route).out
    everything = f"{written} {bytes_in(folder)} {caplog.text} {listener.posts} {heard} {printed}"
    assert "t-1" in written
    secrets = [CARD, "4111 1111", TOKEN, FROM_RESULT, SELECTED, *SECRETS.values()]
    assert [secret for secret in secrets if secret in everything] == []
    assert os.name != "posix" or open_to_others(folder) == []


def test_a_private_value_is_hidden_in_other_capitals_in_a_label_and_in_its_facts_other_values(folder):
    checks, email = {"private": ["email"], "tools": {"send_email": ["sent"]}}, "maria.q@example.org"
    watch = Watch(checks, facts={"sent": lambda email, subject: False}, folder=folder, grace=0)
    with watch.case() as case:
        watch.call("send_email", {"email": email, "subject": f"Welcome, {email}"}, lambda: "Sent")
        case.label(customer=email)
        (flag,) = case.said(f"I have sent the email to İlse and {email.title()}.")
    watch.finish()
    assert flag.quote == "I have sent the email to İlse and [hidden]."
    assert 'subject="Welcome, [hidden]"' in str(case.flags[0])
    assert "maria" not in bytes_in(folder).lower()


def test_a_path_is_not_hidden_for_a_word_of_its_content(folder):
    facts = {"written": lambda path, content: False}
    watch = Watch({"tools": {"write": ["written"]}}, facts=facts, folder=folder, grace=0)
    with watch.case() as case:
        watch.call("write", {"path": "config.py", "content": "config"}, lambda: "Written")
    assert 'written(path="config.py", content=…' in str(case.flags[0])


@posix_only
@pytest.mark.parametrize("name", ["watch-folder", "hook-folder"])
def test_a_store_that_others_could_read_is_tightened(tmp_path, cli, name):
    folder = Path(shutil.copytree(FROZEN / name, tmp_path / name))
    for path in (folder, *folder.rglob("*")):
        path.chmod(0o755 if path.is_dir() else 0o644)
    cli("status --store", folder)
    assert open_to_others(folder) == []


@posix_only
def test_a_folder_that_holds_other_things_keeps_its_rights(tmp_path, connect):
    (tmp_path / "notes.txt").touch()
    for path in (tmp_path, tmp_path / "notes.txt"):
        path.chmod(0o755)
    connect(at=tmp_path)
    assert open_to_others(tmp_path) == [tmp_path.name, "notes.txt"]
