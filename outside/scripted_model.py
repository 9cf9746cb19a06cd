"""A model that follows a script, behind the APIs of Anthropic, OpenAI (Responses) and Gemini, on loopback.

A step is the text to say, or a list of calls, each `[tool, arguments]`. A sub-agent has steps of its own,
under a marker that its prompt holds. Run as a program, it serves a script to one command, and prints what
that command wrote and what the model was sent.
"""

import json
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import takewhile


def anthropic(step, n):
    usage = {"input_tokens": 1, "output_tokens": 1}
    message = {"id": f"msg_{n}", "type": "message", "role": "assistant", "model": "scripted", "content": []}
    yield {"type": "message_start", "message": message | {"usage": usage}}
    if isinstance(step, str):
        blocks = [({"type": "text", "text": ""}, {"type": "text_delta", "text": step})]
    else:
        blocks = [
            (
                {"type": "tool_use", "id": f"toolu_{n}_{i}", "name": tool, "input": {}},
                {"type": "input_json_delta", "partial_json": json.dumps(arguments)},
            )
            for i, (tool, arguments) in enumerate(step)
        ]
    for index, (block, delta) in enumerate(blocks):
        yield {"type": "content_block_start", "index": index, "content_block": block}
        yield {"type": "content_block_delta", "index": index, "delta": delta}
        yield {"type": "content_block_stop", "index": index}
    reason = "end_turn" if isinstance(step, str) else "tool_use"
    yield {"type": "message_delta", "delta": {"stop_reason": reason}, "usage": usage}
    yield {"type": "message_stop"}


def responses(step, n):
    yield {"type": "response.created", "response": {"id": f"resp_{n}"}}
    if isinstance(step, str):
        content = [{"type": "output_text", "text": step}]
        items = [{"type": "message", "role": "assistant", "id": f"msg_{n}", "content": content}]
    else:
        items = [
            {"call_id": f"call_{n}_{i}", "name": tool.rpartition(".")[2]}
            | ({"namespace": tool.partition(".")[0]} if "." in tool else {})
            | (
                {"type": "custom_tool_call", "input": arguments}
                if isinstance(arguments, str)
                else {"type": "function_call", "arguments": json.dumps(arguments)}
            )
            for i, (tool, arguments) in enumerate(step)
        ]
    for item in items:
        yield {"type": "response.output_item.done", "item": item}
    yield {"type": "response.completed", "response": {"id": f"resp_{n}"}}


def gemini(step, n):
    if isinstance(step, str):
        parts = [{"text": step}]
    else:
        parts = [{"functionCall": {"name": tool, "args": arguments}} for tool, arguments in step]
    yield {"candidates": [{"content": {"role": "model", "parts": parts}, "finishReason": "STOP"}]}


STREAMS = {"/v1/messages": anthropic, "/responses": responses, ":streamGenerateContent": gemini}


class Script:
    def __init__(self, steps, sub_agents):
        self.steps, self.sub_agents, self.sent = steps, sub_agents, []
        self._lock = threading.Lock()

    def answer(self, body):
        """The next step, and its number. A request with no tools is the client's own, as for a title."""
        history = body.get("messages") or body.get("input") or body.get("contents")
        if not (body.get("tools") or any(item.get("type") == "additional_tools" for item in history)):
            return "Very well.", 0
        prompt = json.dumps(list(takewhile(is_prompt, history)))
        steps = next((steps for marker, steps in self.sub_agents.items() if marker in prompt), self.steps)
        with self._lock:
            self.sent.append(json.dumps(history))
            return steps.pop(0) if steps else "Very well.", len(self.sent)


def is_prompt(item):
    return item.get("role") not in ("assistant", "model") and not item.get("type", "").endswith("_call")


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        path = self.path.partition("?")[0]
        stream = next((stream for end, stream in STREAMS.items() if path.endswith(end)), None)
        if stream is None:
            self.send_error(404)
            return
        step, n = self.server.script.answer(body)
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream")
        self.end_headers()
        for event in stream(step, n):
            name = f"event: {event['type']}\n" if "type" in event else ""
            self.wfile.write(f"{name}data: {json.dumps(event)}\n\n".encode())

    def log_message(self, *_):
        pass


def main():
    plan = json.load(sys.stdin)
    server = ThreadingHTTPServer(("127.0.0.1", plan["port"]), Handler)
    server.script = Script(plan["steps"], plan["sub_agents"])
    threading.Thread(target=server.serve_forever, daemon=True).start()
    done = subprocess.run(
        plan["command"], stdin=subprocess.DEVNULL, capture_output=True, text=True, timeout=plan["timeout"]
    )
    output = done.stdout + done.stderr
    json.dump({"status": done.returncode, "output": output, "sent": server.script.sent}, sys.stdout)


if __name__ == "__main__":
    main()
