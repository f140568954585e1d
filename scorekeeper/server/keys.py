"""The table's key, the short code that can be traded for it, and the key of guests, who only watch."""

import hmac
import secrets
import threading
import time
from collections import deque
from typing import Annotated

from pydantic import Field
from typing_extensions import TypedDict

from ..store import Database

GUEST_KEY_LENGTH = 24
WINDOW_SECONDS = 600
TRIES_FOR_A_DEVICE, TRIES_FOR_ALL = 5, 20
# No 0, O, 1, I or L: it is read off one screen and typed into another.
CODE_LETTERS, CODE_LENGTH = "23456789ABCDEFGHJKMNPQRSTUVWXYZ", 6
# An empty key would let in anyone who sends none.
Secret = Annotated[str, Field(min_length=1)]


class _Access(TypedDict):
    key: Secret
    code: Secret


def _same(given: str, secret: str) -> bool:
    return secrets.compare_digest(given.encode(errors="replace"), secret.encode())


class Keys:
    def __init__(self, database: Database, is_open: bool = False) -> None:
        self.is_open, self._database = is_open, database
        self._mutex = threading.Lock()
        self._failures: deque[tuple[float, str]] = deque()
        if stored := database.setting("access", _Access):
            self.key, self.code = stored["key"], stored["code"]
        else:
            self.change()

    @property
    def guest_key(self) -> str:
        """It follows from the table's key and changes with it, but does not give it away."""
        return hmac.new(self.key.encode(errors="replace"), b"guest", "sha256").hexdigest()[:GUEST_KEY_LENGTH]

    def is_guests(self, key: str | None) -> bool:
        return key is not None and _same(key, self.guest_key)

    def change(self) -> None:
        key, code = secrets.token_urlsafe(16), "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))
        self._database.remember("access", {"key": key, "code": code})
        self.key, self.code = key, code
        with self._mutex:
            self._failures.clear()

    def fits(self, key: str | None) -> bool:
        return key is not None and _same(key, self.key)

    def try_code(self, code: str, device: str) -> bool | None:
        """None once there have been too many wrong tries, even for the right code."""
        with self._mutex:
            now = time.monotonic()
            while self._failures and now - self._failures[0][0] > WINDOW_SECONDS:
                self._failures.popleft()
            own = sum(who == device for _, who in self._failures)
            if own >= TRIES_FOR_A_DEVICE or len(self._failures) >= TRIES_FOR_ALL:
                return None
            right = _same("".join(filter(str.isalnum, code)).upper(), self.code)
            if not right:
                self._failures.append((now, device))
            return right
