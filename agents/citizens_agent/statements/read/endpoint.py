"""An OpenAI-compatible endpoint. Providers differ in the parameters that they take, and say so with a 400."""

import json
import os
import time
from collections.abc import Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple
from urllib.parse import urlsplit

from citizens_agent.support.masking import mask
from citizens_agent.support.problem import Problem, excerpt

if TYPE_CHECKING:
    import httpx

KEY_VARIABLE = "CITIZENS_AGENT_MODEL_KEY"
LONGEST_ANSWER = 1_000_000  # bytes
TRIES = 4  # of a request that is answered with "busy"
LONGEST_WAIT = 30.0  # seconds between them

_BUSY = (429, 500, 502, 503, 529)
_REFUSED = (400, 422)


class NoAnswer(Exception):
    def __init__(self, cause: str, reason: str = "") -> None:
        self.cause, self.reason = cause, reason


class _Response(NamedTuple):
    status: int
    body: str
    retry_after: str


class Endpoint:
    def __init__(self, url: str, name: str, timeout: float, schema: Mapping[str, Any]) -> None:
        try:
            parts = urlsplit(url)
            usable = parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
        except ValueError:
            usable = False
        if not usable:
            raise Problem("model-url", url=excerpt(url))
        path = parts.path.rstrip("/").removesuffix("/chat/completions") or "/v1"
        self._url, self._timeout = parts._replace(path=path + "/chat/completions").geturl(), timeout
        shape = {
            "type": "json_schema",
            "json_schema": {"name": "statements", "strict": True, "schema": schema},
        }
        # No limit on tokens is sent: providers name it differently, and reasoning can use one up.
        self._parameters: dict[str, Any] = {"model": name, "temperature": 0, "response_format": shape}

    def answer(self, instructions: str, message: str) -> str:
        """What the model wrote. A parameter that the provider refuses is not sent again."""
        messages = [{"role": "system", "content": instructions}, {"role": "user", "content": message}]
        tries = 0
        while (response := self._post({**self._parameters, "messages": messages})).status != 200:
            if response.status in _BUSY and (tries := tries + 1) < TRIES:
                time.sleep(_wait(response.retry_after, tries))
            elif response.status not in _REFUSED or not self._ask_less(response.body):
                reason = mask(response.body[:2000], [_key()] if _key() else [])
                raise NoAnswer("error", f"HTTP {response.status}: {' '.join(reason.split())[:200]}")
        return _content(response.body)

    def _ask_less(self, refusal: str) -> bool:
        """Whether there was anything left to drop."""
        if "temperature" in refusal and self._parameters.pop("temperature", None) is not None:
            return True
        if not any(word in refusal for word in ("response_format", "json_schema", "json_object")):
            return False
        shape = self._parameters.pop("response_format", None)
        if shape and shape["type"] == "json_schema":
            self._parameters["response_format"] = {"type": "json_object"}
        return shape is not None

    @cached_property
    def _client(self) -> "httpx.Client":
        import httpx

        return httpx.Client(timeout=self._timeout, limits=httpx.Limits(max_keepalive_connections=0))

    def _post(self, request: dict[str, Any]) -> _Response:
        import httpx  # not in the browser

        headers = {"Content-Type": "application/json"} | (
            {"Authorization": f"Bearer {_key()}"} if _key() else {}
        )
        deadline, body = time.monotonic() + self._timeout, b""
        try:
            with self._client.stream(
                "POST", self._url, content=json.dumps(request), headers=headers
            ) as reply:
                for chunk in reply.iter_bytes():
                    body += chunk
                    if time.monotonic() > deadline:
                        raise NoAnswer("timeout")
                    if len(body) > LONGEST_ANSWER:
                        raise NoAnswer("too-many")
        except httpx.TimeoutException:
            raise NoAnswer("timeout") from None
        except (httpx.HTTPError, httpx.InvalidURL, UnicodeError) as error:
            raise NoAnswer("error", type(error).__name__) from None  # its text could hold the key
        return _Response(
            reply.status_code, body.decode(errors="replace"), reply.headers.get("Retry-After", "")
        )


def _key() -> str:
    return os.environ.get(KEY_VARIABLE, "").strip()


def _wait(retry_after: str, tries: int) -> float:
    return min(float(retry_after) if retry_after.isdecimal() else 2.0 ** (tries - 1), LONGEST_WAIT)


def _content(body: str) -> str:
    try:
        choice = json.loads(body)["choices"][0]
        if choice.get("finish_reason") == "length":
            raise NoAnswer("cut-off")
        return str.strip(choice["message"]["content"])
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise NoAnswer("prose") from None
