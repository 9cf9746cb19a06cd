import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import httpx
import pytest

from citizens_agent.connect.proxy.messages import EventStream, request
from citizens_agent.connect.proxy.upstream import Upstream
from mcp_client import message, save, until, verdicts
from mcp_server import CHECKS, Notes, spelled


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        self.server.received.append((self.headers, body))
        if self.headers["Mcp-Session-Id"] in self.server.ended:
            self.send_error(404)
            return
        sent = json.loads(body)
        out = b"".join(b"data:" + spelled(each) + b"\r\n" for each in self.server.notes.replies(sent))
        self.server.sent[sent["id"]] = out
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream")
        self.end_headers()
        self.wfile.write(out)
        if b"held" in body:
            self.rfile.read(1)
            self.server.cut_off.set()

    def do_DELETE(self):
        self.server.ended.append(self.headers["Mcp-Session-Id"])
        self.send_response(204)
        self.end_headers()

    def log_message(self, *args):
        pass


@pytest.fixture
def server():
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.notes, server.received, server.sent, server.cut_off = Notes(), [], {}, threading.Event()
        server.ended = []
        server.url = f"http://127.0.0.1:{server.server_port}/notes"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def client():
    with httpx.Client(trust_env=False, verify=False, timeout=20) as client:
        yield client


def listening(start, server, **settings):
    proxy = start("--url", server.url, "--port", "0", **settings)
    return proxy, proxy.process.stderr.readline().decode().split()[-1]


@pytest.mark.slow
def test_a_session_passes_unchanged_and_only_from_this_machine(start, server, client, tmp_path):
    _, url = listening(start, server)
    assert url.startswith("http://127.0.0.1:")
    for foreign in ({"Origin": "http://localhost.example"}, {"Origin": "null"}, {"Host": "example.org"}):
        assert client.post(url, json=save(1, "a"), headers=foreign).status_code == 403
    assert not server.received
    headers = {"Mcp-Session-Id": "s", "Authorization": "Bearer t", "Mcp-Param-Name": "x"}
    for name in ("kept", "lost"):
        body = spelled(save(name, name))
        assert client.post(url, content=iter([body]), headers=headers).content == server.sent[name]
        (got, forwarded), (read_back, _) = server.received[-2:]
        assert (forwarded, {key: got[key] for key in headers}) == (body, headers)
        assert [read_back[key] for key in headers] == ["s", "Bearer t", None]
    client.delete(url, headers=headers)
    until(lambda: verdicts(tmp_path) == [["Supported", "Contradicted"]])
    for session in "aba":
        client.post(url, json=save(1, "kept"), headers={"Mcp-Session-Id": session})
        assert [got["Mcp-Session-Id"] for got, _ in server.received[-3:]] == [session] * 3


@pytest.mark.slow
def test_a_stream_is_not_buffered_and_a_disconnect_cancels(start, server, client, tmp_path):
    proxy, url = listening(start, server)
    with client.stream("POST", url, json=save(1, "lost", "held")) as held:
        lines = held.iter_lines()
        assert "roots/list" in next(lines)
        client.post(url, json=save(1, "kept"))  # another client, with the same id
    assert server.cut_off.wait(20)
    server.shutdown()
    server.server_close()
    assert client.post(url, json=message(2, "ping")).status_code == 502
    proxy.process.terminate()
    assert "gave no answer" in proxy.close()[1]
    assert verdicts(tmp_path) == [["Supported", "Unchecked"]]


@pytest.mark.slow
def test_a_claim_in_its_grace_is_judged_before_its_session_ends(start, server, client, tmp_path, cli):
    _, url = listening(start, server, checks=CHECKS.replace("grace = 0", "grace = 0.3"))
    client.post(url, json=save(1, "lost"), headers={"Mcp-Session-Id": "s"})
    client.delete(url, headers={"Mcp-Session-Id": "s"})
    assert verdicts(tmp_path) == [["Contradicted"]]
    assert cli("status --store", tmp_path / "store").status == 0


def test_a_read_back_mirrors_the_arguments_that_the_server_wants_as_headers(server):
    properties = {"name": {"x-mcp-header": "Name"}, "in": {"properties": {"old": {"x-mcp-header": "Old"}}}}
    params = {"name": "get_note", "arguments": {"name": "año", "in": {"old": True}, "how": "x"}}
    Upstream(server.url).exchange(request("1", "tools/call", params, "2026-07-28"), 20, [], properties)
    mirrored = {name: value for name, value in server.received[0][0].items() if name.startswith("Mcp-Param")}
    assert mirrored == {"Mcp-Param-Name": "=?base64?YcOxbw==?=", "Mcp-Param-Old": "true"}


def test_a_draft_over_http(server, cli):
    assert '[tools."save_note"]' in cli("draft", "--url", server.url).out


@pytest.mark.parametrize("end", [b"\n", b"\r\n", b"\r"])
def test_events_are_found_wherever_the_stream_is_cut(end):
    stream = end.join([b": hi", b"", b'data: {"a":', b"data: 1}", b"", b"id: 2", b"data:{}", b"", b""])
    for cut in range(1, len(stream)):
        events = EventStream()
        assert events.feed(stream[:cut]) + events.feed(stream[cut:]) == [{"a": 1}, {}]
