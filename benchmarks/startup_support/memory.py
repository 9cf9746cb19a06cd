"""What a page holds in memory, asked of Chromium itself."""

import json
from collections.abc import Callable
from itertools import count
from typing import Any

from playwright.sync_api import CDPSession, Page

Send = Callable[[str, dict[str, Any]], dict[str, Any]]


def memory(page: Page) -> int:
    """Bytes after a collection: the JavaScript and DOM heaps of page and worker, and WebAssembly's heap."""
    session = page.context.new_cdp_session(page)
    targets = session.send("Target.getTargets")["targetInfos"]
    (worker,) = (
        _attach(page, session, target["targetId"]) for target in targets if target["type"] == "worker"
    )
    total = _heaps(session.send) + _heaps(worker) + _wasm(worker)
    session.detach()
    return total


def _heaps(send: Send) -> int:
    send("HeapProfiler.collectGarbage", {})
    usage = send("Runtime.getHeapUsage", {})
    return int(usage["usedSize"] + usage["embedderHeapUsedSize"] + usage["backingStorageSize"])


def _wasm(send: Send) -> int:
    """PyScript keeps the interpreter out of reach, except as the bound argument of one function."""
    function = "globalThis[Symbol.for('polyscript.js_modules')].get('-T-')"
    found = send("Runtime.evaluate", {"expression": function})["result"]
    inner = send("Runtime.getProperties", {"objectId": found["objectId"]})["internalProperties"]
    (bound,) = (entry["value"]["objectId"] for entry in inner if entry["name"] == "[[BoundArgs]]")
    size = "function () { return this[0]._module.HEAP8.length }"
    answer = send("Runtime.callFunctionOn", {"objectId": bound, "functionDeclaration": size})
    return int(answer["result"]["value"])


def _attach(page: Page, session: CDPSession, target: str) -> Send:
    """Playwright opens no session on a worker, so this one goes through the page's."""
    inner = session.send("Target.attachToTarget", {"targetId": target})["sessionId"]
    answers: dict[int, Any] = {}
    numbers = count(1)

    def receive(event: dict[str, Any]) -> None:
        message = json.loads(event["message"])
        answers[message.get("id")] = message

    def send(method: str, params: dict[str, Any]) -> dict[str, Any]:
        number = next(numbers)
        message = json.dumps({"id": number, "method": method, "params": params})
        session.send("Target.sendMessageToTarget", {"sessionId": inner, "message": message})
        while number not in answers:
            page.wait_for_timeout(10)
        return dict(answers.pop(number)["result"])

    session.on("Target.receivedMessageFromTarget", receive)
    return send
