"""Sends messages to one origin and no other."""

import time
from contextlib import closing
from dataclasses import dataclass

import httpx

from .encoding import Message, utf8
from .settings import Settings
from .shapes import essence
from .verdicts import Abort, Skip

_MOST_BYTES = 64 << 20
_MOST_TRIES = 3
_LONGEST_WAIT = 10


@dataclass(frozen=True)
class Reply:
    status: int
    headers: httpx.Headers
    body: bytes


class NoAnswer(Exception):
    """The server took the request, and gave no complete response."""


class Client:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        # A bare transport follows no redirect, uses no proxy and keeps no cookie.
        self._transport = httpx.HTTPTransport()
        self._origin = httpx.URL(settings.origin)
        self._timeout = httpx.Timeout(settings.timeout).as_dict()
        self._next_slot = 0.0
        self.outage = ""
        """Says why the server could not be reached, once that has happened."""

    def close(self) -> None:
        self._transport.close()

    def send(self, message: Message) -> Reply:
        """Waits out a 429 a few times, if the server says for how long and that is short."""
        reply = self._send_once(message)
        for _ in range(_MOST_TRIES - 1):
            wait = reply.headers.get("Retry-After", "") if reply.status == 429 else ""
            if not wait.isdecimal() or float(wait) > _LONGEST_WAIT:
                break
            time.sleep(float(wait))
            reply = self._send_once(message)
        return reply

    def knock(self, method: str, path: str) -> int:
        """Gives the status of a request without credentials, or 0 for a broken answer."""
        try:
            return self._send_once(Message(method, path)).status
        except (NoAnswer, Skip) as error:
            if isinstance(error.__cause__, httpx.TimeoutException):
                raise self._unreachable(error) from None
            return 0

    def _unreachable(self, cause: Exception) -> Abort:
        self.outage = f"cannot reach {self._settings.origin}: {cause}; start the server, or check QAGEN_BASE_URL"
        return Abort(self.outage)

    def _send_once(self, message: Message) -> Reply:
        if self._settings.rate:
            time.sleep(max(self._next_slot - time.monotonic(), 0))
            self._next_slot = time.monotonic() + 1 / self._settings.rate
        request = httpx.Request(
            message.method,
            self._origin,
            headers=[
                (utf8(name), utf8(value))
                for name, value in message.headers.items()
                if name not in {"Host", "Content-Length"}
            ],
            content=message.body,
            # As a target, the path is sent as it stands, at any length.
            extensions={"target": message.target.encode(), "timeout": self._timeout},
        )
        deadline = time.monotonic() + self._settings.timeout
        try:
            with closing(self._transport.handle_request(request)) as response:
                return _read(response, deadline)
        except (httpx.ConnectError, httpx.ConnectTimeout) as error:
            raise self._unreachable(error) from None
        except httpx.TimeoutException as error:
            raise NoAnswer(f"nothing in {self._settings.timeout:g}s") from error
        except httpx.HTTPError as error:
            raise NoAnswer(str(error) or "a broken connection") from error


def _read(response: httpx.Response, deadline: float) -> Reply:
    if (
        essence(response.headers.get("Content-Type", "")) == "text/event-stream"
        or response.status_code == 101
    ):
        raise Skip("it is a stream")
    body = bytearray()
    for chunk in response.iter_bytes():
        body += chunk
        if len(body) > _MOST_BYTES:
            raise NoAnswer("more than 64 MiB")
        if time.monotonic() > deadline:
            raise NoAnswer("a response that did not end in time")
    return Reply(response.status_code, response.headers, bytes(body))
