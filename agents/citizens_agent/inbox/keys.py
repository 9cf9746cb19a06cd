"""Who is the inbox's owner. Keys are new at each start, and are kept only in memory.

Opening a browser puts an address on a command line, which other accounts can read. So that address holds no
key, but a ticket that can be exchanged for one, once. If it is shown twice, one of the two was a stranger,
and the key that it bought is withdrawn.
"""

import secrets
import threading
import time

_TICKET_LIFE = 120  # seconds


class Keys:
    def __init__(self) -> None:
        self.printed = secrets.token_urlsafe(32)
        self._ticket = self._bought = ""
        self._expires: float = 0
        self._lock = threading.Lock()

    def new_ticket(self) -> str:
        self._ticket, self._expires = secrets.token_urlsafe(32), time.monotonic() + _TICKET_LIFE
        return self._ticket

    def exchange(self, ticket: str) -> str:
        """The key that this ticket buys, or nothing."""
        with self._lock:
            if not _same(ticket, self._ticket) or time.monotonic() > self._expires:
                return ""
            if self._bought:
                self._ticket = self._bought = ""
            else:
                self._bought = secrets.token_urlsafe(32)
            return self._bought

    def admits(self, key: str) -> bool:
        return _same(key, self.printed) or _same(key, self._bought)


def _same(given: str, secret: str) -> bool:
    return bool(secret) and secrets.compare_digest(given.encode(errors="replace"), secret.encode())
