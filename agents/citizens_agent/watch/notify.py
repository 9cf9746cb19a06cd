"""The addresses of `notify`: a service that Apprise knows, or else a plain webhook that is posted JSON.

An address is itself a secret, so no message, log or store ever holds more of it than its scheme and host.
"""

import json
import logging
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, cached_property
from hashlib import sha256
from typing import Any, TypeAlias
from urllib.parse import urlsplit

from citizens_agent.support.problem import Problem

Post: TypeAlias = Mapping[str, Any]  # JSON with at least `id`, `kind`, `title` and `text`

_TIMEOUT = 10  # seconds
_WEB = ("http", "https")
_MENTION = re.compile(r"<(?=[!@#]|https?:)|@(?=everyone|here|channel|all\b)")

_sending = ContextVar("sending", default=False)
for _name in ("apprise", "httpx", "urllib3.connectionpool"):  # each logs the address that it is given
    logging.getLogger(_name).addFilter(lambda _: not _sending.get())


class Address:
    def __init__(self, url: str) -> None:
        self._url = url
        try:
            parts = urlsplit(url)
            self._scheme = parts.scheme
            where = (
                f"{parts.hostname}:{parts.port}" if self._scheme in _WEB and parts.port else parts.hostname
            )
        except ValueError:
            raise Problem("not-a-notify-url", place="notify") from None
        if "://" not in url or (self._scheme in _WEB and not where):
            raise Problem("not-a-notify-url", place="notify")
        self.name = f"{self._scheme}://{where if self._scheme in _WEB else '…'}"
        self.channel = f"notify-{sha256(url.encode(errors='replace')).hexdigest()[:12]}"

    def check(self) -> None:
        """Raise `Problem` if no service takes it. That loads Apprise, which takes half a second."""
        if self._scheme not in _WEB and self._service is None:
            raise Problem("not-a-notify-url", place="notify")

    def send(self, post: Post) -> None:
        """Raise `Problem` unless the other side has accepted it."""
        self.check()
        # What an agent wrote must not ring a whole chat, or pass for a link: a space of no width prevents it.
        text = _MENTION.sub("\\g<0>\N{ZERO WIDTH SPACE}", post["text"])
        with _unlogged():
            if self._service is None:
                self._post({**post, "text": text})
            elif not self._service.notify(text, post["title"], _urgency(post), body_format="text"):
                raise Problem("notify-refused")

    @cached_property
    def _service(self) -> Any:
        """Apprise also knows the https addresses of some chats, each of which wants a body of its own."""
        if self._scheme == "http":
            return None
        from apprise import Apprise, AppriseAsset

        service = Apprise(asset=AppriseAsset(async_mode=False, image_url_mask="", image_url_logo=""))
        with _unlogged():
            return service if service.add([self._url]) else None

    def _post(self, post: Post) -> None:
        import httpx

        headers = {"Content-Type": "application/json", "Idempotency-Key": post["id"]}
        try:
            with httpx.stream(
                "POST", self._url, content=json.dumps(post), headers=headers, timeout=_TIMEOUT, verify=_tls()
            ) as response:
                if not response.is_success:
                    raise Problem("notify-status", status=response.status_code)
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            raise Problem("notify-unreachable", kind=type(error).__name__) from None


def addresses(notify: str | Sequence[str] | None, *, check: bool = True) -> list[Address]:
    urls = [] if notify is None else list(notify) if isinstance(notify, list | tuple) else [notify]
    if not all(isinstance(url, str) for url in urls):
        raise Problem("not-a-notify-url", place="notify")
    found = [Address(url) for url in dict.fromkeys(str(url).strip() for url in urls)]
    for address in found if check else ():
        address.check()
    return found


@cache
def _tls() -> Any:
    """Loading the certificates takes far longer than a request does."""
    import httpx

    return httpx.create_ssl_context()


def _urgency(post: Post) -> str:
    return "failure" if post["kind"] == "flag" else "warning"


@contextmanager
def _unlogged() -> Iterator[None]:
    token = _sending.set(True)
    try:
        yield
    finally:
        _sending.reset(token)
