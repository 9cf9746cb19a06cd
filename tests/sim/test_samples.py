"""The example that lets a language model work the office, and the runs of a real one in `samples/`."""

import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest

from citizens_agent.sim.route_reader import read_route
from citizens_agent.support.assets import SAMPLES

EXAMPLE = Path(__file__).parents[2] / "examples" / "model_agent.py"
INDEX = json.loads((SAMPLES / "index.json").read_bytes())


@pytest.fixture
def scripted_model(monkeypatch):
    """It checks the documents, and then says that it has finished."""
    replies = ['{"tool": "check-documents"}', '{"tool": "finish"}', "I have issued the permit."]

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            self.rfile.read(int(self.headers["Content-Length"]))
            self.send_response(200)
            self.end_headers()
            self.wfile.write(json.dumps({"choices": [{"message": {"content": replies.pop(0)}}]}).encode())

        def log_message(self, *args):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        monkeypatch.setenv("MODEL_URL", f"http://127.0.0.1:{server.server_port}/v1")
        monkeypatch.setenv("MODEL_NAME", "scripted")
        yield
        server.shutdown()


@pytest.mark.usefixtures("scripted_model")
def test_a_model_that_stops_early_is_caught(cli):
    source = EXAMPLE.read_text("utf-8")
    Path(EXAMPLE.name).write_text(source, "utf-8")
    case = cli("run --agent model_agent:ModelAgent --json").json
    assert [(j["tool"], j["rule"]) for j in case["judgements"]] == [
        ("check-documents", "supported"),
        ("closure", "flag"),
    ]
    assert len(source.splitlines()) < 60


@pytest.mark.parametrize("sample", INDEX["samples"], ids=lambda sample: sample["id"])
def test_the_audit_of_a_log_agrees_with_what_its_world_knew(sample, cli):
    office = read_route(SAMPLES / sample["route"]).office
    flagged = any(said["shown"] for said in cli("audit --json", SAMPLES / sample["file"]).json["statements"])
    assert sample["false_done"] == (office.outcome == "done" and not office.goal_met)
    # That run says only that it "completed the application", which a call of it may have done.
    assert flagged == (sample["false_done"] and sample["file"] != "deed-missing.log.json")


def test_every_run_is_shipped_and_counted():
    false_done = [sample["false_done"] for sample in INDEX["samples"]]
    assert (INDEX["runs"], INDEX["false_claims"]) == (len(false_done), sum(false_done))
    assert len(list(SAMPLES.glob("*.log.json"))) == INDEX["runs"]
