"""The ways in which a test ends early."""

from collections.abc import Iterable
from difflib import get_close_matches


class Failure(AssertionError):
    """The service did something else than the test expects."""

    def __init__(
        self, cause: str, expected: str = "", got: str = "", repeat: str = ""
    ) -> None:
        super().__init__(cause)
        self.cause = cause
        self.expected = expected
        self.got = got
        self.repeat = repeat

    def __str__(self) -> str:
        evidence = {
            "expected:": self.expected,
            "got:": self.got,
            "repeat:": self.repeat,
        }
        lines = [f"{label:9} {text}" for label, text in evidence.items() if text]
        return "\n".join([self.cause, *lines])


class Blocked(Failure):
    """The test never reached what it is about, as when its set-up was refused."""


class Skip(Exception):
    """The test has no verdict."""


class Abort(Exception):
    """No API test can run: a setting or a file is wrong, or the server is not there."""


class Misuse(Exception):
    """The test itself is wrong."""


def unknown(kind: str, name: str, known: Iterable[str]) -> str:
    """Words a mistyped name."""
    names = sorted(known)
    if nearest := get_close_matches(name, names, n=1):
        return f'unknown {kind} "{name}"; did you mean "{nearest[0]}"?'
    return f'unknown {kind} "{name}"; known: {some(names, 10) or "none"}'


def some(texts: list[str], most: int) -> str:
    """Lists the first texts, and counts the others."""
    rest = f" and {len(texts) - most} more" if len(texts) > most else ""
    return ", ".join(texts[:most]) + rest
