"""Files as people have them: encoded, packed, damaged, still growing, or holding many conversations."""

import gzip
import io
import json
import sys

import pytest

from citizens_agent import Problem
from citizens_agent.logs import records, room, unpack
from citizens_agent.logs.builder import Options
from citizens_agent.logs.paths import read_path
from citizens_agent.logs.reader import read_log, read_tail
from citizens_agent.logs.room import CUT
from log_samples import SAMPLES, USER, chat_call, chat_result, lines

if sys.version_info >= (3, 14):
    import zipfile

    from compression import zstd
else:
    from backports import zstd
    from backports.zstd import zipfile

CHAT = SAMPLES["openai-chat"]
MESSAGES = [{"role": "user", "content": "Págalo\u2028ya"}, *CHAT["messages"]]


def zipped(members, compression=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(data := io.BytesIO(), "w", compression) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return data.getvalue()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "text",
    [
        lines(MESSAGES),
        lines(MESSAGES).replace("\r\n\r\n", "", 2),
        json.dumps(MESSAGES, indent=2),
        "\n".join(json.dumps(message, indent=2) for message in MESSAGES),
        "[\n" + ",\n".join(map(json.dumps, MESSAGES)) + "\n]",
    ],
    ids=["lines", "glued", "indented", "one after another", "an item a line"],
)
def test_however_it_was_saved_it_reads_the_same(read, text, encoding):
    for pack in (bytes, gzip.compress, zstd.compress):
        assert read(pack(text.encode(encoding))) == read(MESSAGES)


@pytest.mark.parametrize("bad", [b'{"role": "to', b'{"a": "\xe9"}', b"[" * 100_000, b"Saved."])
@pytest.mark.parametrize("at", [0, 2, 7])
def test_a_damaged_line_is_named_and_the_rest_is_read(read, bad, at):
    good = [json.dumps(message).encode() for message in MESSAGES]
    conversation = read(b"\n".join([*good[:at], bad, *good[at:], b""]))
    assert (conversation.steps, conversation.damaged) == (read(MESSAGES).steps, [f"#{at + 1}"])


def test_a_gzip_file_that_was_cut_short_is_read_up_to_there(read):
    conversation = read(gzip.compress(lines(map(chat_call, range(3000))).encode())[:-200])
    assert 2000 < len(conversation.calls) < 3000
    assert len(conversation.damaged_after) == 1


@pytest.mark.parametrize(
    "data",
    [
        lines([CHAT, CHAT]).encode(),
        json.dumps([CHAT, CHAT]).encode(),
        json.dumps({"tasks": [{"name": "pay", "arguments": {}}], "simulations": [CHAT, CHAT]}).encode(),
        zipped(
            {"a.json": json.dumps(CHAT), "b.jsonl.gz": gzip.compress(lines(MESSAGES).encode()), "c.txt": ""}
        ),
        zipped(
            {f"samples/{n}_epoch_1.json": json.dumps(SAMPLES["inspect"]["samples"][0]) for n in (1, 2)}
            | {"header.json": json.dumps({"plan": {"type": "tool"}})},
            zipfile.ZIP_ZSTANDARD,
        ),
    ],
    ids=["lines", "list", "tau2", "zip", "inspect"],
)
def test_many_conversations_in_one_file(data):
    assert [(len(each.calls), each.incomplete) for each in read_log(data)] == [(2, False)] * 2


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"hello\nworld\n", "not-a-log"),
        (b"\x89PNG\r\n\xff", "not-a-log"),
        (b"\xef\xbb\xbf\n {hello}", "no-quotes"),
        (b"[]", "not-a-transcript"),
        (b'{"name": "my-package", "version": "1"}', "not-a-transcript"),
        (json.dumps(CHAT, indent=2)[:-9].encode(), "cut-short"),
        (b"[" * 100_000, "too-deep"),
        (b"\x1f\x8bnot gzip", "log-unpack"),
        (zipped({"a.json": "{}"})[:-9], "log-unpack"),
    ],
    ids=range(10),
)
def test_a_bad_file_is_named_with_the_cause(tmp_path, data, cause):
    (tmp_path / "log").write_bytes(data)
    with pytest.raises(Problem) as caught:
        list(read_path(tmp_path / "log"))
    assert caught.value.key == f"error.{cause}"
    assert str(caught.value).startswith(f"{tmp_path / 'log'}: ")


BIG = b'{"role": "user", "content": "%s"}\n' % (b"x" * 1000) * 1200


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (gzip.compress(BIG * 2), "too-large"),
        (zipped({"a.json": BIG, "b.json": BIG}), "too-large"),
        (zipped({"a.json.gz": gzip.compress(BIG), "b.json.gz": gzip.compress(BIG)}), "too-large"),
        (gzip.compress(b"{}\n" * 3000), "log-many-lines"),
    ],
    ids=range(4),
)
def test_what_unpacks_past_a_limit_is_refused(monkeypatch, data, cause):
    monkeypatch.setattr(unpack, "MAX_BYTES", 2_000_000)
    monkeypatch.setattr(records, "MAX_LINES", 2000)
    with pytest.raises(Problem) as caught:
        list(read_log(data))
    assert caught.value.key == f"error.{cause}"


def test_a_long_text_keeps_its_ends_once_the_room_is_used_up(read, monkeypatch):
    monkeypatch.setattr(room, "ROOM", 1000)
    text = "start" + "x" * 50_000 + "3 failed"
    log = [chat_call(1, arguments=json.dumps({"content": text, "command": text})), chat_result(1, text)]
    (call,) = read(log).calls
    for kept in (call.result, call.arguments["content"]):
        assert (kept[:5], kept[-8:], CUT in kept, len(kept) < 10_000) == ("start", "3 failed", True, True)
    assert (call.arguments["command"], call.middle, read(log).unseen) == (text, "", True)
    (call,) = read(log, options=Options(keeps_whole=lambda tool: tool == "pay")).calls
    assert call.result == call.arguments["content"] == text


def test_the_tail_of_a_growing_log_leaves_out_the_lines_that_its_edges_cut():
    data = lines([USER, *MESSAGES]).encode()
    for start in (1, 9):
        tail = read_tail(data[start:] + b'{"role": "assi')
        assert (len(tail.steps), tail.damaged, tail.missing_start) == (5, [], True)
    assert not read_tail(data.rstrip(), from_start=True).incomplete
    assert read_tail(b"no end of line").steps == []


def test_a_damaged_line_between_whole_conversations_takes_nothing_from_them():
    first, second = read_log(f"{json.dumps(CHAT)}\n{{oops\n{json.dumps(CHAT)}".encode())
    assert (first.damaged_after, first.incomplete, second.incomplete) == (["#2"], False, False)


def test_deep_nesting_never_reaches_the_browser_s_parser(read, monkeypatch):
    monkeypatch.setattr("citizens_agent.actions.results._IN_BROWSER", True)
    assert read(lines(MESSAGES[:2]) + "[" * 500 + "]" * 500 + "\n").damaged == ["#5"]
